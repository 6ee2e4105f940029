// Where a siege's buildings and barricades may stand, and what it counts.
#include <string>
#include <vector>

#include <gtest/gtest.h>

#include "clients/arena/siege/barricades.h"
#include "clients/arena/siege/layout.h"
#include "clients/arena/siege/siege.h"
#include "tests/arena/game.h"

namespace wits::arena {
namespace {

TEST(Layout, KeepsToGroundThatTheWidestMonsterCanWalk) {
  // The far room is behind a door that only the narrow fit through.
  std::vector<std::string> rows(13, std::string(40, '.') + "#" + std::string(12, '.'));
  rows[6][40] = '.';
  const nav::BakeSettings bake = {.sizes = {{.radius = 0.4F}, {.radius = 0.9F}}};
  const absl::StatusOr<Layout> layout = LayOutSiege(Bake(rows, bake), bake.sizes);
  ASSERT_EQ(layout.status(), absl::OkStatus());
  ASSERT_FALSE(layout->spawn_points.empty());
  for (const Vec3 point : layout->spawn_points) {
    EXPECT_LT(point.x, 40);
    EXPECT_GT(Distance(point, layout->nexus), 14);
  }
  for (const Vec3 tower : layout->towers) {
    EXPECT_LT(tower.x, 40);
    EXPECT_GT(Distance(tower, layout->nexus), (kNexusShape.size.x + kTowerShape.size.x) / 2);
  }
}

TEST(Layout, TowersLeaveANarrowRoadOpenToTheWidestMonster) {
  std::vector<std::string> rows(7, std::string(40, '#') + std::string(7, '.'));
  rows[2] = rows[3] = rows[4] = std::string(47, '.');
  const nav::BakeSettings bake = {.sizes = {{.radius = 0.4F}, {.radius = 0.7F}}};
  const auto terrain = Bake(rows, bake);
  const Layout layout = LayOutSiege(terrain, bake.sizes).value();
  ASSERT_FALSE(layout.towers.empty());
  nav::Ground ground(terrain);
  for (size_t i = 0; i < layout.towers.size(); ++i) {
    ASSERT_EQ(ground.Put(i, {layout.towers[i], kTowerShape}), absl::OkStatus());
  }
  ground.Commit();
  nav::Path path;
  ground.FindPath({.mesh = 1, .from = layout.spawn_points.at(0), .to = layout.nexus}, path);
  EXPECT_EQ(path.status, nav::PathStatus::kComplete);
}

TEST(Layout, AWallInTheGateSealsItsRoad) {
  std::vector<std::string> rows(13, std::string(30, '#') + std::string(13, '.'));
  for (int row = 4; row < 9; ++row) rows[row] = std::string(43, '.');
  const auto terrain = Bake(rows);
  const std::vector<Vec3> start = {{2, 0, 6.5F}};
  const Layout layout = LayOutSiege(terrain, std::vector{nav::AgentSize()}, start).value();
  ASSERT_EQ(layout.gates.size(), 1);
  Game game({.terrain = terrain});
  ASSERT_TRUE(Barricades(game.arena, layout).TryClose(layout.gates[0]));
  game.Run(1);
  nav::Path path;
  game.arena.geometry().ground().FindPath({.from = start[0], .to = layout.nexus}, path);
  EXPECT_EQ(path.status, nav::PathStatus::kPartial);
}

TEST(Siege, CountsEachMonsterThatIsReportedStuckOnce) {
  Script script;
  client::Client wits(std::make_unique<ScriptedTransport>(script), Parse<v1::Open>("world: 'w'"));
  Siege siege(wits, {}, {.hero_posts = {{5, 0, 0}}}, 1);
  for (const char* reply : {"decisions {entity: 70 stuck: true} decisions {entity: 71}",
                            "decisions {entity: 70} decisions {entity: 72 stuck: true}",
                            "decisions {entity: 70 stuck: true}"}) {
    script.next = Parse<v1::Reply>(reply);
    siege.Play(siege.tally().frames * kTick);
    ASSERT_EQ(siege.EndFrame(), absl::OkStatus());
  }
  EXPECT_EQ(siege.tally().stuck, 2);
}

// A road 8 m wide, which two barricades side by side close.
class OnARoad : public testing::Test {
 protected:
  static constexpr Vec3 kAlong = {1, 0, 0};

  Game game{{.terrain = Bake(std::vector<std::string>(8, std::string(40, '.')))}};
  Barricades barricades{game.arena, {.nexus = {35, 0, 4}, .spawn_points = {{2, 0, 4}}}};
};

TEST_F(OnARoad, BarricadesMayCloseTheLastGap) {
  EXPECT_TRUE(barricades.TryRaise({20, 0, 1.5F}, kAlong));
  EXPECT_TRUE(barricades.TryRaise({20, 0, 6}, kAlong));
  const v1::Frame& frame = game.Sent();
  ASSERT_EQ(frame.entities_size(), 2);
  EXPECT_TRUE(frame.entities(0).body().blocks_walking());
  EXPECT_FALSE(frame.entities(0).body().blocks_sight());
}

TEST_F(OnARoad, AGateIsNotClosedOnAHeroWhoIsOutside) {
  const Gate gate = {.middle = {20, 0, 4}, .outward = {-1, 0, 0}, .width = 8};
  game.Add(1, {10, 0, 4});
  EXPECT_FALSE(barricades.TryClose(gate));
  game.Add(1, {30, 0, 4});
  EXPECT_TRUE(barricades.TryClose(gate));
  EXPECT_FALSE(barricades.IsClear(gate));
}

TEST_F(OnARoad, ABarricadeStartsAtAWallAndDoesNotStandInIt) {
  ASSERT_TRUE(barricades.TryRaise({20, 0, 0.5F}, kAlong));
  const Body& wall = game.arena.bodies().begin()->second;
  EXPECT_NEAR(wall.position.z - wall.box.z / 2, 0, 0.5);
}

TEST_F(OnARoad, ABarricadeIsNotBuiltOnAnybody) {
  game.Add(1, {20, 0, 2});
  EXPECT_FALSE(barricades.TryRaise({20, 0, 1.5F}, kAlong));
}

TEST_F(OnARoad, ABarricadeCrumblesAfterTwentyFiveSeconds) {
  ASSERT_TRUE(barricades.TryRaise({20, 0, 1.5F}, kAlong));
  game.Run(25 * 20 - 1);
  barricades.Crumble();
  EXPECT_EQ(game.arena.bodies().size(), 1);
  game.Run(1);
  barricades.Crumble();
  EXPECT_EQ(game.arena.bodies().size(), 0);
  EXPECT_TRUE(barricades.TryRaise({20, 0, 1.5F}, kAlong));
}

}  // namespace
}  // namespace wits::arena
