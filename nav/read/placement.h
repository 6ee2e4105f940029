// Puts the meshes of a scene where they belong in a level.
#pragma once

#include <array>

#include "base/axes.h"
#include "base/vec3.h"
#include "nav/level.h"

namespace wits::nav {

// An affine map. Each row is the weights of x, y and z, and then an offset.
struct Placement {
  Vec3 operator()(Vec3 point) const;
  // Applies `inner` first.
  Placement operator*(const Placement& inner) const;
  bool mirrored() const;

  std::array<std::array<double, 4>, 3> rows = {{{1, 0, 0, 0}, {0, 1, 0, 0}, {0, 0, 1, 0}}};
};

// From a format that is right-handed, Y up and in metres whoever wrote it, to our axes. It undoes
// what the exporters of the engine with `axes` do, so the level lines up with that engine's points.
Placement FromFixedAxes(const Axes& axes);

// Appends the triangles of `mesh`, with their open sides kept.
void AppendPlaced(const Level& mesh, const Placement& placement, Level& level);

}  // namespace wits::nav
