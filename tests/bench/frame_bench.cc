// A whole frame of minds, against what Detour's crowd costs just to move as many agents.
#include <array>
#include <chrono>
#include <string>
#include <vector>

#include "absl/strings/str_cat.h"
#include "base/status.h"
#include "tests/bench/battle.h"
#include "tests/bench/benchmark.h"
#include "tests/bench/city_level.h"
#include "tests/bench/crowd_baseline.h"
#include "wits/v1/explanation.pb.h"

namespace wits::bench {
namespace {

constexpr int kWarmUpFrames = 60;
constexpr int kTimedFrames = 100;

class StageClock final : public world::StageWatcher {
 public:
  void Start() { last_ = std::chrono::steady_clock::now(); }
  void StageEnded(world::Stage stage) override {
    const auto now = std::chrono::steady_clock::now();
    seconds_[static_cast<size_t>(stage)].push_back(
        std::chrono::duration<double>(now - last_).count());
    last_ = now;
  }
  void Report(Result& result) const {
    for (size_t stage = 0; stage < seconds_.size(); ++stage) {
      result.figures.emplace_back(std::string(world::kStageNames[stage]) + "_ms",
                                  1e3 * Percentile(seconds_[stage], 0.5));
    }
  }

 private:
  std::chrono::steady_clock::time_point last_;
  std::array<std::vector<double>, world::kStageNames.size()> seconds_;
};

// What was done in the timed frames.
struct FrameTally {
  world::Work work;
  int64_t commands = 0;
  int64_t steered = 0;
  int64_t in_combat = 0;
  int64_t problems = 0;

  void Add(const world::World& world, const v1::Reply& reply) {
    work += world.work();
    commands += reply.commands_size();
    steered += reply.steering().ids_size();
    in_combat += world.census().agents_by_mode[static_cast<size_t>(world::Mode::kCombat)];
    problems += reply.problems_size();
  }

  void Report(Result& result) const {
    for (const auto& [name, total] : {std::pair("thinks", work.thinks),
                                      {"in_combat", in_combat},
                                      {"sight_lines", work.sight_lines},
                                      {"target_switches", work.target_switches},
                                      {"paths", work.paths},
                                      {"paths_deferred", work.paths_deferred},
                                      {"steered", steered},
                                      {"commands", commands}}) {
      result.figures.emplace_back(absl::StrCat(name, "_per_frame"), 1.0 * total / kTimedFrames);
    }
  }
};

absl::StatusOr<double> MeanTableSize(const world::World& world) {
  v1::Explanation explanation;
  double entries = 0;
  for (int id = 1; id <= Battle::kAgents; ++id) {
    WITS_RETURN_IF_ERROR(world.Explain(id, explanation));
    entries += explanation.table_size();
  }
  return entries / Battle::kAgents;
}

absl::StatusOr<Result> RunFrameBenchmark() {
  WITS_ASSIGN_OR_RETURN(const world::Setup setup, Battle::MakeSetup());
  Battle battle(setup);
  world::World world(setup);
  WITS_ASSIGN_OR_RETURN(const DetourMesh mesh, BakeForDetour(CityLevel(), CitySettings()));
  WITS_ASSIGN_OR_RETURN(CrowdBaseline crowd,
                        CrowdBaseline::Create(*mesh, battle.AgentPositions(), battle.AgentGoals()));
  v1::Reply reply;
  StageClock clock;
  FrameTally tally;
  std::vector<double> ours;
  std::vector<double> baseline;
  for (int frame = -kWarmUpFrames; frame < kTimedFrames; ++frame) {
    const v1::Frame& next = battle.NextFrame();
    clock.Start();
    const double step =
        CpuSeconds([&] { world.Step(next, reply, Serial(), frame >= 0 ? &clock : nullptr); });
    const double update = crowd.Update(1.0F / Battle::kFramesPerSecond);
    battle.Obey(reply);
    if (frame < 0) continue;
    ours.push_back(step);
    baseline.push_back(update);
    tally.Add(world, reply);
  }
  if (tally.problems > 0 || 2 * tally.in_combat < Battle::kAgents * kTimedFrames) {
    return absl::InternalError(absl::StrCat("the battle had ", tally.problems, " problems, and ",
                                            tally.in_combat / kTimedFrames, " agents in combat"));
  }
  Result result = {.ratio = Percentile(baseline, 0.5) / Percentile(ours, 0.5)};
  WITS_ASSIGN_OR_RETURN(const double table_size, MeanTableSize(world));
  result.figures = {{"median_ms", 1e3 * Percentile(ours, 0.5)},
                    {"p99_ms", 1e3 * Percentile(ours, 0.99)},
                    {"baseline_ms", 1e3 * Percentile(baseline, 0.5)},
                    {"agents", Battle::kAgents},
                    {"polygons", setup.terrain->Polygons(0).size()},
                    {"events_per_frame", Battle::kEvents},
                    {"mean_table_entries", table_size}};
  tally.Report(result);
  clock.Report(result);
  return result;
}

const RegisterBenchmark kFrameBenchmark(
    {"frame", "10,000 whole minds in a siege, against dtCrowd only moving as many",
     RunFrameBenchmark});

}  // namespace
}  // namespace wits::bench
