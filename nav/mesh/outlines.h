// The convex polygons of one tile, before they are joined to their neighbours. This is what a bake
// makes and stores, and what obstacles and area volumes cut.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "absl/container/inlined_vector.h"
#include "base/vec3.h"
#include "nav/shape.h"

namespace wits::nav {

// Every edge names the line that it lies on. Two edges are joined where they share a line and run
// in opposite directions, so that joining never has to guess from rounded coordinates. The first
// four lines are the tile's borders; line ^ 1 is the same border as the next tile knows it.
enum Line : int32_t { kWallLine = -1, kMinXLine, kMaxXLine, kMinZLine, kMaxZLine, kFirstInnerLine };

struct Corner {
  Vec3 at;
  int32_t line = kWallLine;  // Of the edge from here to the next corner.
};

struct Triangle {
  Vec3 a;
  Vec3 b;
  Vec3 c;
};

struct Outline {
  int32_t first_corner = 0;
  int32_t corner_count = 0;
  int32_t first_triangle = 0;
  int32_t triangle_count = 0;  // 0 for level ground, which is at the height of its corners.
  int32_t area = 0;
};

// The obstacles that keep an agent off a polygon, in rising order.
using Cover = absl::InlinedVector<ObstacleId, 2>;

struct Outlines {
  std::span<const Corner> CornersOf(const Outline& outline) const {
    return std::span(corners).subspan(outline.first_corner, outline.corner_count);
  }

  // The height of a polygon's ground under a point.
  float Height(const Outline& outline, Vec3 point) const;

  // Appends a polygon with the area and surface of `like`. Its inside is left of each edge.
  void Add(std::span<const Corner> ring, Outline like = {});

  std::vector<Outline> polygons;
  std::vector<Corner> corners;
  std::vector<Triangle> surface;  // The shape of the ground that is not level.
  std::vector<Cover> covers;      // By polygon in an Overlay, and otherwise empty.
  int32_t next_line = kFirstInnerLine;
};

}  // namespace wits::nav
