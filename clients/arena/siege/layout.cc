#include "clients/arena/siege/layout.h"

#include <algorithm>
#include <limits>
#include <optional>
#include <tuple>
#include <utility>

#include "absl/strings/str_format.h"
#include "base/angle.h"
#include "clients/arena/body.h"
#include "clients/arena/siege/routes.h"

namespace wits::arena {
namespace {

// Lengths are metres.
constexpr float kLaneLength = 45;  // About eleven seconds' march.
constexpr float kShortestLane = 16;
constexpr float kEnoughRoom = 10;
constexpr float kLeastRoom = 1;  // Round the middle of the nexus, for the widest agent.
constexpr float kClosestSpots = 2.5F;
constexpr float kWidestGate = 10;
constexpr int kNearestGate = 11;  // To the nexus.
constexpr int kFurthestGate = 20;
constexpr size_t kLanes = 3;
constexpr size_t kTowers = 4;
constexpr size_t kHeroPosts = 4;
constexpr size_t kMostSites = 24;
constexpr size_t kMostLaneEnds = 400;

using Lane = std::vector<Vec3>;                      // From the nexus outwards.
using Ranked = std::vector<std::pair<float, Vec3>>;  // Places, each with its merit.

void PutBestFirst(Ranked& ranked) {
  std::ranges::sort(ranked, {}, [](const auto& place) {
    return std::tuple(-place.first, place.second.x, place.second.z, place.second.y);
  });
}

Vec3 PointAlong(const Lane& lane, float metres) {
  for (size_t i = 1; i < lane.size(); ++i) {
    const float length = Distance(lane[i - 1], lane[i]);
    if (metres < length) return lane[i - 1] + (lane[i] - lane[i - 1]) * (metres / length);
    metres -= length;
  }
  return lane.back();
}

float DistanceToLanes(Vec3 point, std::span<const Lane> lanes) {
  float nearest = std::numeric_limits<float>::max();
  for (const Lane& lane : lanes) {
    for (size_t i = 1; i < lane.size(); ++i) {
      nearest = std::min(nearest, DistanceToSegment(point, lane[i - 1], lane[i]));
    }
  }
  return nearest;
}

// Asks about the ground of the widest agent, which all the others can walk too.
class Surveyor {
 public:
  Surveyor(const nav::Terrain& terrain, std::span<const nav::AgentSize> sizes)
      : terrain_(terrain),
        mesh_(static_cast<int>(std::ranges::max_element(sizes) - sizes.begin())),
        ground_(terrain.MainGround(mesh_)) {}

  // Places for a nexus, the roomiest first.
  std::vector<Vec3> Sites() {
    Ranked ranked;
    ranked.reserve(ground_.size());
    for (const Vec3 point : ground_) ranked.emplace_back(Room(point), point);
    PutBestFirst(ranked);
    ranked.resize(std::min(ranked.size(), kMostSites));
    for (auto& [room, point] : ranked) {
      point = Roomier(point, 40);
      room = Room(point);
    }
    PutBestFirst(ranked);
    std::vector<Vec3> sites;
    for (const auto& [room, point] : ranked) {
      if (room >= kLeastRoom) sites.push_back(point);
    }
    return sites;
  }

  // Up to kLanes points a good march away, whose ways in differ as much as they can.
  std::vector<Vec3> SpawnPoints(Vec3 nexus) {
    std::vector<nav::Path> paths = LongPaths(nexus);
    std::vector<Lane> lanes;
    std::vector<Vec3> points;
    const auto novelty = [&](const nav::Path& path) {
      if (lanes.empty()) return path.length;
      return DistanceToLanes(PointAlong(path.points, kLaneLength), lanes) +
             2 * DistanceToLanes(PointAlong(path.points, kShortestLane), lanes);
    };
    while (lanes.size() < kLanes && !paths.empty()) {
      const auto best = std::ranges::max_element(paths, {}, novelty);
      if (novelty(*best) < 3) break;
      const Vec3 end = PointAlong(best->points, kLaneLength);
      const Vec3 point = Roomier(terrain_.NearestGround(mesh_, end).value_or(end), 3);
      if (std::optional<Lane> lane = LaneTo(nexus, point)) {
        lanes.push_back(*std::move(lane));
        points.push_back(point);
      }
      paths.erase(best);
    }
    return points;
  }

