// A level from the triangles that an engine holds in memory, such as its collision meshes.
#pragma once

#include <cstdint>
#include <span>
#include <string_view>

#include "absl/status/statusor.h"
#include "base/axes.h"
#include "nav/level.h"

namespace wits::nav {

struct EngineTriangles {
  std::span<const float> vertices;  // x, y and z of each, in the engine's axes and unit.
  // Three for each triangle, from 0. Empty means that the vertices come three to a triangle.
  std::span<const uint32_t> indices;
  std::span<const uint32_t> areas;  // One for each triangle, or empty for all 0.
  bool is_navmesh = false;          // As in Level.
};

// A triangle is open on the side of (b - a) x (c - a), worked out in the engine's own coordinates:
// anticlockwise in right-handed axes, and clockwise in left-handed ones. `name` appears in errors.
absl::StatusOr<Level> LevelFromTriangles(std::string_view name, const EngineTriangles& triangles,
                                         const Axes& axes = {}, const LevelLimits& limits = {});

}  // namespace wits::nav
