// Where a siege's buildings stand, found on any level.
#pragma once

#include <memory>
#include <span>
#include <vector>

#include "absl/status/statusor.h"
#include "base/vec3.h"
#include "nav/terrain.h"

namespace wits::arena {

// A narrow place, where one wall closes a road.
struct Gate {
  Vec3 middle;
  Vec3 outward;  // Along the road, away from the nexus.
  float width = 0;
};

// An agent of every size can walk to the nexus from each spawn point, with every tower standing.
struct Layout {
  Vec3 nexus;
  std::vector<Vec3> towers;  // The tank tower first. A cramped level has fewer.
  std::vector<Vec3> hero_posts;
  std::vector<Vec3> spawn_points;
  std::vector<Gate> gates;  // At most one for each road.
};

// Puts the nexus in the roomiest place that has a long enough way in, and the rest along the ways
// to it. `sizes` are those of the bake. Spawn points are chosen too, unless some are given. A level
// that is too small is kFailedPrecondition.
absl::StatusOr<Layout> LayOutSiege(const std::shared_ptr<const nav::Terrain>& terrain,
                                   std::span<const nav::AgentSize> sizes,
                                   std::span<const Vec3> spawn_points = {});

}  // namespace wits::arena
