// An engine with no sense at all: seeded random frames, for a pack with the archetypes a0 to a3.
// Those of a3 may be of the faction `beasts`.
#pragma once

#include <cstdint>
#include <map>

#include "absl/strings/str_cat.h"
#include "base/random.h"
#include "base/vec3.h"
#include "wits/v1/service.pb.h"

namespace wits::test {

class Chaos {
 public:
  Chaos(uint64_t seed, int entities, float side) : seed_(seed), entities_(entities), side_(side) {}

  v1::Frame Next(const v1::Reply& last) {
    v1::Frame frame;
    frame.set_sequence(last.sequence() + 1);
    frame.set_acknowledged(last.sequence());
    frame.set_time_us(last.time_us() + int64_t{50'000} * Below(Below(20) == 0 ? 60 : 4));
    for (uint64_t id = 1; id <= static_cast<uint64_t>(entities_); ++id) Change(id, frame);
    for (int i = 0; i < entities_ / 8; ++i) AddEvent(*frame.add_events());
    for (const v1::Command& command : last.commands()) {
      if (Below(6) == 0) Answer(command, *frame.add_events()->mutable_result());
    }
    for (int i = 0; i < last.sight_wanted().viewers_size(); ++i) {
      frame.mutable_sight_lines()->add_viewers(last.sight_wanted().viewers(i));
      frame.mutable_sight_lines()->add_targets(last.sight_wanted().targets(i));
      frame.mutable_sight_lines()->add_is_clear(Below(4) > 0);
    }
    return frame;
  }

  int Below(int bound) { return static_cast<int>(RandomUnit(seed_, ++draws_) * bound); }
  float Within(float most) { return RandomUnit(seed_, ++draws_) * most; }
  uint64_t Anyone() { return 1 + Below(entities_); }

  template <typename Message>
  Message& Between(Message* message) {
    message->set_source(Anyone());
    message->set_target(Anyone());
    return *message;
  }

 private:
  void Bear(v1::Entity& entity) {
    v1::Identity& identity = *entity.mutable_identity();
    const int role = Below(12);
    if (role < 8) identity.set_archetype(absl::StrCat("a", role % 4));
    if (role == 7) identity.set_faction("beasts");
    if (role == 8) identity.set_kind("nexus");
    if (role == 9) {
      identity.set_kind("tower");
      entity.mutable_body()->set_radius(1);
      entity.mutable_body()->set_blocks_walking(true);
      entity.mutable_body()->set_blocks_sight(true);
    }
    places_[entity.id()] = {Within(side_), 0, Within(side_)};
  }

  void Change(uint64_t id, v1::Frame& frame) {
    constexpr const char* kStatuses[] = {"stealthed", "stunned", "silenced",     "rooted",
                                         "asleep",    "poison",  "invulnerable", "displaced"};
    const int what = places_.contains(id) ? Below(150) : 0;
    if (what > 25) return;
    v1::Entity& entity = *frame.add_entities();
    entity.set_id(id);
    entity.set_generation(what == 0 ? ++generations_[id] : generations_[id]);
    if (what <= 1) Bear(entity);
    if (what == 2) entity.mutable_statuses()->add_active()->set_name(kStatuses[Below(8)]);
    if (what == 3 || what == 4) entity.mutable_statuses();
    if (what == 5 || what == 6) {
      entity.mutable_vitals()->set_hp(Within(110) - 10);
      entity.mutable_vitals()->set_mp(Within(100));
    }
    Vec3& place = places_[id];
    place = place + Vec3{Within(4) - 2, 0, Within(4) - 2};
    entity.mutable_transform()->mutable_position()->set_x(place.x);
    entity.mutable_transform()->mutable_position()->set_z(place.z);
    entity.mutable_transform()->mutable_facing()->set_x(Within(2) - 1);
    if (what != 7) return;
    v1::Removal& removal = *frame.add_removals();
    removal.set_id(id);
    removal.set_generation(entity.generation());
    places_.erase(id);
  }

  void AddEvent(v1::Event& event) {
    const int what = Below(100);
    if (what < 60) return Between(event.mutable_damage()).set_amount(Within(50));
    if (what < 80) return Between(event.mutable_heal()).set_amount(Within(50));
    if (what < 93) return Between(event.mutable_taunt()).set_duration(Within(3));
    if (what < 97) return event.mutable_interrupt()->set_entity(Anyone());
    if (what < 98) return event.mutable_start_stage()->set_stage(1);
    v1::SetRelation& change = *event.mutable_set_relation();
    change.set_faction("beasts");
    change.set_relation(static_cast<v1::Relation>(Below(v1::Relation_ARRAYSIZE)));
    what == 98 ? change.set_entity(Anyone()) : change.set_other_faction("monsters");
  }

  void Answer(const v1::Command& command, v1::CommandResult& result) {
    result.set_command(command.id());
    result.set_entity(command.entity());
    result.set_outcome(static_cast<v1::Outcome>(1 + Below(v1::Outcome_MAX)));
  }

  uint64_t seed_;
  int entities_;
  float side_;
  uint64_t draws_ = 0;
  std::map<uint64_t, Vec3> places_;
  std::map<uint64_t, uint32_t> generations_;
};

}  // namespace wits::test
