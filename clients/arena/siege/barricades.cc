#include "clients/arena/siege/barricades.h"

#include <algorithm>
#include <optional>

namespace wits::arena {
namespace {

constexpr char kBarricadeKind[] = "wall";
constexpr Vec3 kBarricadeSize = {0.5F, 0.8F, 3.5F};  // Low enough to shoot over.
constexpr float kBarricadeHp = 150;
constexpr float kElbowRoom = 0.5F;  // Metres.
// A hero whose way home is this many metres longer than a straight line is as good as shut out.
constexpr float kLongWayRound = 20;
constexpr Micros kStandsFor = 25 * kSecond;
constexpr uint64_t kFirstBarricade = 1000;  // Below the ids of monsters.

// Moves a site sideways, so that a barricade there would start at a wall and not stand in it.
Vec3 OutOfWalls(const nav::Navigator& ground, Vec3 site, Vec3 direction) {
  const float reach = kBarricadeSize.z / 2;
  const Vec3 aside = {-direction.z, 0, direction.x};
  const auto room = [&](float side) {
    float metres = reach;
    while (metres > 0 && !ground.CanWalkStraight(0, site, site + aside * (side * metres))) {
      metres -= reach / 4;
    }
    return metres;
  };
  return ground.Slide(0, site, site + aside * (room(1) - room(-1)));
}

Body SiteOf(const Gate& gate) {
  return {.position = gate.middle,
          .facing = gate.outward,
          .box = {kBarricadeSize.x, kBarricadeSize.y, gate.width}};
}

}  // namespace

bool IsBarricade(const Body& body) { return body.parts.identity().kind() == kBarricadeKind; }

Barricades::Barricades(Arena& arena, const Layout& layout)
    : arena_(arena),
      nexus_(layout.nexus),
      routes_(arena.terrain(), layout.nexus, layout.spawn_points) {
  // The layout chose these places by the same test, so it passes.
  for (size_t i = 0; i < layout.towers.size(); ++i) {
    routes_.TryBuild(i + 1, layout.towers[i], kTowerShape);
  }
}

bool Barricades::TryRaise(Vec3 near, Vec3 direction) {
  const Vec3 position = OutOfWalls(*arena_.terrain(), near, direction);
  return TryBuild({.position = position, .facing = direction, .box = kBarricadeSize},
                  arena_.now() + kStandsFor);
}

bool Barricades::TryClose(const Gate& gate) { return TryBuild(SiteOf(gate), kNever); }

bool Barricades::IsClear(const Gate& gate) const {
  return IsVacant(SiteOf(gate), arena_.bodies(), kElbowRoom);
}

bool Barricades::TryBuild(const Body& site, Micros until) {
  if (!IsVacant(site, arena_.bodies(), kElbowRoom)) return false;
  uint64_t id = kFirstBarricade;
  while (arena_.Find(id) != nullptr) ++id;
  const nav::Shape shape = ShapeOf(site);
  const int64_t shut_out = HeroesShutOut();
  if (!routes_.Build(id, site.position, shape)) return false;
  if (HeroesShutOut() > shut_out) {
    routes_.Demolish(id);
    return false;
  }
  v1::Entity wall;
  wall.set_id(id);
  wall.mutable_identity()->set_kind(kBarricadeKind);
  ToWire(site.position, *wall.mutable_transform()->mutable_position());
  wall.mutable_vitals()->set_hp(kBarricadeHp);
  wall.mutable_vitals()->set_max_hp(kBarricadeHp);
  MakeObstacle(shape, wall);
  wall.mutable_body()->set_blocks_sight(false);
  arena_.Put(wall);
  standing_.push_back({id, until});
  ++raised_;
  return true;
}

int64_t Barricades::HeroesShutOut() const {
  return std::ranges::count_if(arena_.bodies(), [&](const auto& entry) {
    const Body& body = entry.second;
    if (!body.alive() || body.fixed() || body.spawned) return false;
    const std::optional<float> walk = routes_.WalkFrom(body.mesh, body.position);
    return !walk || *walk > Distance(body.position, nexus_) + kLongWayRound;
  });
}

void Barricades::Crumble() {
  std::erase_if(standing_, [&](const Standing& wall) {
    if (arena_.now() < wall.until && arena_.Find(wall.id)->alive()) return false;
    arena_.Remove(wall.id);
    routes_.Demolish(wall.id);
    return true;
  });
}

void Barricades::RemoveAll() {
  for (Standing& wall : standing_) wall.until = arena_.now();
  Crumble();
}

}  // namespace wits::arena
