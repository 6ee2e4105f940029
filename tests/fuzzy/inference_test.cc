#include <bit>
#include <cmath>
#include <numbers>
#include <thread>

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "absl/strings/str_cat.h"
#include "scoring/fuzzy/engine.h"
#include "scoring/vector_target.h"
#include "tests/allocations/allocations.h"
#include "tests/fuzzy/random_engine.h"
#include "tests/fuzzy/tables.h"

namespace wits::scoring::fuzzy {
namespace {

using ::testing::ElementsAre;
using ::testing::FieldsAre;
using ::testing::FloatEq;

// As a pack would write it, leaving the operators at their defaults.
Description Nerves() {
  Description nerves;
  nerves.inputs = {{.name = {"health"},
                    .terms = {{{"low"}, {"Ramp 0.5 0"}}, {{"high"}, {"Triangle 0.25 0.75 1"}}}}};
  nerves.outputs = {
      {{.name = {"fear"},
        .low = 0,
        .high = 1,
        .terms = {{{"calm"}, {"Rectangle 0 0.2"}}, {{"afraid"}, {"Rectangle 0.8 1"}}}}}};
  nerves.blocks = {{.rules = {{"if health is low then fear is afraid"},
                              {"if health is high then fear is calm with 0.5"}}}};
  return nerves;
}

Engine MustCompile(Description description) {
  std::vector<Mistake> mistakes;
  return CompileEngine(std::move(description), mistakes).value();
}

// The output of one rule, whose condition has the first shape and whose conclusion the second.
double OneRule(const std::string& condition, const std::string& conclusion, double x,
               const char* defuzzifier = "WeightedAverage") {
  const Engine engine = MustLoad(absl::StrCat(
      "InputVariable: a\nterm: t ", condition, "\nOutputVariable: b\ndefuzzifier: ", defuzzifier,
      "\ndefault: 0\nterm: t ", conclusion, "\nRuleBlock:\nrule: if a is t then b is t"));
  return RunInTurn(engine, {{x}})[0][1];
}

double MembershipIn(const std::string& shape, double x) {
  return OneRule(shape, "Constant 1", x, "WeightedSum");
}

// Columns for an engine, with previous values that differ from row to row.
class Crowd {
 public:
  Crowd(const Engine& engine, const Table& rows)
      : engine_(engine), rows_(rows.size()), inputs_(engine.description().inputs.size()) {
    const size_t outputs = engine.description().outputs.size();
    numbers_.resize((inputs_ + 2 * outputs) * rows_);
    for (size_t row = 0; row < rows_; ++row) {
      for (size_t i = 0; i < inputs_ + outputs; ++i) {
        numbers_[i * rows_ + row] = i < inputs_ ? rows[row][i] : rows[rows_ - 1 - row][0];
      }
    }
    read_.resize(inputs_ + outputs);
    written_.resize(outputs);
  }

  void Evaluate(Inference& inference, size_t batch) {
    for (size_t first = 0; first < rows_; first += batch) {
      for (size_t i = 0; i < read_.size(); ++i) read_[i] = &numbers_[i * rows_ + first];
      for (size_t i = 0; i < written_.size(); ++i) {
        written_[i] = &numbers_[(read_.size() + i) * rows_ + first];
      }
      inference.Evaluate(
          engine_, Columns<double>{std::min(batch, rows_ - first), std::span(read_).first(inputs_),
                                   std::span(read_).subspan(inputs_), written_});
    }
  }

  std::vector<uint64_t> Bits(Inference& inference, size_t batch) {
    Evaluate(inference, batch);
    std::vector<uint64_t> bits(numbers_.size());
    std::ranges::transform(numbers_, bits.begin(), std::bit_cast<uint64_t, double>);
    return bits;
  }