  // Absent unless agents of every size can walk it.
  std::optional<Lane> LaneTo(Vec3 nexus, Vec3 end) const {
    nav::Path path;
    for (int mesh = 0; mesh < terrain_.mesh_count(); ++mesh) {
      terrain_.FindPath({.mesh = mesh, .from = end, .to = nexus}, path);
      if (path.status != nav::PathStatus::kComplete) return std::nullopt;
    }
    terrain_.FindPath({.mesh = mesh_, .from = nexus, .to = end}, path);
    return path.points;
  }

  // Spots near `ideal` and in sight of it, the best first: clear of what is `taken`, and `aside`
  // from the lanes.
  std::vector<Vec3> SpotsNear(Vec3 ideal, float aside, std::span<const Lane> lanes,
                              std::span<const Vec3> taken) {
    ideal = terrain_.NearestGround(mesh_, ideal).value_or(ideal);
    Ranked ranked;
    for (int ring = 0; ring <= 8; ++ring) {
      for (int degrees = 0; degrees < 360; degrees += ring == 0 ? 360 : 20) {
        const Vec3 offset = Turned({static_cast<float>(ring), 0, 0}, static_cast<float>(degrees));
        const Vec3 spot = terrain_.Slide(mesh_, ideal, ideal + offset);
        float cost = Distance(spot, ideal) + 8 * std::max(1.0F - Room(spot), 0.0F) +
                     6 * std::max(aside - DistanceToLanes(spot, lanes), 0.0F);
        for (const Vec3 other : taken) {
          cost += 5 * std::max(2 + aside - Distance(spot, other), 0.0F);
        }
        const auto touches = [&](Vec3 other) { return Distance(spot, other) < kClosestSpots; };
        if (std::ranges::none_of(taken, touches)) ranked.emplace_back(-cost, spot);
      }
    }
    PutBestFirst(ranked);
    std::vector<Vec3> spots;
    for (const auto& [merit, spot] : ranked) spots.push_back(spot);
    return spots;
  }

  // The wall that would close a lane at this many metres out, turned by `degrees` from square.
  Gate GateAcross(const Lane& lane, float metres, float degrees) const {
    constexpr float kStep = 0.25F;
    const Vec3 along = PointAlong(lane, metres);
    const Vec3 point = terrain_.NearestGround(0, along).value_or(along);
    const Vec3 outward = Turned(Normalized(Flat(PointAlong(lane, metres + 1) - along)), degrees);
    const Vec3 aside = {-outward.z, 0, outward.x};
    const auto reach = [&](float side) {
      float room = kStep;
      while (room < kWidestGate &&
             terrain_.CanWalkStraight(0, point, point + aside * (side * room))) {
        room += kStep;
      }
      return room + kStep;  // The mesh ends short of a wall.
    };
    const float left = reach(1);
    const float right = reach(-1);
    return {point + aside * ((left - right) / 2), outward, left + right};
  }

 private:
  // How far the nearest wall is.
  float Room(Vec3 point) {
    terrain_.WallsNear(mesh_, point, kEnoughRoom, walls_);
    float room = kEnoughRoom;
    for (const nav::Wall& wall : walls_) {
      room = std::min(room, DistanceToSegment(point, wall.a, wall.b));
    }
    return room;
  }

  // Takes up to `steps` half-metre steps away from walls.
  Vec3 Roomier(Vec3 point, int steps) {
    float room = Room(point);
    for (; steps > 0; --steps) {
      const Vec3 from = point;
      for (int degrees = 0; degrees < 360; degrees += 45) {
        const Vec3 step = Turned({0.5F, 0, 0}, static_cast<float>(degrees));
        const Vec3 next = terrain_.Slide(mesh_, from, from + step);
        if (const float there = Room(next); there > room) {
          room = there;
          point = next;
        }
      }
      if (point == from) break;
    }
    return point;
  }

  // Paths from the nexus that are a lane long, or nearly as long as the level allows.
  std::vector<nav::Path> LongPaths(Vec3 nexus) const {
    std::vector<Vec3> ends = ground_;
    std::erase_if(ends, [&](Vec3 end) { return Distance(end, nexus) > 2 * kLaneLength; });
    std::vector<nav::Path> paths;
    float longest = 0;
    for (size_t i = 0; i < ends.size(); i += 1 + ends.size() / kMostLaneEnds) {
      nav::Path path;
      terrain_.FindPath({.mesh = mesh_, .from = nexus, .to = ends[i]}, path);
      if (path.status != nav::PathStatus::kComplete) continue;
      longest = std::max(longest, path.length);
      paths.push_back(std::move(path));
    }
    const float enough = std::max(0.8F * std::min(longest, kLaneLength), kShortestLane);
    std::erase_if(paths, [&](const nav::Path& path) { return path.length < enough; });
    return paths;
  }

