// Four flows that cross in the streets of a city: our steering against dtCrowd, on one thread. Both
// sides start with whole paths, and take turns frame by frame. An agent that arrives leaves.

#include <algorithm>
#include <array>
#include <vector>

#include "absl/strings/str_format.h"
#include "base/status.h"
#include "tests/bench/benchmark.h"
#include "tests/bench/city_level.h"
#include "tests/bench/crowd_baseline.h"
#include "tests/steering/simulation.h"

namespace wits::bench {
namespace {

constexpr int kFlowAgents = 5000;
constexpr int kFlowBlocks = 12;
constexpr int kFlowFrames = 280;
constexpr float kFlowFrame = 0.05F;  // Seconds.
constexpr float kFlowTrip = 28;      // Metres.
constexpr float kFlowArrival = 1;
constexpr float kFlowOverlap = 0.08F;  // A tenth of a body's width.

struct Flows {
  std::vector<Vec3> starts;
  std::vector<Vec3> goals;
};

Flows CrossingFlows(const nav::Navigator& city) {
  constexpr std::array<Vec3, 4> kWays = {{{1, 0, 0}, {0, 0, 1}, {-1, 0, 0}, {0, 0, -1}}};
  Flows flows;
  for (const Vec3 start : CityPoints(city, kFlowBlocks, 4 * kFlowAgents, 1)) {
    const auto goal = city.NearestGround(0, start + kWays[flows.starts.size() % 4] * kFlowTrip, 1);
    const auto near = [&](Vec3 other) { return DistanceSquared(start, other) < 1; };
    if (!goal || std::ranges::any_of(flows.starts, near)) continue;
    flows.starts.push_back(start);
    flows.goals.push_back(*goal);
    if (flows.starts.size() == kFlowAgents) break;
  }
  return flows;
}

struct FlowTally {
  // `walking` are the bodies that were steered in a frame that took `cpu` seconds.
  void AddFrame(std::span<const nav::Body> walking, double cpu) {
    seconds += cpu;
    agent_frames += static_cast<double>(walking.size());
    test::ForEachOverlap(
        walking, [&](size_t, size_t, float depth) { overlaps += depth > kFlowOverlap ? 1 : 0; });
  }
  double Microseconds() const { return seconds * 1e6 / agent_frames; }

  double seconds = 0;
  double agent_frames = 0;
  double overlaps = 0;  // Pairs, summed over the frames.
  double arrivals = 0;
};

// The time includes new paths for the lost, and moving the bodies.
void StepOurFlows(test::CrowdSimulation& ours, FlowTally& tally) {
  const double cpu = CpuSeconds([&] {
    ours.Think();
    ours.Move();
  });
  std::vector<nav::Body> walking;
  for (const nav::Walker& walker : ours.walkers) {
    walking.push_back(ours.bodies[walker.body]);
    // Out of bounds, it is ignored.
    if (ours.DistanceLeft(walker.body) <= kFlowArrival) {
      ours.goals[walker.body] = ours.bodies[walker.body].position = {2 * kMaxCoordinate, 0, 0};
      ++tally.arrivals;
    }
  }
  ours.StopThoseWithin(kFlowArrival);
  tally.AddFrame(walking, cpu);
}

void StepDetourFlows(CrowdBaseline& detour, const Flows& flows, std::vector<nav::Body>& walking,
                     FlowTally& tally) {
  const double cpu = detour.Update(kFlowFrame);
  for (nav::Body& body : walking) body.position = detour.Position(static_cast<int>(body.id - 1));
  tally.AddFrame(walking, cpu);
  std::erase_if(walking, [&](const nav::Body& body) {
    if (Length(Flat(body.position - flows.goals[body.id - 1])) > kFlowArrival) return false;
    detour.Remove(static_cast<int>(body.id - 1));
    ++tally.arrivals;
    return true;
  });
}

absl::StatusOr<Result> RunSteering() {
  const nav::Level level = CityLevel(kFlowBlocks);
  WITS_ASSIGN_OR_RETURN(const auto terrain, nav::Terrain::Bake(level, CitySettings()));
  WITS_ASSIGN_OR_RETURN(const DetourMesh mesh, BakeForDetour(level, CitySettings()));
  const Flows flows = CrossingFlows(*terrain);
  WITS_ASSIGN_OR_RETURN(CrowdBaseline detour,
                        CrowdBaseline::Create(*mesh, flows.starts, flows.goals));
  test::CrowdSimulation crowd(*terrain, {.seconds = kFlowFrame});
  for (size_t i = 0; i < flows.starts.size(); ++i) {
    crowd.AddWalker(flows.starts[i], flows.goals[i], CrowdBaseline::kRadius,
                    CrowdBaseline::kTopSpeed);
  }
  std::vector<nav::Body> detour_bodies = crowd.bodies;
  FlowTally ours;
  FlowTally theirs;
  for (int frame = 0; frame < kFlowFrames; ++frame) {
    StepOurFlows(crowd, ours);
    StepDetourFlows(detour, flows, detour_bodies, theirs);
  }
  if (ours.overlaps > theirs.overlaps || ours.arrivals < theirs.arrivals) {
    return absl::InternalError(
        absl::StrFormat("%g overlaps and %g arrivals are worse than dtCrowd's %g and %g",
                        ours.overlaps, ours.arrivals, theirs.overlaps, theirs.arrivals));
  }
  return Result{.ratio = theirs.Microseconds() / ours.Microseconds(),
                .figures = {{"agents", static_cast<double>(flows.starts.size())},
                            {"us_an_agent", ours.Microseconds()},
                            {"detour_us_an_agent", theirs.Microseconds()},
                            {"overlaps", ours.overlaps},
                            {"detour_overlaps", theirs.overlaps},
                            {"arrivals", ours.arrivals},
                            {"detour_arrivals", theirs.arrivals},
                            {"replans", crowd.replans}}};
}

const RegisterBenchmark kSteering({"steering", "5,000 agents in crossing flows, against dtCrowd",
                                   RunSteering});

}  // namespace
}  // namespace wits::bench
