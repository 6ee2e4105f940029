#include "nav/sight/obstacle_tree.h"

#include <algorithm>
#include <cmath>

namespace wits::nav {

struct ObstacleTree::Line {
  bool Touches(const Rect& rect) const {
    if (!rect.Overlaps(bounds)) return false;
    const Offset way(from, to);
    const Offset low(from, {rect.min_x, 0, rect.min_z});
    const Offset high(from, {rect.max_x, 0, rect.max_z});
    return std::abs(way.Cross(low) + way.Cross(high)) <=
           std::abs(way.x) * (high.z - low.z) + std::abs(way.z) * (high.x - low.x);
  }

  Vec3 from;
  Vec3 to;
  Rect bounds;
  std::optional<ObstacleId> ignored;
  std::optional<ObstacleId> also_ignored;
};

void ObstacleTree::Add(ObstacleId id, const Obstacle& obstacle) {
  const ShapeFrame shape(obstacle.shape, obstacle.position);
  entries_.push_back({id, shape, shape.Bounds().Grown(Tolerance(obstacle.position))});
}

void ObstacleTree::Arrange(size_t first, size_t end) {
  if (first == end) return;
  const std::span<Entry> family = std::span(entries_).subspan(first, end - first);
  Rect bounds;
  for (const Entry& entry : family) {
    bounds.Add({entry.bounds.min_x, 0, entry.bounds.min_z});
    bounds.Add({entry.bounds.max_x, 0, entry.bounds.max_z});
  }
  const bool wide = bounds.max_x - bounds.min_x > bounds.max_z - bounds.min_z;
  const size_t middle = (first + end) / 2;
  std::ranges::nth_element(
      family, family.begin() + static_cast<ptrdiff_t>(middle - first), {},
      [&](const Entry& entry) { return wide ? entry.bounds.min_x : entry.bounds.min_z; });
  entries_[middle].family_bounds = bounds;
  Arrange(first, middle);
  Arrange(middle + 1, end);
}

bool ObstacleTree::Hides(Vec3 from, Vec3 to, std::optional<ObstacleId> ignored,
                         std::optional<ObstacleId> also_ignored) const {
  const Line line = {from, to, Rect::Spanning(from, to), ignored, also_ignored};
  return Hides(line, 0, entries_.size());
}

bool ObstacleTree::Hides(const Line& line, size_t first, size_t end) const {
  if (first == end) return false;
  const size_t middle = (first + end) / 2;
  const Entry& entry = entries_[middle];
  if (!line.Touches(entry.family_bounds)) return false;
  if (entry.id != line.ignored && entry.id != line.also_ignored && line.Touches(entry.bounds) &&
      entry.shape.Hides(line.from, line.to)) {
    return true;
  }
  return Hides(line, first, middle) || Hides(line, middle + 1, end);
}

}  // namespace wits::nav
