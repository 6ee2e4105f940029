// Turns a query's destination into places on the ground where a path may end.
#pragma once

#include <cstdint>
#include <vector>

#include "nav/mesh/locate.h"
#include "nav/mesh/mesh.h"
#include "nav/path.h"

namespace wits::nav {

// Finding a goal takes about as long as searching this many polygons.
inline constexpr int64_t kWorkAGoal = 4;

// A stretch of ground inside one polygon, often only a point. Anywhere on it will do.
struct Goal {
  PolygonRef polygon;
  Vec3 a;
  Vec3 b;
};

// Replaces `goals` with the `reachable` ground that is nearest to the destination. Returns whether
// a path that ends there is complete.
bool FindGoals(const Mesh& mesh, const PathQuery& query, PolygonTest reachable,
               std::vector<Goal>& goals);

// Replaces `goals` with places on each `allowed` polygon of an Overlay where a path would be
// complete, on the side that faces `query.from`.
void FindEveryGoal(const Mesh& mesh, const PathQuery& query, PolygonTest allowed,
                   std::vector<Goal>& goals);

}  // namespace wits::nav
