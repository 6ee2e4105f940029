// Where a siege's buildings stand, found on any level.
#pragma once

#include <span>
#include <vector>

#include "absl/status/statusor.h"
#include "base/vec3.h"
#include "nav/terrain.h"

namespace wits::arena {

inline constexpr float kNexusRadius = 1.5F;
inline constexpr float kTowerRadius = 0.7F;

// Every point is on ground that an agent of every size can walk to the nexus from.
struct Layout {
  Vec3 nexus;
  std::vector<Vec3> towers;
  Vec3 tank_tower;
  std::vector<Vec3> hero_posts;
  std::vector<Vec3> spawn_points;
};

// Puts the nexus in the roomiest place that has a long enough way in, and the rest along the ways
// to it. `sizes` are those of the bake. Spawn points are chosen too, unless some are given. A level
// that is too small is kFailedPrecondition.
absl::StatusOr<Layout> LayOutSiege(const nav::Terrain& terrain,
                                   std::span<const nav::AgentSize> sizes,
                                   std::span<const Vec3> spawn_points = {});

}  // namespace wits::arena
