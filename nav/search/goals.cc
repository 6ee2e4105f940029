#include "nav/search/goals.h"

#include <algorithm>
#include <tuple>

#include "nav/mesh/footprint.h"

namespace wits::nav {
namespace {

// A destination this far over or under its ground, in metres, still stands on it.
constexpr float kMostAbove = 2;
constexpr float kMostBelow = 1;
// Ground counts as beside a shape when it is no more than this further away than the nearest.
constexpr float kBesideSlack = 0.25F;
// The most steps of a search along an edge.
constexpr int kRefinements = 24;

bool StandsOn(const Mesh& mesh, Vec3 point, const Spot& ground) {
  const float rise = point.y - ground.at.y;
  return FlatDistance(point, ground.at) <= mesh.spec().margin && rise <= kMostAbove &&
         rise >= -kMostBelow;
}

// Finds the ground beside a shape, or around a point.
class Surroundings {
 public:
  Surroundings(const Mesh& mesh, const PathQuery& query)
      : mesh_(mesh),
        query_(query),
        shape_(query.shape.value_or(Shape()), query.to),
        bounds_(shape_.Bounds()) {}

  // `some` is reachable ground, so none that is further away matters.
  bool Find(const Spot& some, PolygonTest reachable, std::vector<Goal>& goals) const {
    goals = {{some.polygon, some.at, some.at}};
    CollectWalls(bounds_.Grown(DistanceTo(some.at) + kBesideSlack), reachable, goals);
    float least = kInfinity;
    for (const Goal& goal : goals) {
      if (MayBeWithin(goal, least)) least = std::min(least, DistanceTo(Nearest(goal)));
    }
    const float enough = std::max(query_.within, mesh_.spec().margin);
    const bool complete = least <= enough;
    // Where it can, the end keeps to `within` even if being beside the shape would do.
    const float bound = least <= query_.within ? query_.within : complete ? enough : kInfinity;
    const float limit = std::min(least + kBesideSlack, bound);
    std::erase_if(goals, [&](const Goal& goal) {
      return !MayBeWithin(goal, limit) || DistanceTo(Nearest(goal)) > limit;
    });
    for (Goal& goal : goals) {
      const Vec3 nearest = Nearest(goal);
      goal = {goal.polygon, Furthest(nearest, goal.a, limit), Furthest(nearest, goal.b, limit)};
    }
    return complete;
  }

  void AppendAllWithin(float limit, PolygonTest allowed, std::vector<Goal>& goals) const {
    ForEachPolygonIn(bounds_.Grown(limit), allowed, [&](PolygonRef ref) {
      const auto nearest_to = [&](Vec3 point) {
        return mesh_.OnGround(ref, NearestInPolygon(mesh_.edges(ref), point));
      };
      Vec3 best = nearest_to(query_.to);
      for (const Edge& edge : query_.shape ? mesh_.edges(ref) : std::span<const Edge>()) {
        const Goal whole = {ref, edge.a, edge.b};
        const bool last = edge.wall() || !allowed(edge.across);
        if ((!last && DistanceTo(best) <= limit) || !MayBeWithin(whole, limit)) continue;
        const Vec3 near = Nearest(whole);
        if (DistanceTo(near) > limit) continue;
        best = near;
        if (last)
          goals.push_back({ref, Furthest(near, edge.a, limit), Furthest(near, edge.b, limit)});
      }
      if (DistanceTo(best) > limit) return;
      const Vec3 at = Furthest(best, nearest_to(query_.from), limit);
      goals.push_back({ref, at, at});
    });
  }

 private:
  float DistanceTo(Vec3 point) const {
    if (mesh_.open_plane()) point.y = query_.to.y;
    return shape_.DistanceTo(point);
  }

  bool MayBeWithin(const Goal& goal, float distance) const {
    return Rect::Spanning(goal.a, goal.b).Grown(distance + Tolerance(goal.a)).Overlaps(bounds_);
  }

