// Fuzzy inference against FuzzyLite. Both load the same FLL text and answer for the same agents.

#include <algorithm>
#include <array>
#include <cmath>
#include <memory>
#include <random>
#include <string>
#include <vector>

#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "base/float_mode.h"
#include "base/status.h"
#include "scoring/fuzzy/engine.h"
#include "scoring/vector_target.h"
#include "tests/bench/benchmark.h"

#ifdef WITS_HAS_FUZZYLITE
#include <fl/Headers.h>
#endif

namespace wits::bench {
namespace {

#ifdef WITS_HAS_FUZZYLITE

namespace fuzzy = scoring::fuzzy;

constexpr size_t kAgents = 10'000;
constexpr int kRounds = 7;
constexpr double kMostDifference = 1e-5;

constexpr const char* kTriangles =
    "term: low Triangle -0.5 0 0.5\nterm: medium Triangle 0 0.5 1\nterm: high Triangle 0.5 1 1.5\n";
constexpr const char* kConstants =
    "term: low Constant 0\nterm: medium Constant 0.5\nterm: high Constant 1\n";

// Three inputs of three terms each, and a rule for every combination.
std::string Temper(const char* aggregation, const char* defuzzifier, const char* terms) {
  std::string fll = "Engine: temper\n";
  for (const char* input : {"health", "friends", "courage"}) {
    absl::StrAppend(&fll, "InputVariable: ", input, "\nrange: 0 1\n", kTriangles);
  }
  absl::StrAppend(&fll, "OutputVariable: confidence\nrange: 0 1\naggregation: ", aggregation,
                  "\ndefuzzifier: ", defuzzifier, "\n", terms,
                  "RuleBlock:\nconjunction: Minimum\nimplication: Minimum\nactivation: General\n");
  constexpr std::array kLevels = {"low", "medium", "high"};
  for (int rule = 0; rule < 27; ++rule) {
    const int health = rule / 9;
    const int friends = rule / 3 % 3;
    const int courage = rule % 3;
    absl::StrAppendFormat(
        &fll, "rule: if health is %s and friends is %s and courage is %s then confidence is %s\n",
        kLevels[health], kLevels[friends], kLevels[courage],
        kLevels[(health + friends + courage + 1) / 3]);
  }
  return fll;
}

struct Duel {
  double ratio() const { return times.baseline / times.ours; }

  Times times;
  double difference = 0;
};

// We take the agents `batch` at a time.
absl::StatusOr<Duel> RunDuel(const std::string& fll, size_t batch = kAgents) {
  std::vector<fuzzy::Mistake> mistakes;
  const std::optional<fuzzy::Engine> engine = fuzzy::LoadFll(fll, mistakes);
  if (!engine) return absl::InternalError(mistakes.front().message);
  const std::unique_ptr<fl::Engine> baseline(fl::FllImporter().fromString(fll));

  std::mt19937 random(1);
  std::array<std::vector<float>, 3> inputs;
  for (std::vector<float>& column : inputs) {
    column.resize(kAgents);
    std::ranges::generate(column, [&] { return static_cast<float>(random() >> 8) * 0x1p-24F; });
  }
  std::vector<float> ours(kAgents);
  std::vector<double> theirs(kAgents);
  fuzzy::Inference inference;
  const auto run_ours = [&] {
    for (size_t first = 0; first < kAgents; first += batch) {
      const float* const in[] = {&inputs[0][first], &inputs[1][first], &inputs[2][first]};
      float* const out[] = {&ours[first]};
      inference.Evaluate(*engine, fuzzy::Columns<float>{batch, in, {}, out});
    }
  };
  const auto run_theirs = [&] {
    for (size_t agent = 0; agent < kAgents; ++agent) {
      for (size_t i = 0; i < inputs.size(); ++i) {
        baseline->getInputVariable(i)->setValue(inputs[i][agent]);
      }
      baseline->process();
      theirs[agent] = baseline->getOutputVariable(0)->getValue();
    }
  };
  Duel duel{TimeInTurns(kRounds, run_ours, run_theirs)};
  for (size_t agent = 0; agent < kAgents; ++agent) {
    const double difference = std::abs(ours[agent] - theirs[agent]);
    if (!(difference <= kMostDifference)) {
      return absl::InternalError(absl::StrCat("agent ", agent, " got ", ours[agent],
                                              ", and from FuzzyLite ", theirs[agent]));
    }
    duel.difference = std::max(duel.difference, difference);
  }
  return duel;
}

absl::StatusOr<Result> Run() {
  const StandardFloatMode float_mode;
  const std::string usual = scoring::VectorTarget();
  const std::string fll = Temper("Maximum", "Centroid 100", kTriangles);
  WITS_ASSIGN_OR_RETURN(const Duel mamdani, RunDuel(fll));
  WITS_ASSIGN_OR_RETURN(const Duel sugeno, RunDuel(Temper("none", "WeightedAverage", kConstants)));
  // Neither the aggregation nor the defuzzifier of this one has a shortcut.
  WITS_ASSIGN_OR_RETURN(const Duel unusual,
                        RunDuel(Temper("AlgebraicSum", "Bisector 100", kTriangles)));
  WITS_ASSIGN_OR_RETURN(const Duel one_by_one, RunDuel(fll, 1));
  Result result{.ratio = mamdani.ratio(), .notes = {{"simd", usual}}};
  result.figures = {{"ms", mamdani.times.ours * 1e3},
                    {"baseline_ms", mamdani.times.baseline * 1e3},
                    {"largest_difference", std::max(mamdani.difference, sugeno.difference)},
                    {"sugeno_ratio", sugeno.ratio()},
                    {"sugeno_ms", sugeno.times.ours * 1e3},
                    {"sugeno_baseline_ms", sugeno.times.baseline * 1e3},
                    {"ratio_algebraic_sum_bisector", unusual.ratio()},
                    {"ratio_one_agent_at_a_time", one_by_one.ratio()}};
  for (const std::string& target : scoring::VectorTargets()) {
    if (target == usual) continue;
    WITS_RETURN_IF_ERROR(scoring::UseVectorTarget(target));
    const absl::StatusOr<Duel> narrower = RunDuel(fll);
    WITS_RETURN_IF_ERROR(scoring::UseVectorTarget(usual));
    WITS_RETURN_IF_ERROR(narrower.status());
    result.figures.emplace_back("ratio_" + absl::AsciiStrToLower(target), narrower->ratio());
  }
  return result;
}

#else

absl::StatusOr<Result> Run() {
  return absl::FailedPreconditionError("it has no baseline; install libfuzzylite-dev and rebuild");
}

#endif

const RegisterBenchmark kFuzzy({
    "fuzzy",
    "10,000 agents x 27 Mamdani rules, a centroid of 100 samples, against FuzzyLite",
    Run,
});

}  // namespace
}  // namespace wits::bench
