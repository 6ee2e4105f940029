// What the arena does with skills, doors, forms and corpses.
#include <string>

#include <gtest/gtest.h>

#include "absl/strings/str_cat.h"
#include "tests/arena/game.h"

namespace wits::arena {
namespace {

// An archer with 10 AP, and a target 10 m east of it.
class Duel : public Game {
 public:
  explicit Duel(ArenaOptions options = {}) : Game(std::move(options)) {
    Add(1, {}, {.ap = 10}, "identity {archetype: 'archer'}");
    Add(2, {10, 0, 0});
  }
  void Shoot(const std::string& how) {
    Answer(absl::StrCat("commands {id: 8 entity: 1 use_skill {",
                        "skill: 'shoot' target: 2 range: 20 aim {x: 10} ", how, "}}"));
  }
};

TEST(Skills, AWideShotMisses) {
  Duel game;
  game.Shoot("wide: true");
  EXPECT_EQ(game[2].hp, 100);
}

TEST(Skills, TheRoundsOfABurstHitOneByOneUntilItIsCancelled) {
  Duel game;
  game.Shoot("rounds: 4 burst_interval: 0.1");
  EXPECT_EQ(game[2].hp, 90);
  game.Run(2);
  EXPECT_EQ(game[2].hp, 80);
  game.Answer("commands {entity: 1 cancel {}}");
  game.Run(10);
  EXPECT_EQ(game[2].hp, 80);
}

TEST(Skills, AProjectileTakesItsTimeAndOutlivesItsShooter) {
  Duel game;
  game.Shoot("projectile_speed: 20");
  game.arena.Remove(1);
  game.Run(9);
  EXPECT_EQ(game[2].hp, 100);
  game.Run(1);
  EXPECT_EQ(game[2].hp, 90);
}

TEST(Skills, AProjectileOrALockedAimCanBeDodged) {
  Duel game;
  game.Shoot("projectile_speed: 20");
  game.Add(2, {10, 0, 2});
  game.Run(20);
  game.Answer("commands {entity: 1 telegraph {skill: 'shoot' aim_locked: true}}");
  game.Shoot("");
  EXPECT_EQ(game[2].hp, 100);
  game.Shoot("");
  EXPECT_EQ(game[2].hp, 90);
}

TEST(Skills, AFriendlySkillHealsByItsPower) {
  Duel game({.skill_power = {{"shoot", 3}}});
  game.Add(2, {10, 0, 0}, {}, "vitals {hp: 50}");
  game.Shoot("friendly: true");
  EXPECT_EQ(game[2].hp, 80);
  EXPECT_EQ(game.Sent().events(0).heal().skill(), "shoot");
}

TEST(Skills, ATauntIsToldToWitsForAnAgentAndNotedForABot) {
  Duel game({.skill_power = {{"shoot", 0}}});
  game.Shoot("taunt: 2");
  EXPECT_EQ(game[2].taunted_by, 1);
  EXPECT_EQ(game[2].taunted_until, game.arena.now() + 2 * kSecond);
  EXPECT_EQ(game.Sent().events_size(), 0);
  game.Add(2, {10, 0, 0}, {}, "identity {archetype: 'guard'}");
  game.Shoot("taunt: 2");
  EXPECT_EQ(game.Sent().events(0).taunt().duration(), 2);
}

TEST(Skills, ARetargetFadesTheThreatOfAnAgentsTarget) {
  Duel game({.skill_power = {{"shoot", 0}}});
  game.Add(3, {12, 0, 0});
  game.Answer("decisions {entity: 2 target: 3}");
  game.Shoot("retarget: true");
  const v1::AdjustThreat fade = game.Sent().events(0).adjust_threat();
  EXPECT_EQ(fade.source(), 3);
  EXPECT_EQ(fade.target(), 2);
  EXPECT_TRUE(fade.has_scale() && fade.scale() == 0 && fade.duration() > 0);
}

TEST(Skills, AnImmortalKeepsItsLastHpAndAnUnattackableIsNotHit) {
  Duel game({.skill_power = {{"shoot", 50}}});
  game.Answer("decisions {entity: 2 unattackable: true}");
  game.Shoot("");
  EXPECT_EQ(game[2].hp, 100);
  game.Answer("decisions {entity: 2 immortal: true}");
  game.Shoot("");
  EXPECT_EQ(game[2].hp, 1);
}

TEST(Skills, OneThatTheArenaTimesIsStartedGivenItsCooldownAndFinished) {
  Duel game({.timings = {{"archer", {{"shoot", {.animation = 1, .cooldown = 4}}}}}});
  game.Shoot("");
  const Micros began = game.arena.now();
  const v1::Frame frame = game.Sent();
  EXPECT_EQ(frame.events(0).result().outcome(), v1::OUTCOME_STARTED);
  EXPECT_EQ(frame.events(1).set_cooldown().seconds(), 4);
  for (int i = 0; i < 40 && game.Sent().events().empty();) ++i;
  ASSERT_EQ(game.script.last.events_size(), 1);
  EXPECT_EQ(game.script.last.events(0).result().outcome(), v1::OUTCOME_FINISHED);
  EXPECT_NEAR(ToSeconds(game.script.last.time_us() - began), 1, 0.55);
}

TEST(Skills, OneThatIsRefusedCostsNothingAndDoesNothing) {
  Duel game({.timings = {{"archer", {{"shoot", {}}}}}, .refusals = 1});
  game.Shoot("cost: 30");
  EXPECT_EQ(game.Sent().events(0).result().outcome(), v1::OUTCOME_REFUSED);
  EXPECT_EQ(game[1].mp, 100);
  EXPECT_EQ(game[2].hp, 100);
}

TEST(Commands, AnOpenDoorLetsWalkersThroughAndDoesNotCloseOnThem) {
  Game game;
  game.Add(1, {});
  game.Add(2, {4, 0, 0}, {}, "body {blocks_walking: true blocks_sight: true box {x: 1 y: 3 z: 9}}");
  game.Answer("commands {entity: 1 operate {target: 2 verb: 'open'}}");
  EXPECT_FALSE(game.Sent().entities(0).body().blocks_sight());
  game.Answer(kWalkEast);
  game.Run(18);
  const char* close = "commands {entity: 1 operate {target: 2 verb: 'close'}}";
  game.Answer(close);
  EXPECT_TRUE(game[2].is_open());
  game.Run(30);
  EXPECT_LT(Distance(game[1].position, {10, 0, 0}), 1e-3);
  game.Answer(close);
  EXPECT_TRUE(game[2].blocks_walking() && game[2].parts.body().blocks_sight());
}

TEST(Commands, ATransformationKeepsTheShareOfHpThatTheBodyHasByThen) {
  Duel game;
  game.Add(1, {}, {}, "vitals {hp: 40}");
  game.Answer(R"(commands {entity: 1 transform {
      archetype: "bear" radius: 1 hp: 150 max_hp: 300 ap: 25 def: 4}})");
  const v1::Entity bear = game.Sent().entities(0);
  EXPECT_EQ(bear.identity().archetype(), "bear");
  EXPECT_EQ(bear.vitals().hp(), 120);
  EXPECT_EQ(game[1].radius, 1);
  EXPECT_EQ(game[1].build.ap, 25);
}

TEST(Commands, ACorpseDropsWhatWasAskedInLifeButObeysItsLastOrders) {
  Duel game({.delay = 1});
  game.Shoot("");
  game.arena.Send(Parse<v1::Event>("death {entity: 1}"));
  game.Answer("commands {entity: 1 drop_loot {loot: 'gold' source: 2}}");
  EXPECT_EQ(game[2].hp, 100);
  game.Answer("commands {entity: 1 despawn {}}");
  ASSERT_EQ(game.arena.happenings().size(), 1);
  EXPECT_EQ(game.arena.happenings()[0].name, "gold");
  game.Run(1);
  EXPECT_EQ(game.Sent().removals(0).id(), 1);
}

TEST(Commands, ASummonIsReportedWithItsOwner) {
  Duel game;
  game.Answer("commands {spawn {ticket: 5 archetype: 'imp' hp: 9 summoned: true owner: 1}}");
  const v1::Frame frame = game.Sent();
  EXPECT_EQ(frame.entities(0).identity().owner(), 1);
}

}  // namespace
}  // namespace wits::arena