  void ForEachPolygonIn(const Rect& rect, PolygonTest test,
                        absl::FunctionRef<void(PolygonRef)> visit) const {
    mesh_.layout().ForEachTileIn(rect, [&](int tile) {
      for (int32_t index = 0; index < std::ssize(mesh_.tile(tile).polygons()); ++index) {
        const PolygonRef ref = {tile, index};
        if (mesh_.polygon(ref).bounds.Overlaps(rect) && test(ref)) visit(ref);
      }
    });
  }

  void CollectWalls(const Rect& rect, PolygonTest reachable, std::vector<Goal>& goals) const {
    ForEachPolygonIn(rect, reachable, [&](PolygonRef ref) {
      for (const Edge& edge : mesh_.edges(ref)) {
        if (Rect::Spanning(edge.a, edge.b).Overlaps(rect) &&
            (edge.wall() || !reachable(edge.across))) {
          goals.push_back({ref, edge.a, edge.b});
        }
      }
    });
  }

  // Along a line, the distance to a convex shape falls and then rises.
  Vec3 Nearest(const Goal& goal) const {
    Vec3 a = goal.a;
    Vec3 b = goal.b;
    for (int i = 0; i < kRefinements && FlatDistance(a, b) > Tolerance(a); ++i) {
      const Vec3 near_a = Between(a, b, 0.4);
      const Vec3 near_b = Between(a, b, 0.6);
      if (DistanceTo(near_a) <= DistanceTo(near_b)) {
        b = near_b;
      } else {
        a = near_a;
      }
    }
    return DistanceTo(a) <= DistanceTo(b) ? a : b;
  }

  // The last point from `near` towards `far` that is within `limit` of the shape.
  Vec3 Furthest(Vec3 near, Vec3 far, float limit) const {
    if (DistanceTo(far) <= limit) return far;
    for (int i = 0; i < kRefinements && FlatDistance(near, far) > Tolerance(near); ++i) {
      const Vec3 middle = Between(near, far, 0.5);
      (DistanceTo(middle) <= limit ? near : far) = middle;
    }
    return near;
  }

  const Mesh& mesh_;
  const PathQuery& query_;
  ShapeFrame shape_;
  Rect bounds_;
};

}  // namespace

bool FindGoals(const Mesh& mesh, const PathQuery& query, PolygonTest reachable,
               std::vector<Goal>& goals) {
  goals.clear();
  std::optional<Spot> end = Locate(mesh, query.to);
  const bool own_ground = end && reachable(end->polygon);
  if (!own_ground) end = Nearest(mesh, query.to, kInfinity, reachable);
  if (!end) return false;
  bool complete = own_ground && StandsOn(mesh, query.to, *end);
  // A shape that does not block walking has ground in its middle.
  if (query.shape && !(complete && SameFromAbove(end->at, query.to))) {
    return Surroundings(mesh, query).Find(*end, reachable, goals);
  }
  complete = complete || Distance(end->at, query.to) <= query.within;
  if (!complete && query.within > 0) {
    if (const auto near = Nearest(mesh, query.to, query.within, reachable, Nearness::kStraight)) {
      end = near;
      complete = true;
    }
  }
  goals.push_back({end->polygon, end->at, end->at});
  return complete;
}

void FindEveryGoal(const Mesh& mesh, const PathQuery& query, PolygonTest allowed,
                   std::vector<Goal>& goals) {
  goals.clear();
  const auto add = [&](const std::optional<Spot>& end) {
    if (end && allowed(end->polygon) && StandsOn(mesh, query.to, *end)) {
      goals.push_back({end->polygon, end->at, end->at});
    }
  };
  if (!query.shape) {
    const std::optional<Spot> end = Locate(mesh, query.to);
    add(end);
    if (end && !mesh.cover(end->polygon).empty()) add(NearestUncovered(mesh, query.to));
  }
  const float limit = std::max(query.shape ? mesh.spec().margin : 0, query.within);
  if (limit > 0)
    Surroundings(mesh, query).AppendAllWithin(std::min(limit, 4 * kMaxCoordinate), allowed, goals);
}

}  // namespace wits::nav
