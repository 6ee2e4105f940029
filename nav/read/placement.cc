#include "nav/read/placement.h"

#include <algorithm>
#include <span>

#include "nav/read/readers.h"

namespace wits::nav {

Vec3 Placement::operator()(Vec3 point) const {
  const auto along = [&](const std::array<double, 4>& row) {
    // Far out of bounds, where the level is refused, but still a float.
    constexpr double kFar = 1e30;
    const double value = row[0] * point.x + row[1] * point.y + row[2] * point.z + row[3];
    return static_cast<float>(std::clamp(value, -kFar, kFar));
  };
  return {along(rows[0]), along(rows[1]), along(rows[2])};
}

Placement Placement::operator*(const Placement& inner) const {
  Placement product;
  for (size_t r = 0; r < 3; ++r) {
    for (size_t c = 0; c < 4; ++c) {
      product.rows[r][c] = rows[r][0] * inner.rows[0][c] + rows[r][1] * inner.rows[1][c] +
                           rows[r][2] * inner.rows[2][c] + (c == 3 ? rows[r][3] : 0);
    }
  }
  return product;
}

bool Placement::mirrored() const {
  const auto& [a, b, c] = rows;
  return a[0] * (b[1] * c[2] - b[2] * c[1]) - a[1] * (b[0] * c[2] - b[2] * c[0]) +
             a[2] * (b[0] * c[1] - b[1] * c[0]) <
         0;
}

Placement FromFixedAxes(const Axes& axes) {
  const AxisSystem system = axes.system();
  if (system == AxisSystem::kTopDown || system == AxisSystem::kSide) return {};
  const double scale = double{Axes(system, 0).units_per_metre()} / axes.units_per_metre();
  // Unity's exporters negate X where we negate Z, which comes to half a turn. Those of Unreal and
  // Blender convert as we do.
  const double flat = system == AxisSystem::kUnity ? -scale : scale;
  return {{{{flat, 0, 0, 0}, {0, scale, 0, 0}, {0, 0, flat, 0}}}};
}

void AppendPlaced(const Level& mesh, const Placement& placement, Level& level) {
  const auto first = static_cast<int32_t>(level.vertices.size());
  for (const Vec3 vertex : mesh.vertices) level.vertices.push_back(placement(vertex));
  for (const int32_t index : mesh.triangles) level.triangles.push_back(first + index);
  if (placement.mirrored()) ReverseWinding(std::span(level.triangles).last(mesh.triangles.size()));
}

}  // namespace wits::nav
