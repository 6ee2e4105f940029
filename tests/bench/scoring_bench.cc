// Target choice for 10,000 agents with 16 candidates each, by six considerations: a pack's scorer
// on the vector kernels, against the usual object-oriented scorer.
#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>
#include <memory>
#include <numbers>
#include <string>
#include <vector>

#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "base/random.h"
#include "base/status.h"
#include "pack/load.h"
#include "scoring/evaluator.h"
#include "scoring/selection.h"
#include "scoring/vector_target.h"
#include "tests/bench/benchmark.h"

namespace wits::bench {
namespace {

constexpr uint32_t kScoredAgents = 10000;
constexpr uint32_t kCandidates = 16;
constexpr uint32_t kRows = kScoredAgents * kCandidates;
constexpr int kInputs = 6;
constexpr int kScoringRounds = 41;
constexpr float kNearTie = 1e-4F;

constexpr char kPack[] = R"(
attributes: {range: 0, health: 0, menace: 0, cover: 0, bearing: 0, rhythm: 0}
archetypes:
  hunter:
    target:
      by: 1
      consider:
        - {input: target.range, from: 40, to: 2}
        - {input: target.health, to: 100, curve: polynomial, exponent: 2, slope: -0.8, y_shift: 1}
        - {input: target.menace, to: 500, curve: logistic, exponent: 1.2, x_shift: -0.1}
        - {input: target.cover, curve: logit, slope: -1}
        - {input: target.bearing, from: -180, to: 180, curve: normal, exponent: 0.2}
        - {input: target.rhythm, curve: sine, slope: 0.6, y_shift: 0.2}
)";

// Inputs are uniform over these ranges. The first overshoots its consideration's, so some
// candidates are ruled out at once and the textbook scorer's early exit pays.
constexpr std::array<std::array<float, 2>, kInputs> kRanges = {
    {{0, 45}, {0, 100}, {0, 500}, {0, 1}, {-180, 180}, {0, 1}}};

float InputValue(uint32_t agent, uint32_t candidate, int input) {
  const auto [low, high] = kRanges[input];
  return low + (high - low) * RandomUnit(1, agent, candidate, input);
}

// The textbook scorer has the same numbers as ours, laid out as suits it: a struct per candidate.
using Candidate = std::array<float, kInputs>;

struct Settings {
  int input = 0;
  float from = 0, to = 1, m = 1, k = 1, c = 0, b = 0;
};

class Consideration {
 public:
  virtual ~Consideration() = default;
  virtual float Score(const Candidate& candidate) const = 0;
};

template <typename Formula>
class CurveConsideration : public Consideration {
 public:
  explicit CurveConsideration(const Settings& settings) : settings_(settings) {}

  float Score(const Candidate& candidate) const override {
    const Settings& s = settings_;
    const float x = std::clamp((candidate[s.input] - s.from) / (s.to - s.from), 0.0F, 1.0F);
    return std::clamp(s.m * Formula()(x - s.c, s.k) + s.b, 0.0F, 1.0F);
  }

 private:
  Settings settings_;
};

class TextbookScorer {
 public:
  // The pack again, written out so that a fault in compiling it shows as a different choice.
  TextbookScorer() : candidates_(kRows) {
    constexpr float kTurn = 2 * std::numbers::pi_v<float>;
    Add({.input = 0, .from = 40, .to = 2}, [](float x, float) { return x; });
    Add({.input = 1, .to = 100, .m = -0.8F, .k = 2, .b = 1},
        [](float x, float k) { return std::pow(x, k); });
    Add({.input = 2, .to = 500, .k = 1.2F, .c = -0.1F},
        [](float x, float k) { return 1 / (1 + std::exp(-10 * k * (x - 0.5F))); });
    Add({.input = 3, .m = -1, .b = 0.5F}, [](float x, float) { return std::log(x / (1 - x)) / 5; });
    Add({.input = 4, .from = -180, .to = 180, .k = 0.2F},
        [](float x, float k) { return std::exp(-30 * k * (x - 0.5F) * (x - 0.5F)); });
    Add({.input = 5, .m = 0.6F, .b = 0.7F},
        [](float x, float) { return 0.5F * std::sin(kTurn * x); });
    for (uint32_t row = 0; row < kRows; ++row) {
      for (int input = 0; input < kInputs; ++input) {
        candidates_[row][input] = InputValue(row / kCandidates, row % kCandidates, input);
      }
    }
  }

  float Score(uint32_t agent, int32_t candidate) const {
    const float compensation = 1 - 1 / static_cast<float>(considerations_.size());
    float score = 1;
    for (const auto& consideration : considerations_) {
      const float s = consideration->Score(candidates_[agent * kCandidates + candidate]);
      if (s == 0) return 0;
      score *= s + (1 - s) * compensation * s;
    }
    return score;
  }

  void Choose(std::vector<int32_t>& chosen) const {
    for (uint32_t agent = 0; agent < kScoredAgents; ++agent) {
      float best_score = 0;
      int32_t best = scoring::kNoChoice;
      for (uint32_t candidate = 0; candidate < kCandidates; ++candidate) {
        if (const float score = Score(agent, candidate); score > best_score) {
          best_score = score;
          best = candidate;
        }
      }
      chosen[agent] = best;
    }
  }

