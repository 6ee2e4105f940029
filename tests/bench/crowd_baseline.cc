#include "tests/bench/crowd_baseline.h"

#include <array>

#include "tests/bench/benchmark.h"

namespace wits::bench {
namespace {

constexpr int kLongestCorridor = 255;  // What a dtCrowd agent has room for.

// The defaults of the crowd tool in Recast's demo, with the second cheapest of its four qualities
// of avoidance; the demo itself starts with the dearest.
dtCrowdAgentParams UsualAgent(dtCrowd& crowd) {
  dtObstacleAvoidanceParams medium = *crowd.getObstacleAvoidanceParams(0);
  medium.velBias = 0.5F;
  medium.adaptiveDivs = 5;
  medium.adaptiveRings = 2;
  medium.adaptiveDepth = 2;
  crowd.setObstacleAvoidanceParams(0, &medium);
  return {.radius = CrowdBaseline::kRadius,
          .height = 2,
          .maxAcceleration = 8,
          .maxSpeed = CrowdBaseline::kTopSpeed,
          .collisionQueryRange = 12 * CrowdBaseline::kRadius,
          .pathOptimizationRange = 30 * CrowdBaseline::kRadius,
          .updateFlags = DT_CROWD_ANTICIPATE_TURNS | DT_CROWD_OBSTACLE_AVOIDANCE |
                         DT_CROWD_OPTIMIZE_VIS | DT_CROWD_OPTIMIZE_TOPO};
}

bool GiveCorridor(const dtNavMeshQuery& query, const dtCrowd& crowd, Vec3 goal,
                  dtCrowdAgent& agent) {
  query.findNearestPoly(std::array{goal.x, goal.y, goal.z}.data(), crowd.getQueryHalfExtents(),
                        crowd.getFilter(0), &agent.targetRef, agent.targetPos);
  std::array<dtPolyRef, kLongestCorridor> corridor;
  int count = 0;
  query.findPath(agent.corridor.getFirstPoly(), agent.targetRef, agent.npos, agent.targetPos,
                 crowd.getFilter(0), corridor.data(), &count, kLongestCorridor);
  if (count == 0 || corridor[count - 1] != agent.targetRef) return false;
  agent.corridor.setCorridor(agent.targetPos, corridor.data(), count);
  agent.targetState = DT_CROWDAGENT_TARGET_VALID;
  return true;
}

}  // namespace

absl::StatusOr<CrowdBaseline> CrowdBaseline::Create(dtNavMesh& mesh, std::span<const Vec3> starts,
                                                    std::span<const Vec3> goals) {
  CrowdBaseline baseline;
  dtCrowd& crowd = *baseline.crowd_;
  dtNavMeshQuery query;
  if (!crowd.init(static_cast<int>(starts.size()), kRadius, &mesh) ||
      dtStatusFailed(query.init(&mesh, 65535))) {
    return absl::InternalError("Detour could not make the baseline's crowd");
  }
  const dtCrowdAgentParams params = UsualAgent(crowd);
  for (size_t i = 0; i < starts.size(); ++i) {
    const int agent =
        crowd.addAgent(std::array{starts[i].x, starts[i].y, starts[i].z}.data(), &params);
    if (agent < 0 || !GiveCorridor(query, crowd, goals[i], *crowd.getEditableAgent(agent))) {
      return absl::InternalError("Detour found no whole corridor for an agent of the baseline");
    }
  }
  return baseline;
}

double CrowdBaseline::Update(float seconds) {
  return CpuSeconds([&] { crowd_->update(seconds, nullptr); });
}

Vec3 CrowdBaseline::Position(int agent) const {
  const float* at = crowd_->getAgent(agent)->npos;
  return {at[0], at[1], at[2]};
}

}  // namespace wits::bench
