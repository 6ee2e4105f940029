// How the arena's bodies get past each other.
#include <algorithm>
#include <string>
#include <vector>

#include <gtest/gtest.h>

#include "absl/strings/str_cat.h"
#include "tests/arena/game.h"

namespace wits::arena {
namespace {

TEST(Movement, AWalkerGoesRoundAFixedBodyAndNeverMovesIt) {
  for (const char* shape : {"body {radius: 2}", "body {box {x: 1 y: 3 z: 3}}"}) {
    Game game;
    game.Add(1, {});
    game.Add(2, {5, 0, 0}, {.fixed = true}, shape);
    game.Answer(kWalkEast);
    for (int frame = 0; frame < 100; ++frame) {
      game.Run(1);
      ASSERT_GT(ClearanceOf(game[1].position, game[2]).metres, 0.37) << shape;
    }
    EXPECT_LT(Distance(game[1].position, {10, 0, 0}), 0.01) << shape;
    EXPECT_EQ(game[2].position, (Vec3{5, 0, 0}));
  }
}

TEST(Movement, AWalkerReachesSomeoneWhoShelteredBehindATowerAndStopsAtThem) {
  Game game;
  game.Add(1, {}, {}, "body {radius: 0.7}");
  game.Add(2, {8.9F, 0, 0}, {.fixed = true}, "body {radius: 0.7}");
  game.Add(3, {10, 0, 0});
  game.Answer(kWalkEast);
  game.Run(100);
  EXPECT_NEAR(Distance(game[1].position, game[3].position), 0.7 + 0.4, 0.15);
  EXPECT_LT(Distance(game[3].position, {10, 0, 0}), 0.3);
}

TEST(Movement, AWalkerBacksOutFromBetweenATowerAndAWall) {
  for (const float tower_z : {0.7F, 1.0F, 1.3F}) {
    Game game({.terrain = Bake(std::vector<std::string>(6, std::string(12, '.')))});
    game.Add(1, {1, 0, 0.45F});
    game.Add(2, {6, 0, tower_z}, {.fixed = true}, "body {radius: 0.7}");
    game.arena.WalkAlong(1, {{{11, 0, 0.45F}}}, 4);
    game.Run(100);
    EXPECT_NEAR(game[1].position.x, 11, 0.01) << tower_z;
  }
}

TEST(Movement, ChasersSentToOneSpotSurroundTheirTarget) {
  Game game;
  game.Add(9, {10, 0, 0}, {.fixed = true}, "body {radius: 1.5}");
  for (uint64_t id = 1; id <= 4; ++id) {
    game.Add(id, {});
    game.Answer(absl::StrCat("commands {entity: ", id, R"( move {
        way: WAY_CHASE target: 9 destination {x: 10} range: 0.6 speed: 4 path {x: 7.5}}})"));
    game.Run(100);
    EXPECT_LT(Gap(game[id], game[9]), 0.7) << id;
  }
}

TEST(Movement, APileSpreadsOutButNotThroughAWall) {
  Game game({.terrain = Bake(std::vector<std::string>(8, "......#......"))});
  for (uint64_t id = 1; id <= 12; ++id) game.Add(id, {5.5F, 0, 4});
  game.Run(100);
  for (const auto& [id, body] : game.arena.bodies()) {
    EXPECT_LT(body.position.x, 5.61);
    for (uint64_t other = 1; other < id; ++other) {
      EXPECT_GT(Distance(body.position, game[other].position), 0.75);
    }
  }
}

TEST(Movement, TwoCrowdsPassEachOtherAndAnIdlerInANarrowCorridor) {
  const std::string room = "......########......";
  Game game({.terrain = Bake({room, room, room, std::string(20, '.'), room, room, room})});
  game.Add(99, {10, 0, 3.5F});
  for (uint64_t id = 1; id <= 12; ++id) {
    const float z = 0.5F + static_cast<float>(id) / 2;
    std::vector<Corner> path = {{{1, 0, z}}, {{5.5F, 0, 3.5F}}, {{14.5F, 0, 3.5F}}, {{19, 0, z}}};
    if (id % 2 == 0) std::ranges::reverse(path);
    game.Add(id, path.front().place);
    game.arena.WalkAlong(id, path, 4);
  }
  game.Run(20 * 20);
  for (uint64_t id = 1; id <= 12; ++id) {
    EXPECT_NEAR(game[id].position.x, id % 2 == 0 ? 1 : 19, 2) << id;
  }
}

}  // namespace
}  // namespace wits::arena
