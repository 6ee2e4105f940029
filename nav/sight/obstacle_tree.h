// The obstacles that block sight, in a tree of bounding rectangles.
#pragma once

#include <optional>
#include <vector>

#include "nav/mesh/footprint.h"
#include "nav/shape.h"

namespace wits::nav {

class ObstacleTree {
 public:
  void Clear() { entries_.clear(); }
  void Add(ObstacleId id, const Obstacle& obstacle);
  // Comes between Add and Hides.
  void Arrange() { Arrange(0, entries_.size()); }

  bool Hides(Vec3 from, Vec3 to, std::optional<ObstacleId> ignored,
             std::optional<ObstacleId> also_ignored) const;

 private:
  // The middle entry of a range is the parent of the ranges on either side of it.
  struct Entry {
    ObstacleId id = 0;
    ShapeFrame shape;
    Rect bounds;
    Rect family_bounds;
  };
  struct Line;

  void Arrange(size_t first, size_t end);
  bool Hides(const Line& line, size_t first, size_t end) const;

  std::vector<Entry> entries_;
};

}  // namespace wits::nav
