// FLL as people write it, right and wrong, and `wits fuzzy` around it.

#include <random>
#include <string>

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_replace.h"
#include "tests/fuzzy/random_engine.h"
#include "tests/fuzzy/tables.h"
#include "tests/support/process.h"

namespace wits::scoring::fuzzy {
namespace {

using ::testing::HasSubstr;
using ::testing::StartsWith;

constexpr const char* kTemper = R"(Engine: temper
InputVariable: health
  range: 0 1
  term: low Ramp 1 0
InputVariable: friends
  term: few Ramp 4 0
OutputVariable: fear
  range: 0 1
  aggregation: Maximum
  defuzzifier: Centroid 100
  lock-previous: true
  term: calm Rectangle 0 0.2
  term: afraid Rectangle 0.8 1
RuleBlock:
  conjunction: Minimum
  implication: Minimum
  rule: if health is low and friends is few then fear is afraid
  rule: if health is not low then fear is calm
)";

// With health 0.25 and 1 friend, the boxes about 0.9 and 0.1 are 0.75 and 0.25 high.
constexpr const char* kAnswer = "health friends fear\n0.250000 1.000000 0.700000\n";

std::string Edited(absl::string_view from, absl::string_view to) {
  return absl::StrReplaceAll(kTemper, {{from, to}});
}

std::string Utf16(const std::string& ascii) {
  std::string wide = "\xFF\xFE";
  for (const char letter : ascii) wide += {letter, '\0'};
  return wide;
}

test::Finished RunFuzzy(const std::string& fll, const std::string& rows,
                        const char* flag = nullptr) {
  const test::TempFolder folder;
  std::vector<std::string> arguments = {"fuzzy", folder.Write("temper.fll", fll)};
  if (flag != nullptr) arguments.emplace_back(flag);
  return test::RunWits(arguments, rows);
}

TEST(FuzzyReading, TheWayAFileIsSavedOrSpeltChangesNothing) {
  for (const std::string& fll :
       {"\uFEFF" + Edited("\n", "\r\n"), Edited("\n", "\r"), Edited(" ", "\t"),
        Edited(" ", "\u00A0"), Edited("\n", "  # note: a comment\n\n"),
        absl::AsciiStrToUpper(kTemper), absl::AsciiStrToLower(kTemper),
        Edited("is afraid", "IS Afraid"), Edited("health", "生命"), Edited("few", "very"),
        Edited("few", "very-few"), Edited("lock-previous", "lock_previous"),
        Edited("if health is low and", "if ((health is low))and"),
        Edited("aggregation", "accumulation"), Edited("implication", "activation")}) {
    EXPECT_NEAR(RunInTurn(MustLoad(fll), {{0.25, 1}})[0][2], 0.7, 1e-9) << fll;
  }
}

TEST(FuzzyReading, ASlipGetsOneMessageWithItsPlaceAndCause) {
  const struct {
    const char* right;
    const char* wrong;
    const char* place;
    const char* cause;
  } slips[] = {
      {"InputVariable: friends", "InputVarible: friends", "5:1", "mean \"InputVariable\""},
      {"lock-previous", "lock-pervious", "11:3", "mean \"lock-previous\""},
      {"lock-previous:", "lock-previous", "11:3", "no \":\""},
      {"true", "yes", "11:18", "true or false"},
      {"lock-previous: true", "range: 0 2", "11:3", "written twice"},
      {"lock-previous: true", "default: 0,5", "11:12", "decimal point"},
      {"range: 0 1\n  agg", "range: 1 0\n  agg", "8:10", "lower number"},
      {"range: 0 1\n  agg", "range: 1\n  agg", "8:10", "two numbers"},
      {"range: 0 1\n  agg", "\n  agg", "10:16", "finite range"},
      {"Ramp 1 0", "Rmap 1 0", "4:13", R"(term "low" of "health": "Rmap" is not a shape; did)"},
      {"Ramp 1 0", "", "4:12", "shape is missing"},
      {"Ramp 1 0", "Triangle 1 0", "4:13", "takes 3 numbers, not 2"},
      {"Ramp 1 0", "Triangle 1 0 2", "4:13", "left to right"},
      {"Ramp 1 0", "Discrete 1 0 0 1", "4:13", "left to right"},
      {"Ramp 1 0", "Linear 1", "4:13", "3 numbers, not 1"},
      {"Ramp 1 0", "Ramp 1 o", "4:20", "\"o\" is not a number"},
      {"Ramp 1 0", "Function 1 - helth", "4:26", "mean \"health\""},
      {"Ramp 1 0", "Function cso(x)", "4:22", "mean \"cos\""},
      {"Ramp 1 0", "Function pow(x)", "4:22", "two numbers"},
      {"Ramp 1 0", "Function (x + 1", "4:22", "never closed"},
      {"0.8 1\n", "0.8 1\n  term: calm Constant 1\n", "14:9", "another term of \"fear\""},
      {"Maximum", "Minimum", "9:16", "not an s-norm"},
      {"Maximum", "none", "9:16", "needs an aggregation"},
      {"Centroid 100", "Centriod", "10:16", "mean \"Centroid\""},
      {"Centroid 100", "Centroid 0", "10:25", "from 1 to 100000"},
      {"  defuzzifier: Centroid 100", "", "7:17", "defuzzifier is missing"},
      {"conjunction: Minimum", "", "17:9", "needs a conjunction"},
      {"implication: Minimum", "", "17:9", "needs an implication"},
      {"RuleBlock:", "RuleBlock:\n  activation: Threshold => 1", "15:25", "not a comparison"},
      {"if health is low", "if helth is low", "17:12", "in rule 1: \"helth\" is not a variable"},
      {"friends is few", "friends is many", "17:41", "choose from \"few\""},
      {"is not low", "is nto low", "18:22", "not a hedge; did you mean \"not\""},
      {"is not low", "is not", "18:26", "expected a term of \"health\""},
      {"is not low", "not low", "18:19", "expected \"is\""},
      {"few then", "few", "17:45", R"(expected "and", "or" or "then" after "few")"},
      {"if health is low", "if (health is low", "17:46", "\")\""},
      {"fear is calm", "health is low", "18:35", "is an input"},
      {"is calm", "is calm or fear is afraid", "18:48", R"(expected "and" or "with")"},
      {"is calm", "is calm with", "18:52", "a weight"},
      {"is calm", "is calm with -1", "18:53", "not negative"},
  };
  for (const auto& [right, wrong, place, cause] : slips) {
    EXPECT_THAT(
        MistakesIn(Edited(right, wrong)),
        testing::ElementsAre(AllOf(StartsWith(absl::StrCat(place, ": ")), HasSubstr(cause))))
        << wrong;
  }
}

TEST(FuzzyReading, AMistakeInADescriptionComesBackWithItsOrigin) {
  std::vector<Mistake> mistakes;
  Description temper = ParseFll(kTemper, mistakes);
  temper.blocks[0].rules.push_back(
      {"if 生命 is low then fear is calm", {.column = 10, .origin = 7}});
  EXPECT_FALSE(CompileEngine(temper, mistakes));
  ASSERT_EQ(mistakes.size(), 1);
  EXPECT_EQ(mistakes[0].place.origin, 7);
  EXPECT_EQ(mistakes[0].place.column, 13);
  EXPECT_THAT(mistakes[0].message, StartsWith("in rule 3: "));
}

TEST(FuzzyReading, AnEngineBeyondTheLimitsIsRefused) {
  const std::string moving = absl::StrReplaceAll(
      kTemper, {{"Centroid 100", "Centroid 100000"}, {"Rectangle 0 0.2", "Function x * health"}});
  EXPECT_THAT(MistakesIn(moving), testing::ElementsAre(HasSubstr("too large")));
  EXPECT_THAT(MistakesIn(Edited("if health is not", "if " + std::string(5000, '('))),
              testing::ElementsAre(HasSubstr("64 deep")));
  EXPECT_THAT(MistakesIn(Edited("Ramp 1 0", "Function " + std::string(5000, '~') + "x")),
              testing::SizeIs(1));
  EXPECT_THAT(MistakesIn(""), testing::ElementsAre("1:1: the engine has no output variable"));
}

TEST(FuzzyReading, ADamagedFileRunsOrIsRefusedWithALine) {
  std::mt19937 random(5);
  for (uint32_t seed = 0; seed < 400; ++seed) {
    std::string fll = MakeRandomEngine(seed, 0).fll;
    const size_t at = random() % fll.size();
    const std::string patch = fll.substr(random() % fll.size(), seed % 4);
    fll.replace(at, random() % 8, patch);
    std::vector<Mistake> mistakes;
    const std::optional<Engine> engine = LoadFll(fll, mistakes);
    EXPECT_EQ(engine.has_value(), mistakes.empty());
    for (const Mistake& mistake : mistakes) EXPECT_GE(mistake.place.line, 1) << mistake.message;
    if (engine) RunInTurn(*engine, {std::vector(engine->description().inputs.size(), 1.0)});
  }
}

TEST(FuzzyCommand, ReadsRowsAsFldOrAsASpreadsheetSavesThem) {
  for (const std::string& rows : std::vector<std::string>{
           "0.25 1", "# a note\n\nhealth friends fear\n0.25\t1 9\n", "0.25 1 nan\r",
           "\uFEFFFriends,\"Health\"\r\n1, 0.25\r\n,\r\n", "0,25;1\n",
           "health,friends,note\n0.25,1,\n", "0.25,1,,\n", Utf16("0.25\t1\r\n")}) {
    const test::Finished run = RunFuzzy(Utf16(kTemper), rows);
    EXPECT_EQ(run.out, kAnswer) << rows;
    EXPECT_EQ(run.status, 0) << run.err;
  }
}

TEST(FuzzyCommand, ABadRowIsNamedAndTheOthersAreAnswered) {
  const test::Finished run = RunFuzzy(kTemper, "0.25 1\n0.25\n0.25 many\n0,25,1\n#N/A,1\n");
  EXPECT_EQ(run.out, kAnswer);
  EXPECT_EQ(run.err,
            "stdin:2: expected 2 numbers (health friends), but found 1\n"
            "stdin:3: \"many\" is not a number, for the input \"friends\"\n"
            "stdin:4: expected 2 numbers (health friends), but found 3; commas are taken for "
            "separators\n"
            "stdin:5: \"#N/A\" is not a number, for the input \"health\"\n");
  EXPECT_EQ(run.status, 1);
}

TEST(FuzzyCommand, ExplainsInCommentsAndCarriesPreviousValues) {
  EXPECT_EQ(RunFuzzy(kTemper, "1 4\n0 4\n", "--explain").out,
            "health friends fear\n"
            "1.000000 4.000000 0.100000\n"
            "#   1.000000  if health is not low then fear is calm\n"
            "0.000000 4.000000 0.100000\n"
            "#   1.000000  health is low\n");
}

TEST(FuzzyCommand, ABrokenFileGetsAllItsMistakesWithFileLineAndColumn) {
  const test::Finished run = RunFuzzy(
      absl::StrReplaceAll(kTemper, {{"Ramp 4", "Rmp 4"}, {"true", "ture"}, {"is calm", "is clam"}}),
      "");
  EXPECT_THAT(run.err, testing::MatchesRegex(".*temper.fll:6:13: .*Ramp.*\n"
                                             ".*temper.fll:11:18: .*ture.*\n"
                                             ".*temper.fll:18:43: .*calm.*\n"));
  EXPECT_EQ(run.out, "");
  EXPECT_EQ(run.status, 1);
}

}  // namespace
}  // namespace wits::scoring::fuzzy
