// A level as its makers exported it, converted to our axes and not yet baked.
#pragma once

#include <cstdint>
#include <span>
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

// Ground is of an area, 0 by default, and a query gives each area a cost.
inline constexpr int kAreaCount = 63;
// In place of an area: the triangle is solid, but nobody stands on it.
inline constexpr uint8_t kNotGround = 255;
inline constexpr int kLinkKindCount = 32;

// A way between two points that is not a walk: a jump, a blink, a ladder or a door.
struct Link {
  Vec3 from;
  Vec3 to;
  bool two_way = true;
  uint8_t kind = 0;  // Below kLinkKindCount.
  float cost = 0;    // As metres of walking; 0 is the link's own length.
};

// Square cells of 1 m, each floor or wall.
struct Grid {
  int columns = 0;
  int rows = 0;
  std::vector<bool> floor;  // Row by row.
};

struct Level {
  std::string name;  // For messages.
  std::string hash;  // Of all that affects a bake.
  std::vector<Vec3> vertices;
  std::vector<int32_t> triangles;  // Three indices each, anticlockwise seen from the open side.
  std::vector<uint8_t> areas;      // One for each triangle, or empty for all 0.
  std::vector<Link> links;
  // The triangles are a finished navigation mesh: all are ground, whichever way they are wound,
  // and they already keep clear of walls.
  bool is_navmesh = false;
  // If it has cells, the ground is made from them, and the triangles only block sight.
  Grid grid;
};

// Checks a level that was filled in by hand or by a reader, and sets its hash.
absl::Status FinishLevel(Level& level, const LevelLimits& limits = {});

// The parts of FinishLevel.
absl::Status CheckLevel(const Level& level);
absl::Status CheckLinks(std::span<const Link> links);
std::string HashLevel(const Level& level);

// Appends a face of three or more corners, convex or not, as triangles wound like the face. The
// corners must index `level.vertices`.
void AddFace(std::span<const int32_t> corners, Level& level);

// Reads a level file; `name` tells its format and appears in errors. A grid is a Moving AI map
// (.map) or rows of "." and "#" (.grid, .txt): column c, row r covers x from c to c + 1 and z from
// r to r + 1 at y = 0, and a wall is 3 m high.
absl::StatusOr<Level> ParseLevel(std::string_view name, std::string_view contents,
                                 const Axes& axes = {}, const LevelLimits& limits = {});

}  // namespace wits::nav
