#include "nav/breach.h"

#include <algorithm>
#include <iterator>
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

// Where a path would start, as a spot of the overlay that `rules` are for.
std::optional<Spot> StartOnOverlay(const Rules& carved, const Rules& rules, Vec3 from) {
  const std::optional<Spot> start = FindStart(carved, from);
  if (!start) return std::nullopt;
  const auto open = [&](PolygonRef ref) {
    return rules.mesh().cover(ref).empty() && rules.Allows(ref);
  };
  return Nearest(rules.mesh(), start->at, kStandingReach, open, Nearness::kStraight);
}

class Breacher {
 public:
  void Run(const Ground& ground, PathQuery query, std::span<const Vec3> froms, BreachRule rule,
           absl::FunctionRef<float(ObstacleId)> price, std::span<Breach> breaches) {
    query.spread = 0;
    query.max_work = 0;
    std::ranges::fill(breaches, Breach());
    if (!InBounds(query.to) || (query.shape && !IsSound(*query.shape))) return;
    const Overlay* overlay = ground.overlay(query.mesh);
    if (overlay == nullptr) {
      for (size_t i = 0; i < froms.size(); ++i) {
        query.from = froms[i];
        ground.FindPath(query, path_);
        breaches[i] = {.reachable = path_.status == PathStatus::kComplete, .work = path_.work};
      }
      return;
    }

    const Mesh& mesh = overlay->mesh();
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
    const Rules carved(ground.mesh(query.mesh), query);
    const Rules rules(mesh, query);
    for (size_t i = 0; i < froms.size(); ++i) {
      if (const std::optional<Spot> start = StartOnOverlay(carved, rules, froms[i])) {
        waiting_.push_back({froms[i], *start, &breaches[i]});
      }
    }

    while (!waiting_.empty()) {
      TakeParty(*overlay);
      Passage passage(*overlay, rules, price_at, prices_);
      query.from = party_.front().from;
      const auto allowed = [&](PolygonRef ref) { return passage.Allows(overlay->RegionOf(ref)); };
      FindEveryGoal(mesh, query, allowed, goals_);
      if (rule == BreachRule::kCheapest) {
        ServeCheapest(passage, rules);
      } else {
        ServeNearest(passage);
      }
      party_.front().breach->work += passage.work() + kWorkAGoal * std::ssize(goals_);
    }
  }

 private:
  struct Asker {
    Vec3 from;
    Spot start;
    Breach* breach = nullptr;
  };

  // Moves the first who waits, and all who start in its region, to the party.
  void TakeParty(const Overlay& overlay) {
    const int32_t region = overlay.RegionOf(waiting_.front().start.polygon);
    const auto joins = [&](const Asker& asker) {
      return overlay.RegionOf(asker.start.polygon) == region;
    };
    party_.clear();
    std::ranges::copy_if(waiting_, std::back_inserter(party_), joins);
    std::erase_if(waiting_, joins);
  }

  void ServeNearest(Passage& passage) {
    const bool reachable = front_.Find(passage, party_.front().start.polygon, goals_);
    for (const Asker& asker : party_) {
      *asker.breach = {NearestOf(passage.overlay(), front_.obstacles(), asker.from), reachable};
    }
  }

  void ServeCheapest(Passage& passage, const Rules& rules) {
    const Overlay& overlay = passage.overlay();
    if (!tolls_.Begin(passage, party_.front().start.polygon, goals_)) return;
    if (const std::optional<int32_t> exit = tolls_.OnlyExit()) {
      for (const Asker& asker : party_) *asker.breach = {overlay.obstacles()[*exit].id, true};
      return;
    }
    starts_.clear();
    for (const Asker& asker : party_) starts_.push_back(asker.start);
    field_.Build(rules, goals_, starts_, std::numeric_limits<int64_t>::max(), &tolls_);
    for (const Asker& asker : party_) {
      if (field_.Reaches(asker.start)) *asker.breach = {FirstOnRoute(overlay, asker.start), true};
    }
    party_.front().breach->work = field_.work();
  }

  std::optional<ObstacleId> FirstOnRoute(const Overlay& overlay, const Spot& start) {
    field_.Trace(start, steps_);
    for (const Step& step : steps_) {
      const Region& region = overlay.region(overlay.RegionOf(step.polygon));
      // Obstacles that a route enters at once all have a face there.
      if (!region.cover.empty()) return NearestOf(overlay, region.cover, start.at);
    }
    return std::nullopt;
  }

  Path path_;
  ScratchTable prices_;
  std::vector<Asker> waiting_;
  std::vector<Asker> party_;
  std::vector<Spot> starts_;  // The party's.
  std::vector<Goal> goals_;
  Front front_;
  Tolls tolls_;
  Field field_;
  std::vector<Step> steps_;
};

}  // namespace

Breach FindBreach(const Ground& ground, const PathQuery& query, BreachRule rule,
                  absl::FunctionRef<float(ObstacleId)> price) {
  Breach breach;
  FindBreaches(ground, query, {&query.from, 1}, rule, price, {&breach, 1});
  return breach;
}

void FindBreaches(const Ground& ground, const PathQuery& query, std::span<const Vec3> froms,
                  BreachRule rule, absl::FunctionRef<float(ObstacleId)> price,
                  std::span<Breach> breaches) {
  thread_local Breacher breacher;
  breacher.Run(ground, query, froms, rule, price, breaches);
}

}  // namespace wits::nav
