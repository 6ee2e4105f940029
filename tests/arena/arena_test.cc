// The arena behind a real client, with replies written by the test.
#include "clients/arena/arena.h"

#include <string>
#include <utility>
#include <vector>

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "absl/strings/str_cat.h"
#include "base/angle.h"
#include "tests/arena/game.h"

namespace wits::arena {
namespace {

constexpr char kSwing[] = "commands {id: 8 entity: 1 use_skill {target: 2 range: 2 cost: 30}}";
constexpr char kSpawnOrc[] = R"(commands {id: 9 spawn {
    ticket: 5 archetype: "orc" position {x: 3} hp: 62 ap: 12 def: 7 mp: 40 radius: 0.6}})";

TEST(Arena, SendsOnlyThePartsThatChanged) {
  Game game;
  const std::string same = "identity {kind: 'tower'} vitals {hp: 50 max_hp: 80}";
  game.Add(1, {1, 0, 2}, {}, same + " casting {skill: 'a'}");
  EXPECT_EQ(game.Sent().entities(0).identity().kind(), "tower");
  game.Add(1, {1, 0, 2}, {}, same + " casting {skill: 'b'}");
  const v1::Frame frame = game.Sent();
  ASSERT_EQ(frame.entities_size(), 1);
  EXPECT_EQ(frame.entities(0).casting().skill(), "b");
  EXPECT_FALSE(frame.entities(0).has_identity() || frame.entities(0).has_vitals());
  EXPECT_EQ(frame.motion().ids_size(), 0);
}

TEST(Arena, ABodyThatComesAndGoesInOneFrameIsReportedWithItsPlace) {
  Game game;
  game.Add(1, {3, 0, 0});
  game.arena.Remove(1);
  const v1::Frame frame = game.Sent();
  EXPECT_EQ(frame.entities(0).transform().position().x(), 3);
  EXPECT_EQ(frame.removals_size(), 1);
}

TEST(Arena, WalksAPathAtItsSpeedAndReportsArrival) {
  Game game;
  game.Add(1, {});
  game.Answer("commands {id: 7 entity: 1 move {speed: 4 path {x: 3} path {x: 3 z: 4.9}}}");
  game.Run(19);
  EXPECT_LT(Distance(game[1].position, {3, 0, 1}), 1e-3);
  EXPECT_LT(DegreesBetween(game[1].facing, {0, 0, 1}), 1);
  game.Run(20);
  EXPECT_LT(Distance(game[1].position, {3, 0, 4.9F}), 1e-3);
  const v1::CommandResult result = game.Sent().events(0).result();
  EXPECT_EQ(result.command(), 7);
  EXPECT_EQ(result.outcome(), v1::OUTCOME_ARRIVED);
}

TEST(Arena, StopsAndTurnsAtAFiniteRate) {
  Game game;
  game.Add(1, {});
  game.Answer(kWalkEast);
  game.Answer(
      "commands {entity: 1 stop {}} commands {entity: 1 face {direction {x: -1} turn_rate: 180}}");
  game.Run(9);
  EXPECT_NEAR(DegreesBetween(game[1].facing, {1, 0, 0}), 90, 0.5);
  game.Run(11);
  EXPECT_EQ(game[1].facing, (Vec3{-1, 0, 0}));
  EXPECT_NEAR(game[1].position.x, 0.2, 1e-4);
}

TEST(Arena, ReportsWhatWasPutAndNotWhereTheBodyHadWalked) {
  Game game;
  game.Add(1, {});
  game.Answer(kWalkEast);
  game.Add(1, {-5, 0, 0});
  EXPECT_THAT(game.Sent().motion().x(), testing::ElementsAre(-5));
}

TEST(Arena, CarriesOutCommandsLateByTheDelay) {
  Game game({.delay = 3});
  game.Add(1, {});
  game.Answer(kWalkEast);
  game.Run(2);
  EXPECT_EQ(game[1].position.x, 0);
  game.Run(1);
  EXPECT_NEAR(game[1].position.x, 0.2, 1e-4);
}

TEST(Arena, ALateCommandNeverReachesTheNextHolderOfAnId) {
  Game game({.delay = 2});
  game.Add(1, {}, {.ap = 10});
  game.Add(2, {1, 0, 0});
  game.Add(3, {0, 0, 5});
  game.Answer(absl::StrCat(kSwing, "commands {entity: 3 move {speed: 4 path {x: 10}}}"));
  for (const uint64_t id : {2, 3}) {
    const Vec3 position = game[id].position;
    game.arena.Remove(id);
    game.Add(id, position);
  }
  game.Run(5);
  EXPECT_EQ(game[1].mp, 70);
  EXPECT_EQ(game[2].hp, 100);
  EXPECT_EQ(game[3].position, (Vec3{0, 0, 5}));
}

TEST(Arena, InRealTimeGoesOnWithoutAReplyAndObeysItWhenItComes) {
  Game game({.lockstep = false});
  game.Add(1, {});
  game.Run(1);
  game.script.silent = true;
  game.Answer(kWalkEast);
  game.Run(3);
  EXPECT_EQ(game[1].position.x, 0);
  game.script.silent = false;
  game.Run(1);
  EXPECT_NEAR(game[1].position.x, 0.2, 1e-4);
}

TEST(Arena, AHitTakesApLessDefAndAtLeastOne) {
  for (const auto& [def, damage] : {std::pair(3.0F, 9.0F), std::pair(50.0F, 1.0F)}) {
    Game game;
    game.Add(1, {}, {.ap = 12});
    game.Add(2, {6.5F, 0, 0}, {.def = def}, "body {radius: 4.2}");
    game.Answer(kSwing);
    const v1::Frame frame = game.Sent();
    EXPECT_EQ(frame.events(0).damage().amount(), damage);
    ASSERT_EQ(frame.entities_size(), 2);
    EXPECT_EQ(frame.entities(0).vitals().mp(), 70);
    EXPECT_EQ(frame.entities(1).vitals().hp(), 100 - damage);
  }
}

