// Seeded fights of random frames, large enough to fill several batches.
#include <algorithm>
#include <cmath>
#include <map>
#include <string>
#include <vector>

#include <gtest/gtest.h>

#include "absl/strings/str_cat.h"
#include "base/random.h"
#include "tests/allocations/allocations.h"
#include "tests/world/table.h"

namespace wits::test {
namespace {

constexpr char kBrawlers[] = R"(
weapons: {axe: {range: 2}, bow: {min_range: 3, range: 12}}
skills:
  chop: {weapon: axe, windup: 0.3, recovery: 0.2}
  shoot: {weapon: bow, cost: 10, weight: 1 + random()}
  hex: {range: 9, spell: true, windup: 0.5, channel: 0.5, cooldown: 3, when: enemies_within(6) > 1}
archetypes:
  a0: {skills: [chop, shoot], goal: nexus, stats: {ap: 1, def: 1}, reaction: [0.1, 0.5]}
  a1:
    skills: [hex, shoot]
    speed: 2 + 3 * self.hp_pct
    leash: {radius: 6}
    target: {by: 1 / target.hp}
    tactics:
      kite: {move: keep_range}
      hide: {position: {points: cover, around: self, when: spot.cover}, weight: 2 - 2 * self.hp_pct}
      run: {move: flee, rank: 1, when: self.hp_pct < 0.2}
  a2: {aggression: passive, skills: [chop], think: 0.25, flies: true, threat: {heal_split: true}}
  a3: {skills: [chop], senses: {radius: 3}}
director: {points: [[3, 0, 3]], stages: {normal: {monsters: [{archetype: a0, count: 3}]}}}
)";

// An engine with no sense at all.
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

 private:
  int Below(int bound) { return static_cast<int>(RandomUnit(seed_, ++draws_) * bound); }
  float Within(float most) { return RandomUnit(seed_, ++draws_) * most; }
  uint64_t Anyone() { return 1 + Below(entities_); }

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

  template <typename Message>
  Message& Between(Message* message) {
    message->set_source(Anyone());
    message->set_target(Anyone());
    return *message;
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

void ExpectSaneMind(const v1::Explanation& mind) {
  const uint64_t target = mind.decision().target();
  bool target_is_valid = target == 0;
  for (const v1::ThreatExplanation& entry : mind.table()) {
    EXPECT_TRUE(entry.threat() >= 0 && std::isfinite(entry.final_threat())) << mind.DebugString();
    target_is_valid = target_is_valid || (entry.entity() == target && entry.ruled_out().empty());
    if (mind.decision().mode() == v1::MODE_RETURN) {
      EXPECT_GT(entry.goal(), 0) << mind.DebugString();
    }
  }
  EXPECT_TRUE(target_is_valid) << mind.DebugString();
}

// One twin runs undisturbed. The other runs on threads, and is often restored from a save.
void PlayTwins(const std::string& settings, uint64_t seed, int entities, float side, int frames) {
  SCOPED_TRACE(absl::StrCat(settings, " seed ", seed));
  const world::Setup setup = SetupOf(absl::StrCat(kBrawlers, settings));
  Table plain(setup);
  Table disturbed(setup);
  Threads threads(3);
  Chaos chaos(seed, entities, side);
  v1::Reply reply;
  v1::Reply twin;
  v1::Explanation mind;
  int skills_used = 0;
  for (int i = 0; i < frames; ++i) {
    const v1::Frame frame = chaos.Next(reply);
    reply = plain.Send(frame);
    disturbed.world().Step(frame, twin, threads);
    ASSERT_FALSE(reply.refused());
    if (twin.running_hash() != reply.running_hash()) {
      ASSERT_EQ(twin.DebugString(), reply.DebugString());
    }
    skills_used += std::ranges::count_if(reply.commands(), &v1::Command::has_use_skill);
    if (i % 3 != 0) continue;
    const std::string saved = disturbed.world().Save();
    ASSERT_TRUE(saved == plain.world().Save()) << "frame " << i;
    ASSERT_EQ(disturbed.Restore(saved), absl::OkStatus());
    for (int id = 1; id <= std::min(entities, 60); ++id) {
      if (disturbed.world().Explain(id, mind).ok()) ExpectSaneMind(mind);
    }
  }
  EXPECT_GT(skills_used, frames / 10);
}

TEST(RandomFights, ThreadsRestoresAndQuestionsChangeNothingAndEveryMindStaysSane) {
  for (uint64_t seed = 1; seed <= 3; ++seed) {
    PlayTwins("", seed, 40, 20.0F * seed, 240);
    PlayTwins("steering: velocity\npath_budget: 200", seed, 40, 25, 120);
    PlayTwins("navigation: engine\nsight: engine", seed, 40, 25, 240);
  }
}

TEST(RandomFights, ALargeWorldIsTheSameOnThreadsAndAcrossRestores) {
  PlayTwins("steering: velocity", 1, 2000, 500, 12);
}

// The reply's commands are the only new memory, so a host that keeps replies on an arena has none.
TEST(SteadyFrames, AllocateNothing) {
  Table table(absl::StrCat(kOgres, "steering: velocity"));
  table.Play(absl::StrCat(kOgreAndHero, R"(
    entities { id: 3 identity { archetype: "ogre" } transform { position { x: 7 } } }
    entities { id: 4 identity { archetype: "mage" } transform {} })"));
  std::vector<char> memory(1 << 16);
  size_t allocations = 0;
  for (int i = 0; i < 400; ++i) {
    const v1::Frame frame = table.Next(absl::StrCat("acknowledged: ", table.world().sequence(),
                                                    " motion { ids: 2 x: 8 y: 0 z: ", i % 2, R"( }
        events { damage { source: 2 target: 3 amount: 1 } }
        events { heal { source: 2 target: 2 amount: 1 } })"));
    google::protobuf::Arena arena(memory.data(), memory.size());
    auto& reply = *google::protobuf::Arena::CreateMessage<v1::Reply>(&arena);
    const size_t now = CountAllocations([&] { table.world().Step(frame, reply); });
    if (i >= 200) allocations += now;
  }
  EXPECT_EQ(allocations, 0U);
}

TEST(Sleep, IdleAgentsFarFromHostilesDoNotThink) {
  Table table;
  table.Play(R"(
    entities { id: 1 identity { archetype: "ogre" } transform {} }
    entities { id: 2 transform { position { x: 100 } } })");
  table.Play();
  EXPECT_EQ(table.world().work().thinks, 0);
  table.Play("motion { ids: 2 x: 20 y: 0 z: 0 }");
  EXPECT_EQ(table.world().work().thinks, 1);
}

TEST(Thinking, IsSpreadOverFrames) {
  Table table;
  v1::Frame frame = table.Next("entities { id: 1000 transform { position { x: 15 } } }");
  for (int id = 1; id <= 500; ++id) {
    v1::Entity& ogre = *frame.add_entities();
    ogre.set_id(id);
    ogre.mutable_identity()->set_archetype("ogre");
    ogre.mutable_transform();
  }
  table.Send(frame);
  int64_t thinks = 0;
  for (int i = 1; i <= 5; ++i) {
    table.Play(absl::StrCat("time_us: ", 100'000 + 20'000 * i));
    EXPECT_NEAR(table.world().work().thinks, 100, 40);
    thinks += table.world().work().thinks;
  }
  EXPECT_EQ(thinks, 500);
}

}  // namespace
}  // namespace wits::test
