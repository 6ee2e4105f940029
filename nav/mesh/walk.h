// Moves over the ground without a search.
#pragma once

#include <vector>

#include "nav/mesh/locate.h"
#include "nav/mesh/mesh.h"
#include "nav/navigator.h"

namespace wits::nav {

// Whether the straight line between two spots stays on polygons that pass `allowed`. It may run
// along a wall or through a corner, as shortest paths do.
bool IsStraightWalk(const Mesh& mesh, const Spot& from, const Spot& to, PolygonTest allowed);

// Goes straight towards `to`, whose height is ignored, and then along walls while that gets nearer.
Spot SlideTowards(const Mesh& mesh, const Spot& from, Vec3 to);

// Appends the walls within `radius` that can be reached without leaving that circle.
void AppendWallsNear(const Mesh& mesh, const Spot& from, float radius, std::vector<Wall>& walls);

}  // namespace wits::nav