 private:
  template <typename Formula>
  void Add(const Settings& settings, Formula /*unused*/) {
    considerations_.push_back(std::make_unique<CurveConsideration<Formula>>(settings));
  }

  std::vector<std::unique_ptr<Consideration>> considerations_;
  std::vector<Candidate> candidates_;
};

// Decides for `batch` agents at a time. Within a batch, rows go candidate by candidate.
class ColumnScorer : private scoring::InputSource {
 public:
  ColumnScorer(const scoring::Scorer& scorer, uint32_t batch)
      : scorer_(scorer), batch_(batch), scores_(batch * kCandidates) {
    for (int input = 0; input < kInputs; ++input) {
      columns_[input].resize(kRows);
      for (uint32_t row = 0; row < kRows; ++row) {
        const uint32_t agent = row / (batch * kCandidates) * batch + row % batch;
        columns_[input][row] = InputValue(agent, row / batch % kCandidates, input);
      }
    }
  }

  void Choose(std::vector<int32_t>& chosen) {
    for (uint32_t agent = 0; agent < kScoredAgents; agent += batch_) {
      first_row_ = agent * kCandidates;
      evaluator_.Score(scorer_, *this, scores_);
      scoring::Select({.ranks = ranks_, .scores = scores_}, {&chosen[agent], batch_});
    }
  }

 private:
  // No input here is costly, so rows come as runs.
  const float* Load(const scoring::Input& input, scoring::Rows rows,
                    std::span<const float* const> /*arguments*/, float* /*out*/) override {
    return &columns_[input.index][first_row_ + rows.first];
  }

  const scoring::Scorer& scorer_;
  uint32_t batch_;
  uint32_t first_row_ = 0;
  std::array<std::vector<float>, kInputs> columns_;
  std::array<int32_t, kCandidates> ranks_{};
  std::vector<float> scores_;
  scoring::Evaluator evaluator_;
};

struct Race {
  Times times;
  int near_ties = 0;

  double ratio() const { return times.baseline / times.ours; }
};

absl::StatusOr<Race> RunRace(const scoring::Scorer& scorer, const TextbookScorer& textbook,
                             uint32_t batch) {
  ColumnScorer columns(scorer, batch);
  std::vector<int32_t> ours(kScoredAgents);
  std::vector<int32_t> theirs(kScoredAgents);
  Race race{
      TimeInTurns(kScoringRounds, [&] { columns.Choose(ours); }, [&] { textbook.Choose(theirs); })};
  for (uint32_t agent = 0; agent < kScoredAgents; ++agent) {
    if (ours[agent] == theirs[agent]) continue;
    if (ours[agent] == scoring::kNoChoice || theirs[agent] == scoring::kNoChoice ||
        textbook.Score(agent, ours[agent]) <
            (1 - kNearTie) * textbook.Score(agent, theirs[agent])) {
      return absl::InternalError(absl::StrCat("on ", scoring::VectorTarget(), ", agent ", agent,
                                              " chose ", ours[agent], " and the textbook scorer ",
                                              theirs[agent]));
    }
    ++race.near_ties;
  }
  return race;
}

absl::StatusOr<Result> Run() {
  const pack::SourceFile files[] = {{"hunter.yaml", kPack}};
  WITS_ASSIGN_OR_RETURN(const pack::LoadedPack loaded, pack::LoadPack(files));
  const scoring::Scorer& scorer =
      loaded.pack->archetypes[loaded.pack->FindArchetype("hunter")].target.scorer.value();
  const TextbookScorer textbook;
  const std::string usual = scoring::VectorTarget();

  WITS_ASSIGN_OR_RETURN(const Race race, RunRace(scorer, textbook, kScoredAgents));
  WITS_ASSIGN_OR_RETURN(const Race one_by_one, RunRace(scorer, textbook, 1));
  Result result{.ratio = race.ratio(), .notes = {{"simd", usual}}};
  result.figures = {{"ms", race.times.ours * 1e3},
                    {"baseline_ms", race.times.baseline * 1e3},
                    {"ns_per_consideration", race.times.ours * 1e9 / (kRows * kInputs)},
                    {"same_choices", kScoredAgents - race.near_ties},
                    {"near_ties", race.near_ties},
                    {"ratio_one_agent_at_a_time", one_by_one.ratio()}};
  for (const std::string& target : scoring::VectorTargets()) {
    if (target == usual) continue;
    WITS_RETURN_IF_ERROR(scoring::UseVectorTarget(target));
    const absl::StatusOr<Race> other = RunRace(scorer, textbook, kScoredAgents);
    WITS_RETURN_IF_ERROR(scoring::UseVectorTarget(usual));
    WITS_RETURN_IF_ERROR(other.status());
    result.figures.emplace_back("ratio_" + absl::AsciiStrToLower(target), other->ratio());
  }
  return result;
}

const RegisterBenchmark kScoring({
    "scoring",
    "10,000 agents x 16 candidates x 6 curves, against a virtual call and libm for each",
    Run,
});

}  // namespace
}  // namespace wits::bench