  const nav::Terrain& terrain_;
  int mesh_;
  std::vector<Vec3> ground_;
  std::vector<nav::Wall> walls_;
};

void Fortify(Surveyor& surveyor, Routes& routes, std::span<const Lane> lanes, Layout& layout) {
  std::vector<Vec3> taken = {layout.nexus};
  const auto place = [&](size_t lane, float metres_out, float aside, std::vector<Vec3>& places,
                         const auto& accepts) {
    const Vec3 ideal = PointAlong(lanes[lane % lanes.size()], metres_out);
    const std::vector<Vec3> spots = surveyor.SpotsNear(ideal, aside, lanes, taken);
    const auto spot = std::ranges::find_if(spots, accepts);
    if (spot == spots.end()) return;
    taken.push_back(*spot);
    places.push_back(*spot);
  };
  const auto builds = [&](Vec3 spot) {
    return surveyor.LaneTo(layout.nexus, spot) &&
           routes.TryBuild(layout.towers.size() + 1, spot, kTowerShape);
  };
  const auto is_open = [&](Vec3 spot) { return routes.WalkFrom(0, spot).has_value(); };
  constexpr float kAside = 2.3F;
  place(0, 12, kAside, layout.towers, builds);
  for (size_t i = 0; i < kTowers; ++i) place(i, 7, kAside, layout.towers, builds);
  for (size_t i = 0; i < kHeroPosts; ++i) place(i, 4, 0, layout.hero_posts, is_open);
}

// The narrowest place on each lane, unless it is too wide or something else is there.
void FindGates(const Surveyor& surveyor, std::span<const Lane> lanes, Layout& layout) {
  std::vector<Vec3> taken = layout.towers;
  taken.insert(taken.end(), layout.spawn_points.begin(), layout.spawn_points.end());
  for (const Lane& lane : lanes) {
    Gate best = {.width = kWidestGate};
    for (int metres = kNearestGate; metres <= kFurthestGate; ++metres) {
      for (const float degrees : {0.0F, -15.0F, 15.0F, -30.0F, 30.0F, -45.0F, 45.0F}) {
        const Gate gate = surveyor.GateAcross(lane, static_cast<float>(metres), degrees);
        const Vec3 half = Vec3{-gate.outward.z, 0, gate.outward.x} * (gate.width / 2);
        const auto touches = [&](Vec3 other) {
          return DistanceToSegment(other, gate.middle - half, gate.middle + half) < kClosestSpots;
        };
        if (gate.width < best.width && std::ranges::none_of(taken, touches)) best = gate;
      }
    }
    if (best.width == kWidestGate) continue;
    taken.push_back(best.middle);
    layout.gates.push_back(best);
  }
}

}  // namespace

absl::StatusOr<Layout> LayOutSiege(const std::shared_ptr<const nav::Terrain>& terrain,
                                   std::span<const nav::AgentSize> sizes,
                                   std::span<const Vec3> spawn_points) {
  Surveyor surveyor(*terrain, sizes);
  const std::vector<Vec3> sites = surveyor.Sites();
  for (const Vec3 nexus : sites) {
    Layout layout = {.nexus = nexus, .spawn_points = {spawn_points.begin(), spawn_points.end()}};
    if (spawn_points.empty()) layout.spawn_points = surveyor.SpawnPoints(nexus);
    std::vector<Lane> lanes;
    for (const Vec3 point : layout.spawn_points) {
      if (std::optional<Lane> lane = surveyor.LaneTo(nexus, point)) lanes.push_back(*lane);
    }
    if (lanes.empty() || lanes.size() < layout.spawn_points.size()) continue;
    Routes routes(terrain, nexus, layout.spawn_points);
    Fortify(surveyor, routes, lanes, layout);
    FindGates(surveyor, lanes, layout);
    if (!layout.hero_posts.empty()) return layout;
  }
  if (!sites.empty() && !spawn_points.empty()) {
    return absl::FailedPreconditionError(
        "some monsters could not walk from the pack's spawn points to the level's main ground");
  }
  return absl::FailedPreconditionError(absl::StrFormat(
      "too small for a siege, which needs a clearing %.1f m wide with a way to it that is %.0f m "
      "long and %.1f m wide",
      2 * (kLeastRoom + std::ranges::max(sizes).radius), kShortestLane,
      2 * std::ranges::max(sizes).radius));
}

}  // namespace wits::arena
