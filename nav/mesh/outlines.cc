#include "nav/mesh/outlines.h"

#include <algorithm>

#include "nav/mesh/geometry.h"

namespace wits::nav {

float Outlines::Height(const Outline& outline, Vec3 point) const {
  float height = corners[outline.first_corner].at.y;
  // Rounding can put a point just outside every triangle, so take the one it is deepest in.
  double deepest = -kInfinity;
  for (const Triangle& triangle :
       std::span(surface).subspan(outline.first_triangle, outline.triangle_count)) {
    const double whole = Side(triangle.a, triangle.b, triangle.c);
    if (whole == 0) continue;
    const double a = Side(triangle.b, triangle.c, point) / whole;
    const double b = Side(triangle.c, triangle.a, point) / whole;
    const double c = 1 - a - b;
    const double depth = std::min({a, b, c});
    if (depth <= deepest) continue;
    deepest = depth;
    const auto [low, high] = std::minmax({triangle.a.y, triangle.b.y, triangle.c.y});
    height = static_cast<float>(
        std::clamp<double>(a * triangle.a.y + b * triangle.b.y + c * triangle.c.y, low, high));
    if (depth >= 0) break;
  }
  return height;
}

void Outlines::Add(std::span<const Corner> ring, Outline like) {
  like.first_corner = static_cast<int32_t>(corners.size());
  like.corner_count = static_cast<int32_t>(ring.size());
  polygons.push_back(like);
  corners.insert(corners.end(), ring.begin(), ring.end());
}

}  // namespace wits::nav
