// How the plane is divided into tiles: by lines across X and across Z, not always evenly spaced.
#pragma once

#include <algorithm>
#include <vector>

#include "nav/mesh/geometry.h"
#include "nav/mesh/outlines.h"

namespace wits::nav {

// Which of `count` equal parts of [low, high] holds `value`, or else is nearest to it.
inline int PartOf(float value, float low, float high, int count) {
  const float part = (value - low) / (high - low) * static_cast<float>(count);
  return part > 0 ? static_cast<int>(std::min(part, static_cast<float>(count - 1))) : 0;
}

struct Layout {
  int columns() const { return static_cast<int>(xs.size()) - 1; }
  int rows() const { return static_cast<int>(zs.size()) - 1; }
  int tile_count() const { return columns() * rows(); }

  Rect Bounds() const { return {xs.front(), zs.front(), xs.back(), zs.back()}; }
  Rect Bounds(int tile) const {
    const int column = tile % columns();
    const int row = tile / columns();
    return {xs[column], zs[row], xs[column + 1], zs[row + 1]};
  }

  // The tile that holds a point, or else the nearest.
  int TileAt(Vec3 point) const { return Between(zs, point.z) * columns() + Between(xs, point.x); }

  // The tile across one of the four borders, or -1.
  int Neighbour(int tile, int border) const {
    const int column = tile % columns() + (border == kMaxXLine) - (border == kMinXLine);
    const int row = tile / columns() + (border == kMaxZLine) - (border == kMinZLine);
    const bool exists = column >= 0 && column < columns() && row >= 0 && row < rows();
    return exists ? row * columns() + column : -1;
  }

  template <typename Visit>
  void ForEachTileIn(const Rect& rect, Visit&& visit) const {
    if (!rect.Overlaps(Bounds())) return;
    const int first_column = Between(xs, rect.min_x);
    const int last_column = Between(xs, rect.max_x);
    const int last_row = Between(zs, rect.max_z);
    for (int row = Between(zs, rect.min_z); row <= last_row; ++row) {
      for (int column = first_column; column <= last_column; ++column) {
        visit(row * columns() + column);
      }
    }
  }

  friend bool operator==(const Layout&, const Layout&) = default;

  // Rising, and at least two of each.
  std::vector<float> xs;
  std::vector<float> zs;

 private:
  static int Between(const std::vector<float>& lines, float value) {
    const int count = static_cast<int>(lines.size()) - 1;
    int index = PartOf(value, lines.front(), lines.back(), count);
    while (index > 0 && value < lines[index]) --index;
    while (index + 1 < count && value >= lines[index + 1]) ++index;
    return index;
  }
};

}  // namespace wits::nav
