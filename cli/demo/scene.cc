#include "cli/demo/scene.h"

#include <algorithm>
#include <utility>

#include "absl/strings/str_format.h"

namespace wits::cli {
namespace {

struct Bounds {
  void Add(Vec3 point) {
    low = {std::min(low.x, point.x), 0, std::min(low.z, point.z)};
    high = {std::max(high.x, point.x), 0, std::max(high.z, point.z)};
  }
  bool Meets(const Bounds& other) const {
    return low.x <= other.high.x && other.low.x <= high.x && low.z <= other.high.z &&
           other.low.z <= high.z;
  }

  Vec3 low = {kMaxCoordinate, 0, kMaxCoordinate};
  Vec3 high = {-kMaxCoordinate, 0, -kMaxCoordinate};
};

}  // namespace

Scene SceneOf(const arena::Siege& siege) {
  constexpr Vec3 kAround = {15, 0, 15};
  constexpr Vec3 kBorder = {1.5F, 0, 1.5F};
  const nav::Terrain& terrain = *siege.arena().terrain();
  Bounds fight;
  nav::Path lane;
  for (const Vec3 point : siege.layout().spawn_points) {
    terrain.FindPath({.from = point, .to = siege.layout().nexus}, lane);
    for (const Vec3 corner : lane.points) {
      fight.Add(corner - kAround);
      fight.Add(corner + kAround);
    }
  }
  Scene scene = {.spawn_points = siege.layout().spawn_points};
  Bounds shown;
  for (std::vector<Vec3>& polygon : terrain.Polygons(0)) {
    Bounds bounds;
    for (const Vec3 corner : polygon) bounds.Add(corner);
    if (!bounds.Meets(fight)) continue;
    shown.Add(bounds.low - kBorder);
    shown.Add(bounds.high + kBorder);
    scene.ground.push_back(std::move(polygon));
  }
  scene.low = {std::max(fight.low.x, shown.low.x), 0, std::max(fight.low.z, shown.low.z)};
  scene.high = {std::min(fight.high.x, shown.high.x), 0, std::min(fight.high.z, shown.high.z)};
  return scene;
}

const std::string& NameOf(const arena::Body& body) {
  const v1::Identity& identity = body.parts.identity();
  if (!identity.archetype().empty()) return identity.archetype();
  return identity.class_name().empty() ? identity.kind() : identity.class_name();
}

std::vector<Vec3> OutlineOf(const arena::Body& box) {
  const Vec3 along = box.facing * (box.box.x / 2);
  const Vec3 across = Vec3{-box.facing.z, 0, box.facing.x} * (box.box.z / 2);
  const Vec3 middle = box.position;
  return {middle - along - across, middle + along - across, middle + along + across,
          middle - along + across};
}

std::string Headline(const arena::Siege& siege) {
  const int64_t seconds = siege.arena().now() / kSecond;
  return absl::StrFormat("%d:%02d  stage %d (%s)  monsters %d  kills %d  nexus %.0f%%",
                         seconds / 60, seconds % 60, siege.stage().stage(), siege.stage().name(),
                         siege.monsters_alive(), siege.tally().kills,
                         100 * siege.nexus().hp / siege.nexus().max_hp);
}

}  // namespace wits::cli
