// A level as its makers exported it, converted to our axes and not yet baked.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "absl/status/statusor.h"
#include "base/axes.h"
#include "base/vec3.h"

namespace wits::nav {

struct LevelLimits {
  int64_t max_triangles = 10'000'000;
  int64_t max_grid_side = 4096;
};

struct Level {
  std::string name;  // For messages.
  std::string hash;  // Of all that affects a bake.
  std::vector<Vec3> vertices;
  std::vector<int32_t> triangles;  // Three indices each, anticlockwise seen from the open side.
};

// Reads a level file; `name` tells its format and appears in errors. A grid is a Moving AI map
// (.map) or rows of "." and "#" (.grid, .txt): column c, row r covers x from c to c + 1 and z from
// r to r + 1 at y = 0, and a wall is 3 m high.
absl::StatusOr<Level> ParseLevel(std::string_view name, std::string_view contents,
                                 const Axes& axes = {}, const LevelLimits& limits = {});

}  // namespace wits::nav
