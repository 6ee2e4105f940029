#include "tests/bench/battle.h"

#include <algorithm>

#include "base/angle.h"
#include "base/status.h"
#include "base/time.h"
#include "pack/load.h"
#include "tests/bench/city_level.h"

namespace wits::bench {
namespace {

constexpr int kNexuses = 4;
constexpr int kFirstTower = Battle::kAgents + Battle::kHeroes;
constexpr int kFirstNexus = kFirstTower + Battle::kTowers;
constexpr float kFrameSeconds = 1.0F / Battle::kFramesPerSecond;
constexpr float kHitRange = 14;  // Metres.
constexpr float kHeroSpeed = 2;

void Write(Vec3 v, v1::Vector3* message) {
  message->set_x(v.x);
  message->set_y(v.y);
  message->set_z(v.z);
}

// Of the siege's normal tier, by their spawn weights.
const pack::Archetype& DrawMonster(const pack::Pack& pack, float roll) {
  const auto weight = [&](const pack::Archetype& each) {
    return pack.symbols[each.tier] == "normal" ? each.spawn_weight : 0;
  };
  float total = 0;
  for (const pack::Archetype& each : pack.archetypes) total += weight(each);
  float left = roll * total;
  for (const pack::Archetype& each : pack.archetypes) {
    if (left < weight(each)) return each;
    left -= weight(each);
  }
  return pack.archetypes.front();
}

}  // namespace

absl::StatusOr<world::Setup> Battle::MakeSetup() {
  const std::vector<pack::SourceFile> files = {
#include "bench/siege_pack.inc"
  };
  WITS_ASSIGN_OR_RETURN(const pack::LoadedPack loaded, pack::LoadPack(files));
  auto pack = std::make_shared<pack::Pack>(*loaded.pack);
  pack->steering = pack::Steering::kVelocity;
  for (pack::Archetype& archetype : pack->archetypes) archetype.think = {0};
  WITS_ASSIGN_OR_RETURN(auto terrain, nav::Terrain::Bake(CityLevel(), CitySettings()));
  return world::Setup{.pack = pack, .terrain = terrain, .seed = 1};
}

Battle::Battle(const world::Setup& setup) : setup_(setup), near_(kHeroes + kTowers) {
  for (const Vec3 point : CityPoints(*setup.terrain, kCityBlocks, kFirstNexus + kNexuses, 7)) {
    figures_.push_back({.position = point});
  }
}

const v1::Frame& Battle::NextFrame() {
  const uint64_t last = frame_.sequence();
  frame_.Clear();
  frame_.set_sequence(last + 1);
  frame_.set_acknowledged(last);
  frame_.set_time_us(static_cast<int64_t>(last) * kSecond / kFramesPerSecond);
  if (last == 0) AddEveryone();
  MoveEveryone();
  AddEvents();
  return frame_;
}

void Battle::AddEveryone() {
  for (int i = 0; i < std::ssize(figures_); ++i) {
    v1::Entity& entity = *frame_.add_entities();
    entity.set_id(i + 1);
    Write(figures_[i].position, entity.mutable_transform()->mutable_position());
    v1::Identity& identity = *entity.mutable_identity();
    if (i < kAgents) {
      const pack::Archetype& archetype = DrawMonster(*setup_.pack, Roll());
      identity.set_archetype(archetype.name);
      figures_[i].mesh = archetype.mesh;
    } else if (i < kFirstTower) {
      identity.set_class_name(i % 4 == 0 ? "priest" : "fighter");
    } else {
      identity.set_kind(i < kFirstNexus ? "tower" : "nexus");
    }
  }
}

void Battle::MoveEveryone() {
  v1::Motion& motion = *frame_.mutable_motion();
  for (int i = 0; i < kFirstTower; ++i) {
    Figure& figure = figures_[i];
    // Heroes shuffle about, turning every second or so.
    if (i >= kAgents && Roll() < kFrameSeconds) {
      figure.velocity = Turned({kHeroSpeed, 0, 0}, 360 * Roll());
    }
    if (figure.velocity != Vec3()) {
      const Vec3 to = figure.position + figure.velocity * kFrameSeconds;
      figure.position = setup_.terrain->Slide(figure.mesh, figure.position, to);
      figure.facing = Normalized(figure.velocity);
    } else if (!std::exchange(figure.moved, false)) {
      continue;
    }
    motion.add_ids(i + 1);
    motion.add_x(figure.position.x);
    motion.add_y(figure.position.y);
    motion.add_z(figure.position.z);
    motion.add_facing_x(figure.facing.x);
    motion.add_facing_y(0);
    motion.add_facing_z(figure.facing.z);
  }
}

void Battle::AddEvents() {
  for (int defender = 0; defender < std::ssize(near_); ++defender) {
    if (frame_.sequence() > 1 && (frame_.sequence() + defender) % kFramesPerSecond != 0) continue;
    near_[defender].clear();
    const Vec3 place = figures_[kAgents + defender].position;
    for (int agent = 0; agent < kAgents; ++agent) {
      if (Distance(place, figures_[agent].position) < kHitRange) near_[defender].push_back(agent);
    }
  }
  while (frame_.events_size() < kEvents) {
    const auto defender = static_cast<int>(Roll() * near_.size());
    const std::vector<int>& victims = near_[defender];
    if (victims.empty()) continue;
    const uint64_t source = kAgents + defender + 1;
    const uint64_t victim = victims[static_cast<size_t>(Roll() * victims.size())] + 1;
    const float kind = defender < kHeroes ? Roll() : 1;
    v1::Event& event = *frame_.add_events();
    if (kind < 0.05F) {
      event.mutable_heal()->set_source(source);
      event.mutable_heal()->set_target(source);
      event.mutable_heal()->set_amount(10);
    } else if (kind < 0.06F) {
      event.mutable_taunt()->set_source(source);
      event.mutable_taunt()->set_target(victim);
    } else {
      event.mutable_damage()->set_source(source);
      event.mutable_damage()->set_target(victim);
      event.mutable_damage()->set_amount(5 + 10 * Roll());
    }
  }
}

void Battle::Obey(const v1::Reply& reply) {
  for (const v1::Command& command : reply.commands()) {
    Figure& figure = figures_[command.entity() - 1];
    if (command.has_stop()) figure.velocity = {};
    if (command.has_face()) {
      figure.facing = {command.face().direction().x(), 0, command.face().direction().z()};
      figure.moved = true;
    }
  }
  const v1::Steering& steering = reply.steering();
  for (int i = 0; i < steering.ids_size(); ++i) {
    figures_[steering.ids(i) - 1].velocity = {steering.x(i), steering.y(i), steering.z(i)};
  }
}

std::vector<Vec3> Battle::AgentPositions() const {
  std::vector<Vec3> positions(kAgents);
  for (int i = 0; i < kAgents; ++i) positions[i] = figures_[i].position;
  return positions;
}

std::vector<Vec3> Battle::AgentGoals() const {
  std::vector<Vec3> goals = AgentPositions();
  for (Vec3& goal : goals) {
    const auto distance = [&](const Figure& nexus) { return Distance(nexus.position, goal); };
    goal = std::ranges::min_element(figures_.begin() + kFirstNexus, figures_.end(), {}, distance)
               ->position;
  }
  return goals;
}

}  // namespace wits::bench
