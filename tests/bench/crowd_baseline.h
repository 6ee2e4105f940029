// Detour's crowd, as a baseline. Each agent is handed its whole corridor, so none waits for a path.
#pragma once

#include <DetourCrowd.h>

#include <memory>
#include <span>

#include "absl/status/statusor.h"
#include "base/vec3.h"

namespace wits::bench {

class CrowdBaseline {
 public:
  static constexpr float kRadius = 0.4F;
  static constexpr float kTopSpeed = 3.5F;

  // Agent i walks from starts[i] to goals[i]. `mesh`, from BakeForDetour, must outlive the crowd.
  static absl::StatusOr<CrowdBaseline> Create(dtNavMesh& mesh, std::span<const Vec3> starts,
                                              std::span<const Vec3> goals);

  // Runs a frame, and returns the CPU seconds that it took.
  double Update(float seconds);

  Vec3 Position(int agent) const;
  void Remove(int agent) { crowd_->removeAgent(agent); }

 private:
  CrowdBaseline() = default;

  std::unique_ptr<dtCrowd> crowd_ = std::make_unique<dtCrowd>();
};

}  // namespace wits::bench