 private:
  const Engine& engine_;
  size_t rows_;
  size_t inputs_;
  std::vector<double> numbers_;
  std::vector<const double*> read_;
  std::vector<double*> written_;
};

TEST(FuzzyInference, GivesTheSameBitsOnEveryVectorTargetAndInAnyBatch) {
  const std::string usual = VectorTarget();
  Inference inference;
  for (uint32_t seed = 1000; seed < 1060; ++seed) {
    const RandomEngine random = MakeRandomEngine(seed, 75);
    std::vector<uint64_t> expected;
    for (const std::string& target : VectorTargets()) {
      ASSERT_TRUE(UseVectorTarget(target).ok());
      const Engine engine = MustLoad(random.fll);
      for (const size_t batch : {75, 1, 13}) {
        const std::vector<uint64_t> bits = Crowd(engine, random.rows).Bits(inference, batch);
        if (expected.empty()) expected = bits;
        EXPECT_TRUE(bits == expected) << "seed " << seed << ", " << target << ", batch " << batch;
      }
    }
  }
  ASSERT_TRUE(UseVectorTarget(usual).ok());
}

TEST(FuzzyInference, AllocatesNothingOnceWarm) {
  Inference inference;
  for (uint32_t seed = 0; seed < 30; ++seed) {
    const RandomEngine random = MakeRandomEngine(seed, 70);
    const Engine engine = MustLoad(random.fll);
    Crowd crowd(engine, random.rows);
    crowd.Evaluate(inference, 1);
    EXPECT_EQ(test::CountAllocations([&] { crowd.Evaluate(inference, 70); }), 0) << seed;
  }
}

TEST(FuzzyInference, ThreadsCanShareAnEngine) {
  const RandomEngine random = MakeRandomEngine(3, 3000);
  const Engine engine = MustLoad(random.fll);
  const auto run = [&] {
    Inference inference;
    return Crowd(engine, random.rows).Bits(inference, 100);
  };
  std::vector<std::vector<uint64_t>> results(3);
  {
    std::vector<std::jthread> threads;
    threads.reserve(results.size());
    for (auto& result : results) threads.emplace_back([&] { result = run(); });
  }
  EXPECT_EQ(std::ranges::count(results, run()), 3);
}

TEST(FuzzyInference, ATraceShowsMembershipsRulesAndOutputs) {
  const Engine engine = MustCompile(Nerves());
  Inference inference;
  const Trace trace = inference.Explain(engine, std::vector{0.375F});
  EXPECT_THAT(trace.memberships,
              ElementsAre(FieldsAre("health", "low", 0.25F), FieldsAre("health", "high", 0.25F)));
  EXPECT_THAT(trace.rules,
              ElementsAre(FieldsAre("if health is low then fear is afraid", 0.25F, true),
                          FieldsAre("if health is high then fear is calm with 0.5", 0.125F, true)));
  // Two boxes of one width, about 0.9 and 0.1.
  EXPECT_THAT(trace.outputs, ElementsAre(FloatEq((0.25 * 0.9 + 0.125 * 0.1) / 0.375)));
}

TEST(FuzzyInference, ARuleThatIsOutrankedHasADegreeButDoesNotFire) {
  Description nerves = Nerves();
  nerves.blocks[0].activation = {"highest 1"};
  const Engine engine = MustCompile(nerves);
  const Trace trace = Inference().Explain(engine, std::vector{0.375F});
  EXPECT_EQ(trace.rules[1].activation, 0.125F);
  EXPECT_FALSE(trace.rules[1].fired);
  EXPECT_THAT(trace.outputs, ElementsAre(FloatEq(0.9F)));
}

TEST(FuzzyInference, TheFirstWrittenRuleWinsATie) {
  for (const char* activation : {"Highest 1", "Lowest 1"}) {
    Description nerves = Nerves();
    nerves.blocks[0].activation = {activation};
    nerves.blocks[0].rules[1] = {"if health is high then fear is calm"};
    EXPECT_NEAR(RunInTurn(MustCompile(nerves), {{0.375}})[0][1], 0.9, 1e-9) << activation;
  }
}

TEST(FuzzyInference, WithNoRuleFiringAnOutputIsItsPreviousValueIfLockedAndElseItsDefault) {
  Description nerves = Nerves();
  EXPECT_FALSE(MustCompile(nerves).remembers());
  EXPECT_TRUE(std::isnan(RunInTurn(MustCompile(nerves), {{2}})[0][1]));
  nerves.outputs[0].default_value = 0.5;
  nerves.outputs[0].lock_previous = true;
  const Engine engine = MustCompile(nerves);
  EXPECT_TRUE(engine.remembers());
  const std::vector<float> health = {2, 2, 0};
  std::vector<float> fear = {NAN, 0.3F, 0.3F};
  const float* const inputs[] = {health.data()};
  const float* const previous[] = {fear.data()};
  float* const outputs[] = {fear.data()};
  Inference().Evaluate(engine, Columns<float>{3, inputs, previous, outputs});
  EXPECT_THAT(fear, ElementsAre(0.5F, 0.3F, FloatEq(0.9F)));
}

TEST(FuzzyInference, ARuleHasFiredEvenIfAHedgeLeavesItsDegreeUndefined) {
  Description nerves = Nerves();
  nerves.outputs[0].default_value = 0.5;
  nerves.outputs[0].defuzzifier = {"WeightedSum"};
  nerves.blocks[0].rules = {{"if health is low then fear is seldom afraid with 2"}};
  const Table rows = RunInTurn(MustCompile(nerves), {{0}, {1}});
  EXPECT_TRUE(std::isnan(rows[0][1]));
  EXPECT_EQ(rows[1][1], 0.5);
}

TEST(FuzzyInference, ArcsAndSemiEllipsesAreRound) {
  EXPECT_NEAR(MembershipIn("Arc 0 5", 2), 0.8, 1e-12);
  EXPECT_NEAR(MembershipIn("Arc 5 0", 4), 0.6, 1e-12);
  EXPECT_EQ(MembershipIn("Arc 0 5", 6), 1);
  EXPECT_EQ(MembershipIn("Arc 0 5", -1), 0);
  EXPECT_NEAR(MembershipIn("SemiEllipse 0 10 0.5", 8), 0.4, 1e-12);
  EXPECT_EQ(MembershipIn("SemiEllipse 0 10", 11), 0);
}

TEST(FuzzyInference, ATsukamotoOutputIsWhereItsTermReachesTheRulesDegree) {
  for (const char* shape : {"Arc 1 5", "Arc 5 1", "Concave 1 5", "Concave 5 1", "Ramp 5 1",
                            "Sigmoid 3 -2", "SShape 1 5", "ZShape 1 5"}) {
    for (const double x : {1.5, 2.75, 4.25}) {
      EXPECT_NEAR(OneRule(shape, shape, x), x, 1e-9) << shape;
    }
  }
}

TEST(FuzzyInference, FormulasAgreeWithTheCLibrary) {
  using Function = double (*)(double);
  const std::pair<const char*, Function> functions[] = {
      {"acos", std::acos},   {"acosh", std::acosh}, {"asin", std::asin}, {"asinh", std::asinh},
      {"atan", std::atan},   {"atanh", std::atanh}, {"cos", std::cos},   {"cosh", std::cosh},
      {"exp", std::exp},     {"fabs", std::fabs},   {"log", std::log},   {"log10", std::log10},
      {"log1p", std::log1p}, {"sin", std::sin},     {"sinh", std::sinh}, {"tan", std::tan},
      {"tanh", std::tanh}};
  for (const auto& [name, function] : functions) {
    for (const double x : {-800.0, -20.5, -1.0, -0.375, 0.0, 0x1p-16, 0.75, 1.0, 3.0, 80.0}) {
      const double ours = OneRule("Constant 1", absl::StrCat("Function ", name, "(a)"), x);
      EXPECT_THAT(static_cast<float>(ours),
                  testing::NanSensitiveFloatEq(static_cast<float>(function(x))))
          << name << " of " << x;
    }
  }
}

TEST(FuzzyInference, FormulasTakeTheExpressionLanguageToo) {
  const auto value = [](const std::string& formula) {
    return OneRule("Constant 1", "Function " + formula, 3);
  };
  EXPECT_EQ(value("if(a > 2, -a, 1e1)"), -3);
  EXPECT_EQ(value("if(a >= 2 and not a != 3, clamp(a, 0, 2), 7)"), 2);
  EXPECT_EQ(value("-a % 2 + 25e-2"), -0.75);
  EXPECT_NEAR(value("atan2(0, -a) + pi"), 2 * std::numbers::pi, 1e-6);
}

}  // namespace
}  // namespace wits::scoring::fuzzy
