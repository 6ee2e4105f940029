#include "tests/arena/random_siege.h"

#include <algorithm>
#include <array>

#include "absl/strings/str_cat.h"
#include "base/angle.h"
#include "base/random.h"
#include "base/status.h"
#include "clients/arena/wayfinding.h"
#include "clients/cpp/local_transport.h"
#include "pack/load.h"
#include "tests/arena/game.h"

namespace wits::arena {
namespace {

constexpr Vec3 kNexusPlace = {66, 0, 15};
constexpr float kLow = 0.8F;       // A wall of this height can be shot over.
constexpr float kTireless = 1e6F;  // HP.

// 72 m by 30. The lane runs from z = 9 to 21, with a yard on each side that opens only at its ends.
std::vector<std::string> LaneRows() {
  std::vector<std::string> rows(30, std::string(72, '.'));
  for (const int row : {8, 21}) {
    rows[row].replace(14, 16, 16, '#');
    rows[row].replace(38, 16, 16, '#');
  }
  for (int row = 0; row < 30; ++row) {
    if (row < 12 || row >= 18) rows[row][57] = '#';  // The keep, with a gate 6 m wide.
  }
  return rows;
}

std::shared_ptr<const pack::Pack> LanePack(bool by_velocity) {
  const auto load = [](const char* steering) {
    const std::vector<pack::SourceFile> files = {
        {"pack.yaml", absl::StrCat("steering: ", steering, R"(
levels: {lane: lane.grid}
skills:
  swing: {range: 2, cooldown: 1}
  shoot: {range: 10, cooldown: 1.5}
archetypes:
  brute: {skills: [swing], goal: nexus}
  archer: {extends: std.ranged, skills: [shoot], goal: nexus}
  sieger: {extends: [brute, std.sieger]}
  assassin: {extends: [brute, std.assassin]}
  berserker: {extends: [brute, std.berserker]}
)")},
        {"lane.grid", absl::StrJoin(LaneRows(), "\n")}};
    return pack::LoadPack(files).value().pack;
  };
  static const std::array kPacks = {load("path"), load("velocity")};
  return kPacks[by_velocity ? 1 : 0];
}

ArenaOptions LaneOptions(uint64_t seed) {
  static const std::shared_ptr<const nav::Terrain> kTerrain = Bake(LaneRows());
  return {.delay = static_cast<int>(seed % 3), .terrain = kTerrain};
}

}  // namespace

RandomSiege::RandomSiege(uint64_t seed, nav::TerrainCache& terrains)
    : seed_(seed),
      wits_(client::LocalTransport(LanePack(seed % 2 == 0), &terrains),
            Parse<v1::Open>(absl::StrCat("world: 'lane' seed: ", seed))),
      arena_(wits_, LaneOptions(seed)) {
  arena_.Simulate(0);
  nexus_ = Add("nexus", kNexusPlace, kTireless, 0, {3, 3, 3});
  if (Draw(0, 1) < 0.4F) Add("wall", {57.5F, 0, 15}, Draw(100, 400), 0, {1, kLow, 6});
  AddTowers();
  AddMonsters();
  AddHeroes();
}

float RandomSiege::Draw(float min, float max) {
  return min + (max - min) * RandomUnit(seed_, ++draws_);
}

int RandomSiege::DrawWhole(int min, int max) {
  return min + static_cast<int>(Draw(0, static_cast<float>(max - min + 1)));
}

uint64_t RandomSiege::Add(const std::string& kind, Vec3 position, float hp, float ap, Vec3 box) {
  v1::Entity entity;
  entity.set_id(next_id_++);
  entity.mutable_identity()->set_kind(kind);
  ToWire(position, *entity.mutable_transform()->mutable_position());
  entity.mutable_vitals()->set_hp(hp);
  entity.mutable_vitals()->set_max_hp(hp);
  if (box != Vec3()) MakeObstacle(nav::Shape::Box(box), entity);
  arena_.Put(entity, {.ap = ap});
  return entity.id();
}

// Each is on the lane, off it, or inside four walls.
void RandomSiege::AddTowers() {
  const int count = DrawWhole(1, 4);
  for (int i = 0; i < count; ++i) {
    const int site = DrawWhole(0, 2);
    const float side = Draw(0, 1) < 0.5F ? -1 : 1;
    const float aside = site == 0 ? Draw(0, 2) : site == 1 ? Draw(8, 11) : 3;
    const float x = site == 1 ? Draw(31, 37) : 18 + 10 * static_cast<float>(i);
    const Vec3 place = {x, 0, 15 + side * aside};
    towers_.push_back(Add("tower", place, Draw(200, 1500), 10, {1.3F, 3, 1.3F}));
    if (site != 2) continue;
    for (const float sign : {-1.0F, 1.0F}) {
      Add("wall", place + Vec3{3 * sign, 0, 0}, 300, 0, {0.5F, kLow, 6.5F});
      Add("wall", place + Vec3{0, 0, 3 * sign}, 300, 0, {6.5F, kLow, 0.5F});
    }
  }
}

void RandomSiege::AddMonsters() {
  constexpr std::array kArchetypes = {"brute",  "brute",    "brute",    "archer",
                                      "sieger", "assassin", "berserker"};
  const int count = DrawWhole(2, 6);
  for (int i = 0; i < count; ++i) {
    // Most are too tough to kill, so that a monster which is held off for ever shows.
    const float hp = Draw(0, 1) < 0.25F ? 400 : kTireless;
    const uint64_t id = Add("", {Draw(2, 5), 0, 9 + 2 * static_cast<float>(i)}, hp, 10);
    v1::Entity entity;
    entity.set_id(id);
    monsters_[id].archetype = kArchetypes[DrawWhole(0, kArchetypes.size() - 1)];
    entity.mutable_identity()->set_archetype(monsters_[id].archetype);
    arena_.Put(entity);
  }
}

void RandomSiege::AddHeroes() {
  const int count = DrawWhole(1, 5);
  // In a third of the sieges all play alike, which for kiters is the hardest to get past.
  const bool alike = Draw(0, 1) < 1.0F / 3;
  auto style = static_cast<Style>(DrawWhole(0, 2));
  for (int i = 0; i < count; ++i) {
    if (!alike) style = static_cast<Style>(DrawWhole(0, 2));
    const Vec3 place = {Draw(10, 13), 0, 11 + 2 * static_cast<float>(i)};
    heroes_.push_back({Add("player", place, kTireless, 10), style});
  }
}

const Body* RandomSiege::NearestMonster(const Body& body, float range) const {
  const Body* nearest = nullptr;
  for (const auto& [id, record] : monsters_) {
    const Body* monster = arena_.Find(id);
    if (monster == nullptr || !monster->alive() || Gap(body, *monster) > range) continue;
    range = Gap(body, *monster);
    nearest = monster;
  }
  return nearest;
}

void RandomSiege::WalkTo(const Body& body, Vec3 place) {
  nav::Path path;
  arena_.geometry().ground().FindPath({.from = body.position, .to = place}, path);
  arena_.WalkAlong(body.id, CornersOf(path), 5);
}

void RandomSiege::PlayHero(Hero& hero) {
  const Body& body = *arena_.Find(hero.id);
  const Body* target = arena_.Find(hero.target);
  // Those who shuffle gang up on the first monster that lives.
  if (hero.style != Style::kShuffle || target == nullptr || !target->alive()) {
    const auto first =
        std::ranges::find_if(monsters_, [](const auto& m) { return !m.second.killed; });
    if (first == monsters_.end()) return;
    target = hero.style == Style::kShuffle ? arena_.Find(first->first) : NearestMonster(body, 1e3F);
    if (target == nullptr) return;
    hero.target = target->id;
  }
  const float gap = Gap(body, *target);
  const bool sees = arena_.geometry().Sees(body, *target);
  const float range = hero.style == Style::kShuffle ? 2 : hero.style == Style::kKite ? 14 : 35;
  if (arena_.now() >= hero.next_hit && gap <= range && sees) {
    const bool crit = Draw(0, 1) < 0.05F;
    arena_.Hit(hero.id, target->id,
               {.power = Draw(0.8F, 1.2F) * (crit ? 2.0F : 1.0F), .crit = crit});
    hero.next_hit = arena_.now() + kSecond;
  }
  if (arena_.now() < hero.next_move) return;
  hero.next_move = arena_.now() + ToMicros(Draw(0.3F, 0.8F));
  const Vec3 away = Normalized(Flat(body.position - target->position));
  if (hero.style == Style::kShuffle) {
    WalkTo(body, target->position + Turned(away, Draw(-50, 50)) * Draw(0.9F, 2.7F));
  } else if (gap < (hero.style == Style::kKite ? 7 : 18)) {
    // Of a few ways, the one that leaves it furthest off.
    Vec3 best = body.position;
    for (const float degrees : {0.0F, -50.0F, 50.0F, -100.0F, 100.0F}) {
      const Vec3 spot = arena_.geometry().ground().Slide(0, body.position,
                                                         body.position + Turned(away, degrees) * 6);
      if (Distance(spot, target->position) > Distance(best, target->position)) best = spot;
    }
    WalkTo(body, best);
  } else {
    WalkTo(body, gap > 0.9F * range || !sees ? target->position : body.position);
  }
}

void RandomSiege::PlayTowers() {
  if (arena_.now() % kSecond != 0) return;
  for (const uint64_t id : towers_) {
    const Body& tower = *arena_.Find(id);
    const Body* monster = NearestMonster(tower, 12);
    if (monster != nullptr && arena_.geometry().Sees(tower, *monster)) arena_.Hit(id, monster->id);
  }
}

void RandomSiege::Watch(const Body& monster, Record& record) {
  const Micros now = arena_.now();
  record.track.push_back(monster.position);
  record.stuck = record.stuck || monster.decision.stuck();
  for (const Happening& happening : arena_.happenings()) {
    if (happening.kind != Happening::Kind::kHit || happening.source != monster.id) continue;
    record.last_hit = record.last_gain = now;
    record.reached_nexus = record.reached_nexus || happening.target == nexus_;
  }
  const float gap = Gap(monster, *arena_.Find(nexus_));
  record.reached_nexus = record.reached_nexus || gap <= 2;
  if (gap < record.nearest - 1) {
    record.nearest = gap;
    record.last_gain = now;
  }
  record.longest_lull = std::max(record.longest_lull, now - record.last_gain);

  const auto shuffles_near = [&](const Hero& hero) {
    return hero.style == Style::kShuffle && Gap(*arena_.Find(hero.id), monster) <= 3;
  };
  const uint64_t before = std::exchange(record.target, monster.decision.target());
  if (std::ranges::count_if(heroes_, shuffles_near) < 2) return;
  record.in_melee += kFrame;
  if (before != 0 && before != record.target) record.switches.push_back(record.in_melee);
}

absl::Status RandomSiege::Play(Micros duration) {
  while (arena_.now() < duration) {
    WITS_RETURN_IF_ERROR(arena_.EndFrame());
    for (const v1::Reply& reply : arena_.replies()) problems_ += reply.problems_size();
    arena_.Simulate(arena_.now() + kFrame);
    for (Hero& hero : heroes_) PlayHero(hero);
    PlayTowers();
    for (auto& [id, record] : monsters_) {
      const Body* monster = arena_.Find(id);
      record.killed = monster == nullptr || !monster->alive();
      if (!record.killed) Watch(*monster, record);
    }
  }
  return absl::OkStatus();
}

}  // namespace wits::arena
