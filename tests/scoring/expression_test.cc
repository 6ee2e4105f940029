#include "scoring/expression.h"

#include <algorithm>
#include <cfenv>
#include <cmath>
#include <string>
#include <vector>

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "absl/strings/str_replace.h"
#include "tests/scoring/host.h"

namespace wits::scoring {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;

std::string Repeat(const std::string& text, int times) {
  std::string repeated;
  for (int i = 0; i < times; ++i) repeated += text;
  return repeated;
}

TEST(Expression, ConstantsWorkOutAsOnPaper) {
  const std::pair<const char*, float> cases[] = {
      {"1 + 2 * 3", 7},
      {"(1 + 2) * 3", 9},
      {"10 - 4 - 3", 3},
      {"24 / 4 / 2", 3},
      {".5 + 1e3 + 2.", 1002.5},
      {"25E-2", 0.25},
      {"-2 ^ 2", -4},
      {"(-2) ^ 3", -8},
      {"2 ^ 3 ^ 2", 512},
      {"2 ^ -2 * 8", 2},
      {"10 ^ 3", 1000},
      {"0 ^ 0", 1},
      {"- -3 + +1", 4},
      {"7 % 3", 1},
      {"-7 % 3", 2},
      {"7 % -3", -2},
      {"20%3", 2},
      {"5.5 % 2", 1.5},
      {"min(4, 2, 3)", 2},
      {"MAX(1, 2, 9, 3)", 9},
      {"Clamp(7, 0, 5)", 5},
      {"min(0,5)", 0},
      {"abs(-3)", 3},
      {"floor(-1.5)", -2},
      {"ceil(1.2)", 2},
      {"round(2.5)", 3},
      {"round(-2.5)", -3},
      {"sqrt(81)", 9},
      {"if(1 < 2, 5, 6)", 5},
      {"if(false, 1 / 0, 6)", 6},
      {"true or true and false", 1},
      {"not 1 == 2", 1},
      {"NOT True OR FALSE", 0},
      {"1 + 1 == 2 and 3 >= 3", 1},
      {"(2 > 1) * 5", 5},
      {"'a' == \"a\"", 1},
      {"'a' != 'A'", 1},
      {"if(true, 'a', 'b') == 'a'", 1},
      {"1\u00A0+\t2\r\n+\u30003", 6},
      {"0 / 0 < 1", 0},
      {"0 / 0 != 0 / 0", 1},
  };
  for (const auto& [text, value] : cases)
    EXPECT_EQ(Host().Compiled(text).constant(), value) << text;
}

TEST(Expression, InputsAreReadByRow) {
  Host host;
  host.Add("target.湿度", {1, 2, 3});
  host.Add("target.class", {static_cast<float>(host.Intern("牧师")), 5, 6}, Type::kName);
  EXPECT_THAT(host.Values("target.湿度 * 2"), ElementsAre(2, 4, 6));
  EXPECT_THAT(host.Values("target.class == '牧师'"), ElementsAre(1, 0, 0));
  EXPECT_THAT(host.Values("has('enraged') and not has(\"calm\")"), ElementsAre(1, 1, 1));
  EXPECT_THAT(host.Values("1 + sum(10, target.湿度 * 2, sum(target.湿度, 100))"),
              ElementsAre(114, 117, 120));
  EXPECT_THAT(host.Values("7"), ElementsAre(7, 7, 7));
}

TEST(Expression, EachUseOfAnInputIsResolvedInWrittenOrder) {
  Host host;
  host.Add("a", {1});
  host.Define("luck", "random()");
  EXPECT_THAT(host.Values("a * luck != luck"), ElementsAre(1));
  EXPECT_THAT(host.resolved(), ElementsAre("a", "random", "random"));
}

TEST(Expression, ANamedExpressionStandsAsIfInBrackets) {
  Host host;
  host.Add("a", {1, 5});
  host.Define("next", "a + 1");
  host.Define("big", "next > 3");
  EXPECT_THAT(host.Values("if(big, next * 2, -next)"), ElementsAre(-2, 12));
}

TEST(Expression, ASourceMayEvaluateWhileItLoads) {
  Host inner;
  inner.Add("a", {100, 200});
  Host outer;
  outer.Add("a", {1, 2});
  outer.on_load = [&] { EXPECT_THAT(inner.Values("a * 2 + a"), ElementsAre(300, 600)); };
  EXPECT_THAT(outer.Values("a * 2 + a"), ElementsAre(3, 6));
}

TEST(Expression, TheCallersRoundingModeDoesNotReachAConstant) {
  std::fesetround(FE_DOWNWARD);
  const Expression third = Host().Compiled("1 / 3");
  std::fesetround(FE_TONEAREST);
  EXPECT_EQ(third.constant(), 0x1.555556p-2F);
}

TEST(Expression, PowersMatchTheMathsLibrary) {
  Dice dice;
  std::vector<float> bases = {0, 0, 0, -0.0F, 1, -1, -2, -2, INFINITY, INFINITY, 1e-42F, -1.01F};
  std::vector<float> exponents = {0.5, -0.5, -1, -2, INFINITY, 101, 0.5, 1e10, 0.5, -0.5, 0.1, 99};
  while (bases.size() < 5000) {
    const bool whole = bases.size() % 2 == 0;
    bases.push_back(whole ? dice.Between(-1.5, 1.5) : std::exp(dice.Between(-12, 12)));
    exponents.push_back(whole ? std::round(dice.Between(-100, 100)) : dice.Between(-6, 6));
  }
  Host host;
  host.Add("a", bases);
  host.Add("b", exponents);
  const std::vector<float> powers = host.Values("a ^ b");
  for (size_t i = 0; i < bases.size(); ++i) {
    const double expected = std::pow(double{bases[i]}, double{exponents[i]});
    SCOPED_TRACE(absl::StrCat(bases[i], " ^ ", exponents[i]));
    if (std::isnan(expected)) {
      ASSERT_TRUE(std::isnan(powers[i]));
    } else if (std::abs(expected) > 1e37) {
      ASSERT_GT(powers[i] * std::copysign(1, expected), 1e36);
    } else {
      ASSERT_NEAR(powers[i], expected, 2e-5 * std::abs(expected) + 1e-37);
    }
  }
}

// The language again, one value at a time and with the standard library.
struct Form {
  const char* text;  // A, B and C stand for its operands.
  float (*value)(float a, float b, float c);
};

float Least(float a, float b) { return std::isnan(a) ? a : (a < b ? a : b); }
float Most(float a, float b) { return std::isnan(a) ? a : (a > b ? a : b); }
float Remainder(float a, float b) {
  const float rest = std::fmod(a, b);
  if (rest == 0) return std::copysign(0.0F, b);
  return (rest < 0) != (b < 0) ? rest + b : rest;
}

constexpr Form kForms[] = {
    {"(A + B)", [](float a, float b, float) { return a + b; }},
    {"(A - B * C)", [](float a, float b, float c) { return a - b * c; }},
    {"(A / B)", [](float a, float b, float) { return a / b; }},
    {"(A % B)", [](float a, float b, float) { return Remainder(a, b); }},
    {"(-A ^ 2)", [](float a, float, float) { return -(a * a); }},
    {"abs(A)", [](float a, float, float) { return std::abs(a); }},
    {"floor(A)", [](float a, float, float) { return std::floor(a); }},
    {"ceil(A)", [](float a, float, float) { return std::ceil(a); }},
    {"round(A)", [](float a, float, float) { return std::round(a); }},
    {"sqrt(A)", [](float a, float, float) { return std::sqrt(a); }},
    {"min(A, B, C)", [](float a, float b, float c) { return Least(Least(a, b), c); }},
    {"max(A, B)", [](float a, float b, float) { return Most(a, b); }},
    {"clamp(A, B, C)", [](float a, float b, float c) { return Least(Most(a, b), c); }},
    {"if(A < B, C, 1)", [](float a, float b, float c) { return a < b ? c : 1; }},
    {"(A <= B and B != C)", [](float a, float b, float c) -> float { return a <= b && b != c; }},
    {"(A == B or not B > C)",
     [](float a, float b, float c) -> float { return a == b || !(b > c); }},
    {"(A >= B)", [](float a, float b, float) -> float { return a >= b; }},
};

struct Sample {
  std::string text;
  std::vector<float> values;
};

Sample RandomExpression(Dice& dice, const std::vector<Sample>& leaves, int depth) {
  if (depth == 0) return leaves[dice.Below(leaves.size())];
  const Form& form = kForms[dice.Below(std::size(kForms))];
  const auto operand = [&] { return RandomExpression(dice, leaves, dice.Below(depth)); };
  const Sample parts[] = {operand(), operand(), operand()};
  Sample sample{absl::StrReplaceAll(
      form.text, {{"A", parts[0].text}, {"B", parts[1].text}, {"C", parts[2].text}})};
  for (size_t i = 0; i < parts[0].values.size(); ++i) {
    const float value = form.value(parts[0].values[i], parts[1].values[i], parts[2].values[i]);
    sample.values.push_back(std::isnan(value) ? NAN : value);
  }
  return sample;
}

TEST(Expression, RandomExpressionsMatchAPlainInterpreterBitForBit) {
  constexpr size_t kRows = 531;  // More than a block, and not whole vectors.
  Dice dice;
  Host host;
  std::vector<Sample> leaves = {{"2", std::vector(kRows, 2.0F)}, {"0.3", std::vector(kRows, 0.3F)}};
  for (const char* name : {"x", "y", "z"}) {
    leaves.push_back({name, dice.AwkwardColumn(kRows)});
    host.Add(name, leaves.back().values);
  }
  for (int i = 0; i < 300 && !HasFailure(); ++i) {
    const Sample sample = RandomExpression(dice, leaves, 1 + i % 5);
    OnEveryTarget(
        [&] { EXPECT_EQ(BitsOf(host.Values(sample.text)), BitsOf(sample.values)) << sample.text; });
  }
}

std::string Literal(float value) {
  if (std::isnan(value)) return "(0 / 0)";
  return std::isinf(value) ? (value > 0 ? "(1 / 0)" : "(-1 / 0)")
                           : absl::StrFormat("(%.9g)", value);
}

TEST(Expression, FoldingGivesTheSameBitsAsRunning) {
  Dice dice;
  Host host;
  const std::vector<float> a = dice.AwkwardColumn(150);
  const std::vector<float> b = dice.AwkwardColumn(150);
  host.Add("A", a);
  host.Add("B", b);
  for (const char* text : {"A ^ B", "A % B", "A / B", "min(A, B)", "sqrt(A) + round(B)"}) {
    const std::vector<uint32_t> run = BitsOf(host.Values(text));
    OnEveryTarget([&] {
      std::vector<float> folded;
      folded.reserve(a.size());
      for (size_t i = 0; i < a.size(); ++i) {
        const std::string constants =
            absl::StrReplaceAll(text, {{"A", Literal(a[i])}, {"B", Literal(b[i])}});
        folded.push_back(host.Compiled(constants).constant().value());
      }
      EXPECT_EQ(BitsOf(folded), run) << text;
    });
  }
}

struct Mistake {
  const char* text;
  size_t offset;
  const char* message;
};

constexpr Mistake kMistakes[] = {
    {"  ", 0, "is empty"},
    {"a = 1", 2, R"(write "==" instead of "=")"},
    {"a => 1", 2, R"(write ">=")"},
    {"a > 1 && a < 2", 6, R"(write "and")"},
    {"a > 1 || a < 2", 6, R"(write "or")"},
    {"!has('x')", 0, R"(write "not")"},
    {"a ** 2", 2, R"(write "^")"},
    {"a ≥ 2", 2, R"(write ">=")"},
    {"a > 1 ? 2 : 3", 6, "write if(condition, a, b)"},
    {"1 < a < 3", 6, "cannot be chained"},
    {"a < 20%", 6, "0.2 for 20%"},
    {"a < 20% and true", 6, "0.2 for 20%"},
    {"20% - a", 2, "0.2 for 20%"},
    {"a * 0,5", 5, R"(did you mean "0.5"?)"},
    {"clamp(a, 0,5, 1)", 0, "takes 3 arguments, not 4; numbers have a decimal point"},
    {"class == “priest”", 9, "curly quote"},
    {"class == \"priest”", 9, "a curly quote does not close it"},
    {"class == 'priest", 9, "never closed"},
    {"min（a, 1)", 3, R"(write "(" instead of "（", which is a full-width)"},
    {"min(a，1)", 5, R"(write ",")"},
    {"class == 3", 9, R"("class" is a name and "3" is a number)"},
    {"a == 'x'", 5, R"("a" is a number and "x" is a name)"},
    {"class + 1", 0, "names can only be compared"},
    {"class", 0, "is a name, but a number is wanted"},
    {"true and a + 1", 9, R"("a + 1" is a number, but a condition is wanted)"},
    {"if(a, 1, 2)", 3, "a condition is wanted"},
    {"if(true, 1, class)", 12, "a name goes only with another name"},
    {"1 + not true", 4, "in brackets"},
    {"(a + (1)", 0, "never closed"},
    {"a + 1)", 5, R"(has no "(")"},
    {"a +", 3, R"(a value is missing after "+")"},
    {"a * / 2", 4, R"(a value is missing before "/")"},
    {"min(a, )", 7, "a value is missing"},
    {"a 2", 2, R"(an operator is missing between "a" and "2")"},
    {"a < 5m", 4, "numbers have no units"},
    {"1.2.3", 0, "is not a number"},
    {"1e39", 0, "out of range"},
    {"self. hp", 0, "needs a name after each dot"},
    {"min(a)", 0, "takes 2 or more arguments, not 1"},
    {"abs()", 0, "takes 1 argument, not 0"},
    {"abs a", 0, "needs brackets: abs(x)"},
    {"sum(1, 2, 3, 4, 5, 6, 7, 8, 9)", 28, "too many arguments"},
    {"1 + helth", 4, "no input helth"},
    {"a + \xC4\xFA", 4, "not UTF-8"},
    {"a # note", 2, "has no meaning"},
    {"1 + outer", 4, R"(in the named expression "broken", reached through "outer": write "==")"},
    {"2 * hen", 4, R"("hen" is defined by itself: "hen" -> "egg" -> "hen")"},
};

void AddNames(Host& host) {
  host.Add("a", {1});
  host.Add("class", {0}, Type::kName);
  host.Define("outer", "2 * broken");
  host.Define("broken", "a = 1");
  host.Define("hen", "egg + 1");
  host.Define("egg", "hen");
}

TEST(Expression, AMistakeIsPlacedAndExplained) {
  Host host;
  AddNames(host);
  for (const Mistake& mistake : kMistakes) {
    const CompileError error = host.Error(mistake.text);
    EXPECT_THAT(error.message, HasSubstr(mistake.message)) << mistake.text;
    EXPECT_EQ(error.offset, mistake.offset) << mistake.text;
  }
  EXPECT_THAT(host.Error("a", Type::kCondition).message, HasSubstr("a condition is wanted"));
}

TEST(Expression, MangledTextCompilesOrGetsAnErrorWithinIt) {
  Dice dice;
  Host host;
  AddNames(host);
  const auto piece = [&] {
    const std::string text = kMistakes[dice.Below(std::size(kMistakes))].text;
    const size_t start = dice.Below(2) * dice.Below(text.size());
    return text.substr(start, 1 + dice.Below(text.size()));
  };
  for (int i = 0; i < 10000; ++i) {
    std::string text = piece();
    text += piece();
    const CompileError error = host.Error(text);
    if (error.offset == SIZE_MAX) {
      host.Values(text);
    } else {
      ASSERT_LE(error.offset, text.size()) << text;
    }
  }
}

TEST(Expression, NestingStopsAt64) {
  Host host;
  host.Add("a", {1});
  EXPECT_THAT(host.Values(Repeat("a + (", 64) + "a" + Repeat(")", 64)), ElementsAre(65));
  for (const std::string& text :
       {Repeat("(", 65) + "a" + Repeat(")", 65), Repeat("abs(", 5000) + "a" + Repeat(")", 5000),
        Repeat("-", 5000) + "a", Repeat("not ", 5000) + "true", Repeat("a ^ ", 5000) + "a"}) {
    EXPECT_THAT(host.Error(text).message, HasSubstr("nested more than 64 deep"));
  }
  for (int i = 0; i < 1000; ++i) host.Define(absl::StrCat("d", i), absl::StrCat("d", i + 1));
  EXPECT_THAT(host.Error("d0").message, HasSubstr("nested more than 64 deep"));
}

TEST(Expression, ALongChainIsNotNesting) {
  Host host;
  host.Add("a", {1});
  EXPECT_THAT(host.Values("0" + Repeat("+a", 50000)), ElementsAre(50000));
  EXPECT_THAT(host.Values("max(2" + Repeat(",a", 5000) + ")"), ElementsAre(2));
  EXPECT_THAT(host.Error("0" + Repeat("+a", 600000)).message, HasSubstr("limit of 1 MiB"));
}

TEST(Expression, DefinitionsThatMultiplyAreRefused) {
  Host host;
  host.Define("d0", "1");
  for (int i = 0; i < 40; ++i) host.Define(absl::StrCat("d", i + 1), absl::StrCat("d", i, "+d", i));
  EXPECT_EQ(host.Compiled("d10").constant(), 1024);
  EXPECT_THAT(host.Error("d40").message, HasSubstr("limit of 64 KiB"));
}

}  // namespace
}  // namespace wits::scoring
