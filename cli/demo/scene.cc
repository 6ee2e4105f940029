#include "cli/demo/scene.h"

#include <algorithm>
#include <map>
#include <utility>

#include "absl/strings/str_format.h"

namespace wits::cli {
namespace {

constexpr Vec3 kBorder = {1.5F, 0, 1.5F};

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

Scene SceneOf(const nav::Terrain& whole_level) {
  Scene scene = {.ground = whole_level.Polygons(0)};
  Bounds bounds;
  for (const std::vector<Vec3>& polygon : scene.ground) {
    for (const Vec3 corner : polygon) bounds.Add(corner);
  }
  scene.low = bounds.low - kBorder;
  scene.high = bounds.high + kBorder;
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

std::string ClockText(Micros time) {
  const int64_t seconds = time / kSecond;
  return absl::StrFormat("%d:%02d", seconds / 60, seconds % 60);
}

std::string PlayersLine(const arena::Arena& arena) {
  std::string line = "@";
  for (const auto& [id, body] : arena.bodies()) {
    if (body.is_agent() || body.fixed()) continue;
    absl::StrAppendFormat(&line, " %s %3.0f%% ", NameOf(body), 100 * body.hp / body.max_hp);
  }
  return line;
}

std::string AgentsLine(const arena::Arena& arena) {
  std::map<std::string, int> living;
  for (const auto& [id, body] : arena.bodies()) {
    if (body.is_agent() && body.alive()) ++living[NameOf(body)];
  }
  std::string line;
  for (const auto& [name, count] : living) absl::StrAppendFormat(&line, "%s %d  ", name, count);
  return line;
}

}  // namespace wits::cli
