#include "nav/mesh/walk.h"

#include <algorithm>
#include <cmath>

#include "nav/mesh/scratch_table.h"

namespace wits::nav {
namespace {

// Ground this near in height, in metres, at one place is one floor.
constexpr float kSameFloor = 0.5F;

// Visits polygons once each, the last added first.
class Frontier {
 public:
  // This thread's, which holds only `first`.
  static Frontier& From(const Mesh& mesh, PolygonRef first) {
    thread_local Frontier frontier;
    frontier.mesh_ = &mesh;
    frontier.seen_.Reset(mesh.polygon_count());
    frontier.pending_.clear();
    frontier.Add(first);
    return frontier;
  }

  bool Has(PolygonRef ref) const { return seen_.Get(mesh_->Number(ref)) != ScratchTable::kEmpty; }
  void Add(PolygonRef ref) {
    if (seen_.Claim(mesh_->Number(ref))) pending_.push_back(ref);
  }
  bool Next(PolygonRef& ref) {
    if (pending_.empty()) return false;
    ref = pending_.back();
    pending_.pop_back();
    return true;
  }

 private:
  const Mesh* mesh_ = nullptr;
  ScratchTable seen_;
  std::vector<PolygonRef> pending_;
};

struct Trail {
  PolygonRef last;  // Where the line ends, or else the polygon furthest along it.
  bool arrived = false;
};

// Follows every portal that the line touches. Polygons are convex, so any chain of such portals
// covers the line, and a corner or a wall that lies on it needs no special case.
template <typename Allowed>
Trail Follow(const Mesh& mesh, const Spot& from, Vec3 to, Allowed allowed) {
  const float tolerance = std::max(Tolerance(from.at), Tolerance(to));
  const Rect end = Rect::Around(to, tolerance);
  const Offset way(from.at, to);
  const double squared = way.Dot(way);
  const double slack = tolerance * std::sqrt(squared);
  Trail trail = {from.polygon};
  double furthest = -kInfinity;
  Frontier& frontier = Frontier::From(mesh, from.polygon);
  for (PolygonRef ref; frontier.Next(ref);) {
    const std::span<const Edge> edges = mesh.edges(ref);
    if (mesh.polygon(ref).bounds.Overlaps(end) &&
        FlatDistance(NearestInPolygon(edges, to), to) <= tolerance) {
      return {ref, true};
    }
    for (const Edge& edge : edges) {
      if (edge.wall()) continue;
      const Offset a(from.at, edge.a);
      const Offset b(from.at, edge.b);
      // A line leaves through an edge that has `a` on its right and `b` on its left.
      const double right = way.Cross(a);
      const double left = way.Cross(b);
      // From the corner of a wall, the way round that corner may be more than half a turn.
      const bool at_start = std::min(a.Dot(a), b.Dot(b)) <= tolerance * tolerance;
      if ((!at_start && (right > slack || left < -slack)) || frontier.Has(edge.across)) continue;

      const auto [near, far] = std::minmax({way.Dot(a), way.Dot(b)});
      if (far < -slack || near > squared + slack || !allowed(edge.across)) continue;
      frontier.Add(edge.across);
      if (right > slack || left < -slack) continue;
      const double share = left > right ? std::clamp(right / (right - left), 0.0, 1.0) : 0.5;
      if (const double along = way.Dot(a) + (way.Dot(b) - way.Dot(a)) * share; along > furthest) {
        furthest = along;
        trail.last = edge.across;
      }
    }
  }
  return trail;
}

// Moves to the point of each polygon that is nearest to `to`, and on through any portal there.
Spot Descend(const Mesh& mesh, PolygonRef first, Vec3 to) {
  Spot best;
  float least = kInfinity;
  Frontier& frontier = Frontier::From(mesh, first);
  for (PolygonRef ref; frontier.Next(ref);) {
    const Vec3 at = NearestInPolygon(mesh.edges(ref), to);
    if (const float squared = FlatDistanceSquared(at, to); squared < least) {
      least = squared;
      best = {ref, at};
    }
    if (least == 0) break;
    for (const Edge& edge : mesh.edges(ref)) {
      if (!edge.wall() && Touches(edge.a, edge.b, at)) {
        frontier.Add(edge.across);
      }
    }
  }
  return {best.polygon, mesh.OnGround(best.polygon, best.at)};
}

}  // namespace

bool IsStraightWalk(const Mesh& mesh, const Spot& from, const Spot& to, PolygonTest allowed) {
  if (from.polygon == to.polygon) return true;
  const Trail trail = Follow(mesh, from, to.at, allowed);
  // At a step, one place is on the edge of two floors.
  return trail.arrived && std::abs(mesh.OnGround(trail.last, to.at).y - to.at.y) <=
                              std::max(kSameFloor, mesh.spec().max_climb);
}

Spot SlideTowards(const Mesh& mesh, const Spot& from, Vec3 to) {
  if (Contains(mesh.edges(from.polygon), to))
    return {from.polygon, mesh.OnGround(from.polygon, to)};
  return Descend(mesh, Follow(mesh, from, to, [](PolygonRef) { return true; }).last, to);
}

void AppendWallsNear(const Mesh& mesh, const Spot& from, float radius, std::vector<Wall>& walls) {
  const Rect near = Rect::Around(from.at, radius);
  Frontier& frontier = Frontier::From(mesh, from.polygon);
  for (PolygonRef ref; frontier.Next(ref);) {
    for (const Edge& edge : mesh.edges(ref)) {
      if (!Rect::Spanning(edge.a, edge.b).Overlaps(near) ||
          !SegmentWithin(edge.a, edge.b, from.at, radius))
        continue;
      if (!edge.wall()) {
        frontier.Add(edge.across);
      } else if (mesh.open_plane()) {
        walls.push_back({Raised(edge.a, from.at.y), Raised(edge.b, from.at.y)});
      } else {
        walls.push_back({edge.a, edge.b});
      }
    }
  }
}

}  // namespace wits::nav
