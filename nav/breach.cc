#include "nav/breach.h"

#include <limits>
#include <span>
#include <vector>

#include "nav/mesh/footprint.h"
#include "nav/mesh/locate.h"
#include "nav/mesh/overlay.h"
#include "nav/search/field.h"
#include "nav/search/front.h"
#include "nav/search/goals.h"
#include "nav/search/passage.h"
#include "nav/search/router.h"
#include "nav/search/tolls.h"

namespace wits::nav {
namespace {

// An obstacle this near to a destination, in metres, stands at it.
constexpr float kAtDestination = 0.05F;

bool IsGoalsOwn(const Obstacle& obstacle, const PathQuery& query, bool open_plane) {
  const Vec3 offset = obstacle.position - query.to;
  const Vec3 gap = open_plane ? Flat(offset) : offset;
  return Dot(gap, gap) <= kAtDestination * kAtDestination &&
         (!query.shape || query.shape->size == obstacle.shape.size);
}

// The lower id wins a tie.
std::optional<ObstacleId> NearestOf(const Overlay& overlay, std::span<const int32_t> indices,
                                    Vec3 from) {
  std::optional<ObstacleId> nearest;
  float least = kInfinity;
  for (const int32_t index : indices) {
    const auto& [id, obstacle] = overlay.obstacles()[index];
    if (overlay.mesh().open_plane()) from.y = obstacle.position.y;
    const float distance = ShapeFrame(obstacle.shape, obstacle.position).DistanceTo(from);
    if (distance < least || (distance == least && id < nearest)) {
      least = distance;
      nearest = id;
    }
  }
  return nearest;
}

class Breacher {
 public:
  Breach Run(const Ground& ground, PathQuery query, BreachRule rule,
             absl::FunctionRef<float(ObstacleId)> price) {
    query.spread = 0;
    query.max_work = 0;
    const Overlay* overlay = ground.overlay(query.mesh);
    if (overlay == nullptr) {
      ground.FindPath(query, path_);
      return {.reachable = path_.status == PathStatus::kComplete, .work = path_.work};
    }
    const Mesh& mesh = overlay->mesh();
    const Rules rules(mesh, query);
    const std::optional<Spot> start = Start(ground, query, rules);
    if (!start || !InBounds(query.to) || (query.shape && !IsSound(*query.shape))) return {};

    const auto is_own = [&](const Obstacle& obstacle) {
      return IsGoalsOwn(obstacle, query, mesh.open_plane());
    };
    for (const Overlay::Entry& entry : overlay->obstacles()) {
      if (!query.shape && is_own(entry.obstacle)) query.shape = entry.obstacle.shape;
    }
    const auto price_at = [&](int32_t index) {
      const Overlay::Entry& entry = overlay->obstacles()[index];
      return is_own(entry.obstacle) ? kBarred : price(entry.id);
    };
    Passage passage(*overlay, rules, price_at, prices_);
    FindEveryGoal(
        mesh, query, [&](PolygonRef ref) { return passage.Allows(overlay->RegionOf(ref)); },
        goals_);

    Breach breach;
    if (rule == BreachRule::kCheapest) {
      breach = Cheapest(passage, rules, *start);
    } else {
      breach.reachable = front_.Find(passage, start->polygon, goals_);
      breach.blocker = NearestOf(*overlay, front_.obstacles(), query.from);
    }
    breach.work += passage.work() + kWorkAGoal * std::ssize(goals_);
    return breach;
  }

 private:
  // Where a path would start, as a spot of the overlay.
  static std::optional<Spot> Start(const Ground& ground, const PathQuery& query,
                                   const Rules& rules) {
    const std::optional<Spot> carved = FindStart(Rules(ground.mesh(query.mesh), query), query.from);
    if (!carved) return std::nullopt;
    const auto open = [&](PolygonRef ref) {
      return rules.mesh().cover(ref).empty() && rules.Allows(ref);
    };
    return Nearest(rules.mesh(), carved->at, kStandingReach, open, Nearness::kStraight);
  }

  Breach Cheapest(Passage& passage, const Rules& rules, const Spot& start) {
    if (!tolls_.Begin(passage, start.polygon, goals_)) return {};
    field_.Build(rules, goals_, {&start, 1}, std::numeric_limits<int64_t>::max(), &tolls_);
    Breach breach = {.reachable = field_.Reaches(start), .work = field_.work()};
    if (!breach.reachable) return breach;
    field_.Trace(start, steps_);
    const Overlay& overlay = passage.overlay();
    for (const Step& step : steps_) {
      // Obstacles that a route enters at once all have a face there.
      breach.blocker =
          NearestOf(overlay, overlay.region(overlay.RegionOf(step.polygon)).cover, start.at);
      if (breach.blocker) break;
    }
    return breach;
  }

  Path path_;
  ScratchTable prices_;
  std::vector<Goal> goals_;
  Front front_;
  Tolls tolls_;
  Field field_;
  std::vector<Step> steps_;
};

}  // namespace

Breach FindBreach(const Ground& ground, const PathQuery& query, BreachRule rule,
                  absl::FunctionRef<float(ObstacleId)> price) {
  thread_local Breacher breacher;
  return breacher.Run(ground, query, rule, price);
}

}  // namespace wits::nav
