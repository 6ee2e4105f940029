#include "clients/arena/examples/bot.h"

#include <string>

#include "base/random.h"
#include "clients/arena/wayfinding.h"

namespace wits::arena {
namespace {

// A tick later than this was held up by something other than the frame rate.
constexpr Micros kLongestFrame = kSecond / 8;
constexpr float kSamePlace = 0.5F;  // Metres.

}  // namespace

bool Rhythm::Tick(Micros now) {
  if (now < due_) return false;
  due_ = (now - due_ <= kLongestFrame ? due_ : now) + period_;
  ++ticks_;
  return true;
}

Bot::Bot(Arena& arena, uint64_t id, const BotRole& role, Vec3 position, uint64_t seed)
    : arena_(arena), id_(id), role_(role), seed_(seed), swings_(role.swing) {
  v1::Entity entity;
  entity.set_id(id);
  entity.mutable_identity()->set_class_name(std::string(role.class_name));
  entity.mutable_identity()->set_party(1);
  ToWire(position, *entity.mutable_transform()->mutable_position());
  entity.mutable_vitals()->set_hp(role.hp);
  entity.mutable_vitals()->set_max_hp(role.hp);
  v1::ThreatModifier& stance = *entity.mutable_threat_modifiers()->add_parts();
  stance.set_part(v1::THREAT_PART_DAMAGE);
  stance.set_scale(role.threat);
  arena.Put(entity, {.ap = role.ap, .def = role.def});
}

bool Bot::GoTo(Vec3 place, float speed, float near_enough) {
  if (Length(Flat(place - body().position)) <= near_enough) {
    Halt();
    return true;
  }
  const bool on_its_way = !body().walk.done() && speed == speed_ && bound_for_ &&
                          Distance(*bound_for_, place) < kSamePlace;
  if (on_its_way) return false;
  nav::Path path;
  arena_.geometry().ground().FindPath({.mesh = body().mesh, .from = body().position, .to = place},
                                      path);
  if (path.points.empty()) return false;
  arena_.WalkAlong(id_, CornersOf(path), speed);
  bound_for_ = place;
  speed_ = speed;
  return false;
}

void Bot::Halt() {
  if (!body().walk.done()) arena_.WalkAlong(id_, {}, 0);
}

bool Bot::Strike(const Body& enemy) {
  if (!Reaches(enemy) || !swings_.Tick(arena_.now())) return false;
  arena_.TurnTo(id_, enemy.position - body().position);
  arena_.Hit(id_, enemy.id, Luck());
  return true;
}

bool Bot::Heal(const Body& patient) {
  if (!Reaches(patient) || !swings_.Tick(arena_.now())) return false;
  arena_.Heal(id_, patient.id, role_.ap * Luck());
  return true;
}

void Bot::Attack(const Body& enemy) {
  // Setting off and halting at different distances keeps it from stuttering.
  if (Reaches(enemy, body().walk.done() ? 1 : 0.8F)) {
    Halt();
  } else {
    GoTo(enemy.position, kRun);
  }
  Strike(enemy);
}

bool Bot::Reaches(const Body& other, float share_of_range) const {
  return body().alive() && other.alive() && Gap(body(), other) <= role_.range * share_of_range &&
         arena_.geometry().Sees(body(), other);
}

// Drawn by the swing's number, so that the frame rate does not change it.
float Bot::Luck() const { return 0.9F + 0.2F * RandomUnit(seed_, id_, swings_.ticks()); }

}  // namespace wits::arena