TEST(Arena, ASkillMissesATargetThatGotAwayAndStillCosts) {
  Game game;
  game.Add(1, {}, {.ap = 12});
  game.Add(2, {4, 0, 0});
  game.Answer(kSwing);
  EXPECT_EQ(game[2].hp, 100);
  EXPECT_EQ(game[1].mp, 70);
}

TEST(Arena, AHealReportsWhatWasWasted) {
  Game game;
  game.Add(1, {}, {}, "vitals {hp: 90 max_hp: 100}");
  game.arena.Heal(1, 1, 25);
  EXPECT_EQ(game.Sent().events(0).heal().overheal(), 15);
  EXPECT_EQ(game[1].hp, 100);
}

TEST(Arena, WithoutPlayOnlySpawnsAreCarriedOut) {
  for (const bool confirm : {true, false}) {
    Game game({.play = false, .confirm_spawns = confirm});
    game.Add(1, {}, {.ap = 12});
    game.Add(2, {0.1F, 0, 0});
    game.Answer(absl::StrCat(kWalkEast, kSwing, kSpawnOrc));
    game.Run(5);
    EXPECT_EQ(game[1].position, Vec3());
    EXPECT_EQ(game[2].hp, 100);
    EXPECT_EQ(game.arena.bodies().size(), confirm ? 3 : 2);
  }
}

TEST(Arena, SpawnsEachTicketOnceAndClearsAwayItsCorpse) {
  Game game({.corpse_time = kSecond, .first_spawn_id = 1});
  game.Add(1, {}, {.ap = 1000});
  game.Run(1);
  game.Answer(kSpawnOrc);
  game.Answer(kSpawnOrc);
  const v1::Entity orc = game.script.last.entities(0);
  EXPECT_EQ(orc.id(), 2);
  EXPECT_EQ(orc.identity().ticket(), 5);
  EXPECT_EQ(orc.vitals().max_hp(), 62);
  EXPECT_EQ(game[2].build.def, 7);
  game.arena.Hit(1, 2);
  game.Run(19);
  EXPECT_EQ(game.arena.bodies().size(), 2);
  game.Run(1);
  EXPECT_EQ(game.Sent().removals(0).id(), 2);
}

TEST(Arena, AResyncReplacesEarlierCommandsWithEverythingCurrent) {
  Game game;
  game.Add(1, {});
  game.Add(2, {0, 0, 5});
  game.Answer(kWalkEast);
  game.Answer(R"(resync: true everything {
      decisions {entity: 2 mode: MODE_COMBAT}
      commands {id: 3 entity: 2 move {speed: 2 path {x: 10 z: 5}}}})");
  game.Run(9);
  EXPECT_NEAR(game[1].position.x, 0.2, 1e-4);
  EXPECT_NEAR(game[2].position.x, 1, 1e-4);
  EXPECT_EQ(game[2].decision.mode(), v1::MODE_COMBAT);
}

TEST(Arena, AppliesEachVelocityUntilTheNextOrAStop) {
  Game game;
  game.Add(1, {});
  game.Answer(R"(commands {entity: 1 move {guidance: GUIDANCE_VELOCITY speed: 4 path {z: 50}}}
                 steering {ids: 1 generations: 0 x: 2 y: 0 z: 0 airborne: false})");
  game.Run(9);
  EXPECT_LT(Distance(game[1].position, {1, 0, 0}), 1e-3);
  game.Answer("commands {entity: 1 stop {}}");
  game.Run(5);
  EXPECT_LT(Distance(game[1].position, {1, 0, 0}), 1e-3);
}

TEST(Arena, FindsItsOwnWayRoundAnObstacleOrSaysThatThereIsNone) {
  for (const auto& [length, outcome] :
       {std::pair(5, v1::OUTCOME_ARRIVED), std::pair(20, v1::OUTCOME_UNREACHABLE)}) {
    Game game({.terrain = Bake(std::vector<std::string>(9, std::string(12, '.')))});
    game.Add(1, {1, 0, 4});
    game.Add(2, {6, 0, 4}, {},
             absl::StrCat("body {blocks_walking: true box {x: 1 y: 3 z: ", length, "}}"));
    game.Answer(R"(commands {id: 7 entity: 1 move {
        guidance: GUIDANCE_ENGINE speed: 4 destination {x: 11 z: 4} range: 0.5}})");
    for (int frame = 0; frame < 100 && game.Sent().events().empty(); ++frame) {
      ASSERT_GT(ClearanceOf(game[1].position, game[2]).metres, 0.3);
    }
    ASSERT_EQ(game.script.last.events_size(), 1);
    EXPECT_EQ(game.script.last.events(0).result().outcome(), outcome);
    EXPECT_EQ(game[1].position.x > 10, outcome == v1::OUTCOME_ARRIVED);
  }
}

TEST(Arena, AnswersLinesOfSightByItsOwnObstacles) {
  Game game;
  game.Add(1, {});
  game.Add(2, {10, 0, 0});
  game.Add(3, {0, 0, 10});
  game.Add(4, {5, 0, 0}, {}, "body {blocks_sight: true box {x: 1 y: 3 z: 3}}");
  game.Answer("sight_wanted {viewers: [1, 1, 1] targets: [2, 3, 4]}");
  EXPECT_THAT(game.Sent().sight_lines().is_clear(), testing::ElementsAre(false, true, true));
}

}  // namespace
}  // namespace wits::arena
