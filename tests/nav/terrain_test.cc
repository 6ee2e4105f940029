#include "nav/terrain.h"

#include <gmock/gmock.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "base/angle.h"
#include "base/random.h"
#include "tests/nav/levels.h"

namespace wits::nav {
namespace {

using enum PathStatus;

MATCHER_P2(IsNear, point, within, "") {
  *result_listener << "at " << arg.x << " " << arg.y << " " << arg.z;
  return Distance(arg, point) <= within;
}

TEST(PathTest, OnTheOpenPlaneAPathIsAStraightLineAtAnyHeight) {
  const auto plane = Terrain::OpenPlane();
  const Path path = PathOf(*plane, {.mesh = 3, .from = {-9e5F, 50, 0}, .to = {9e5F, 50, 0}});
  EXPECT_EQ(path.status, kComplete);
  EXPECT_THAT(path.points, testing::ElementsAre(Vec3{-9e5F, 50, 0}, Vec3{9e5F, 50, 0}));
  EXPECT_EQ(plane->NearestGround(0, {1, -7, 2}), (Vec3{1, -7, 2}));
  EXPECT_EQ(plane->Slide(0, {1, 3, 2}, {5, 3, 2}), (Vec3{5, 3, 2}));
  EXPECT_TRUE(plane->ClearLine({0, -1, 0}, {5, 1, 5}));
  EXPECT_TRUE(plane->MainGround(0).empty());
}

TEST(PathTest, APathBendsAtTheRadiusFromEachCorner) {
  const Path path = PathOf(*Baked(GridLevel({".#.", ".#.", "..."})),
                           {.from = CellMiddle(0, 0), .to = CellMiddle(2, 0)});
  EXPECT_EQ(path.status, kComplete);
  EXPECT_THAT(path.points,
              testing::ElementsAre(CellMiddle(0, 0), IsNear(Vec3{0.6F, 0, 2.4F}, 1e-4F),
                                   IsNear(Vec3{2.4F, 0, 2.4F}, 1e-4F), CellMiddle(2, 0)));
  EXPECT_NEAR(path.length, 1.8 + 2 * std::hypot(0.1, 1.9), 1e-4);
}

TEST(PathTest, EachSizePassesOnlyTheGapsThatItFits) {
  const auto terrain = Baked(GridLevel({"...#...", ".......", "...#..."}),
                             {.sizes = {{0, 2}, {0.4F, 2}, {0.5F, 2}, {0.6F, 2}}});
  for (int mesh = 0; mesh < 4; ++mesh) {
    EXPECT_EQ(PathOf(*terrain, {mesh, CellMiddle(1, 1), CellMiddle(5, 1)}).status,
              mesh < 3 ? kComplete : kPartial);
  }
}

TEST(PathTest, NobodySlipsBetweenWallsThatMeetAtACorner) {
  const auto terrain = Baked(GridLevel({".#", "#."}), {.sizes = {{0, 2}}});
  EXPECT_EQ(PathOf(*terrain, {0, CellMiddle(0, 0), CellMiddle(1, 1)}).status, kPartial);
}

TEST(PathTest, OneQuadIsGroundAtItsOwnHeight) {
  Level level;
  AddFloor({-5, 2, -5}, {5, 2, 5}, level);
  const Path path = PathOf(*Baked(level), {.from = {-4, 2.3F, -4}, .to = {4, 2, 4}});
  EXPECT_EQ(path.status, kComplete);
  EXPECT_THAT(path.points, testing::ElementsAre(Vec3{-4, 2, -4}, Vec3{4, 2, 4}));
}

TEST(PathTest, EndsThatHugAWallSnapAndAStartFarFromTheGroundHasNoPath) {
  const auto terrain = Baked(GridLevel({"....", "....", "####"}));
  const Path path = PathOf(*terrain, {.from = {0.05F, 0, 0.05F}, .to = {3.95F, 0, 1.95F}});
  EXPECT_EQ(path.status, kComplete);
  EXPECT_THAT(path.points, testing::ElementsAre(IsNear(Vec3{0.4F, 0, 0.4F}, 1e-4F),
                                                IsNear(Vec3{3.6F, 0, 1.6F}, 1e-4F)));
  EXPECT_EQ(PathOf(*terrain, {.from = {50, 0, 0}, .to = {1, 0, 1}}).status, kNone);
  EXPECT_EQ(PathOf(*terrain, {.from = {1, 0, 1}, .to = {NAN, 0, 1}}).status, kNone);
  EXPECT_EQ(PathOf(*terrain, {.from = {1, 0, 1}, .to = {5000, 0, 1}}).status, kPartial);
  EXPECT_FALSE(terrain->NearestGround(0, {2, 3, 2.5F}, 1)) << "the top of a wall is not ground";
}

TEST(PathTest, ATargetOnABalconyWithNoWayUpGivesAPartialPathOnTheFloor) {
  const auto terrain = Baked(BalconyLevel(false));
  PathQuery query = {.from = {2, 0, 10}, .to = {17, 4, 10}};
  const Path path = PathOf(*terrain, query);
  EXPECT_EQ(path.status, kPartial);
  EXPECT_THAT(path.points, testing::ElementsAre(query.from, Vec3{17, 0, 10}));
  query.within = 4.1F;
  EXPECT_EQ(PathOf(*terrain, query).status, kComplete);
  EXPECT_THAT(*terrain->NearestGround(0, {14.1F, 4, 10}), IsNear(Vec3{14.4F, 4, 10}, 0.3F));
  EXPECT_EQ(terrain->NearestGround(0, {17, 2, 10}), (Vec3{17, 0, 10}));
  EXPECT_FALSE(terrain->CanWalkStraight(0, query.from, query.to));
  EXPECT_THAT(terrain->MainGround(0), testing::Each(testing::Field(&Vec3::y, 0)));
}

TEST(PathTest, APathUpARampKeepsToItsSurface) {
  const auto terrain = Baked(BalconyLevel(true));
  const Path path = PathOf(*terrain, {.from = {1, 0, 1.5F}, .to = {19, 4, 1.5F}});
  ASSERT_EQ(path.status, kComplete);
  for (size_t i = 1; i < path.points.size(); ++i) {
    for (const float share : {0.0F, 0.25F, 0.5F, 0.75F}) {
      const Vec3 at = path.points[i - 1] + (path.points[i] - path.points[i - 1]) * share;
      EXPECT_NEAR(at.y, std::clamp(0.4F * (at.x - 4), 0.0F, 4.0F), 0.4) << at.x;
    }
  }
}

TEST(PathTest, RollingHillsAreOnePieceOfGroundAndPathsFollowThem) {
  const auto height = [](Vec3 at) { return 3 * SinDegrees(9 * at.x) * CosDegrees(7 * at.z); };
  constexpr int kSide = 61;
  Level level;
  for (int i = 0; i < kSide * kSide; ++i) {
    const Vec3 at = CellMiddle(i % kSide, i / kSide);
    level.vertices.push_back(Raised(at, height(at)));
    if (i % kSide > 0 && i > kSide) AddFace(std::array{i, i - kSide, i - kSide - 1, i - 1}, level);
  }
  const auto terrain = Baked(level);
  for (int trip = 0; trip < 100; ++trip) {
    const auto place = [&](int end) {
      const Vec3 at = {2 + 56 * RandomUnit(trip, end, 0), 0, 2 + 56 * RandomUnit(trip, end, 1)};
      return Raised(at, height(at));
    };
    const Path path = PathOf(*terrain, {0, place(0), place(1)});
    ASSERT_EQ(path.status, kComplete);
    for (size_t i = 1; i < path.points.size(); ++i) {
      const Vec3 middle = (path.points[i - 1] + path.points[i]) * 0.5F;
      EXPECT_NEAR(middle.y, height(middle), 0.5);
    }
    EXPECT_TRUE(terrain->CanWalkStraight(0, place(0), place(1)));
  }
}

TEST(PathTest, AnImportedMeshIsNotShrunkAndMayFaceEitherWay) {
  Level level = {.is_navmesh = true};
  AddFloor({0, 0, 0.5F}, {30, 0, 0}, level);
  const Path path = PathOf(*Baked(level), {.from = {0.05F, 0, 0.25F}, .to = {29.9F, 0, 0.25F}});
  EXPECT_EQ(path.status, kComplete);
  EXPECT_NEAR(path.length, 29.85, 0.01);
}

// Row after row, there and back.
Rows Serpent(int bends) {
  Rows rows = {"........"};
  for (int i = 0; i < bends; ++i) {
    rows.insert(rows.end(), {i % 2 == 0 ? "#######." : ".#######", "........"});
  }
  return rows;
}

TEST(PathTest, ALongPathIsNeverCutAndASpentBudgetSaysSo) {
  const auto terrain = Baked(GridLevel(Serpent(1000)));
  PathQuery query = {.from = CellMiddle(0, 0), .to = CellMiddle(7, 2000)};
  const Path path = PathOf(*terrain, query);
  EXPECT_EQ(path.status, kComplete);
  EXPECT_EQ(path.points.size(), 2 + 2 * 1000);
  query.max_work = 100;
  const Path cut = PathOf(*terrain, query);
  EXPECT_EQ(cut.status, kOutOfBudget);
  EXPECT_TRUE(cut.points.empty());
}

TEST(PathTest, AnUnreachableEndCostsNoSearchOfTheWholeLevel) {
  Rows rows = RandomRows(60, 60, 0.1F, 1);
  rows.insert(rows.begin(), {std::string(60, '.'), std::string(60, '#')});
  const Path path = PathOf(*Baked(GridLevel(rows)), {0, CellMiddle(0, 2), CellMiddle(3, 0)});
  EXPECT_EQ(path.status, kPartial);
  EXPECT_THAT(path.points.back(), IsNear(Vec3{3.5F, 0, 2.4F}, 1e-3F));
  EXPECT_LT(path.work, 20);
}

TEST(AreaTest, DearGroundIsCrossedOnlyWhenThatIsCheaperThanGoingRound) {
  const auto terrain = Baked(GridLevel(Rows(20, std::string(20, '.'))),
                             {.volumes = {AreaVolume::Box({8, 0, 0}, {12, 1, 14}, 1)}});
  const auto length = [&](float cost) {
    const std::array costs = {1.0F, cost};
    return PathOf(*terrain, {.from = {2, 0, 6}, .to = {18, 0, 6}, .area_costs = costs}).length;
  };
  // Across costs 12 + 4 x cost, and round 10 + 4 + 10.
  EXPECT_NEAR(length(2), 16, 1e-3);
  EXPECT_NEAR(length(4), 24, 1e-3);
  EXPECT_NEAR(length(kBarred), 24, 1e-3);
}

TEST(AreaTest, ACheapRoadIsWorthADetour) {
  const auto terrain = Baked(GridLevel(Rows(10, std::string(60, '.'))),
                             {.volumes = {AreaVolume::Box({0, 0, 7}, {60, 1, 9}, 1)}});
  const std::array costs = {1.0F, 0.25F};
  const Path path = PathOf(*terrain, {.from = {2, 0, 2}, .to = {58, 0, 2}, .area_costs = costs});
  ASSERT_GE(path.points.size(), 4);
  // By Snell's law the road is joined 1.3 m along.
  EXPECT_THAT(path.points[1], IsNear(Vec3{3.3F, 0, 7}, 2));
  EXPECT_THAT(path.points[path.points.size() - 2], IsNear(Vec3{56.7F, 0, 7}, 2));
}

TEST(AreaTest, ABarredMoatStopsAPathAtItsBankAndAnAgentInItGetsOut) {
  Level level;
  AddFloor({0, 0, 0}, {8, 0, 6}, level);
  AddFloor({8, 0, 0}, {12, 0, 6}, level, 1);
  AddFloor({12, 0, 0}, {20, 0, 6}, level);
  const auto terrain = Baked(level);
  const std::array costs = {1.0F, kBarred};
  const Path path = PathOf(*terrain, {.from = {2, 0, 3}, .to = {18, 0, 3}, .area_costs = costs});
  EXPECT_EQ(path.status, kPartial);
  EXPECT_THAT(path.points.back(), IsNear(Vec3{8, 0, 3}, 0.2F));
  const Path out = PathOf(*terrain, {.from = {11, 0, 3}, .to = {18, 0, 3}, .area_costs = costs});
  EXPECT_EQ(out.status, kComplete);
  EXPECT_EQ(out.points.front(), (Vec3{11, 0, 3}));
}

TEST(AreaTest, AConcaveVolumeLeavesItsNotchAndOtherFloorsAlone) {
  const AreaVolume corner = {
      {{15, 0, 2}, {19, 0, 2}, {19, 0, 4}, {17, 0, 4}, {17, 0, 9}, {15, 0, 9}}, -1, 1, 1};
  const auto terrain = Baked(BalconyLevel(true), {.volumes = {corner}});
  const std::array costs = {1.0F, kBarred};
  const auto status = [&](Vec3 to) {
    return PathOf(*terrain, {.from = {2, 0, 10}, .to = to, .area_costs = costs}).status;
  };
  EXPECT_EQ(status({16, 0, 6}), kPartial);
  EXPECT_EQ(status({18, 0, 6}), kComplete);
  EXPECT_EQ(status({16, 4, 6}), kComplete);
}

TEST(LinkTest, ALinkIsUsedOnlyInItsDirectionAndByThoseWhoMay) {
  const Link drop = {{15, 4, 10}, {12, 0, 10}, /*two_way=*/false, /*kind=*/5};
  const auto terrain = Baked(BalconyLevel(false), {.links = {drop}});
  const Vec3 above = {18, 4, 10};
  const Vec3 below = {2, 0, 10};
  const Path down = PathOf(*terrain, {.from = above, .to = below, .link_kinds = 1 << 5});
  EXPECT_EQ(down.status, kComplete);
  EXPECT_THAT(down.points, testing::ElementsAre(above, drop.from, drop.to, below));
  EXPECT_THAT(down.links, testing::ElementsAre(PathLink{1, 5}));
  EXPECT_EQ(PathOf(*terrain, {.from = above, .to = below, .link_kinds = 1 << 4}).status, kPartial);
  const Path up = PathOf(*terrain, {.from = below, .to = above});
  EXPECT_EQ(up.status, kPartial);
  EXPECT_EQ(up.points.back(), (Vec3{18, 0, 10}));
}

TEST(LinkTest, ABlinkIsTakenWhenItCostsLessThanWalkingEvenIfItStartsBehind) {
  const Level level = GridLevel(Rows(3, std::string(200, '.')));
  const auto links_taken = [&](float cost) {
    const auto terrain = Baked(level, {.links = {{{199, 0, 1}, {1, 0, 1}, true, 0, cost}}});
    return PathOf(*terrain, {.from = {40, 0, 1}, .to = {160, 0, 1}}).links.size();
  };
  // Walking costs 120, and blinking 78 and the link.
  EXPECT_EQ(links_taken(40), 1);
  EXPECT_EQ(links_taken(44), 0);
}

TEST(WalkTest, ABodySlidesAlongAWallAndStopsInACorner) {
  const auto terrain = Baked(GridLevel({"......", "......", "####..", "......"}));
  EXPECT_THAT(terrain->Slide(0, {1, 0, 1}, {3, 0, 3.5F}), IsNear(Vec3{3, 0, 1.6F}, 1e-4F));
  EXPECT_THAT(terrain->Slide(0, {1, 0, 1}, {-5, 0, -9}), IsNear(Vec3{0.4F, 0, 0.4F}, 1e-4F));
  EXPECT_EQ(terrain->Slide(0, {1, 0, 1}, {5.5F, 0, 1.5F}), (Vec3{5.5F, 0, 1.5F}));
  EXPECT_EQ(terrain->Slide(0, {90, 0, 1}, {91, 0, 1}), (Vec3{90, 0, 1}));
  EXPECT_TRUE(terrain->CanWalkStraight(0, {0.4F, 0, 1.6F}, {5.6F, 0, 1.6F})) << "along the wall";
  EXPECT_FALSE(terrain->CanWalkStraight(0, {1, 0, 1}, {1, 0, 3.5F}));
}

TEST(WalkTest, ARandomWalkNeverEntersAWallAndIsNeverHeldUpInTheOpen) {
  const Level level = GridLevel(RandomRows(70, 70, 0.2F, 2));
  const auto terrain = Baked(level);
  Vec3 at = CellMiddle(0, 0);
  for (int step = 0; step < 20000; ++step) {
    const Vec3 to = at + Vec3{RandomUnit(1, step / 8) - 0.5F, 0, RandomUnit(2, step / 8) - 0.5F};
    const Vec3 next = terrain->Slide(0, at, to);
    ASSERT_TRUE(KeepsClear(level.grid, {.points = {next, next}}, 0.4F));
    ASSERT_LE(Distance(next, to), Distance(at, to) + 1e-3F);
    if (KeepsClear(level.grid, {.points = {at, to}}, 0.5F)) {
      ASSERT_THAT(next, IsNear(to, 1e-4F)) << step;
    }
    at = next;
  }
}

TEST(WalkTest, TheWallsNearAPointAreThoseOfItsOwnRoomWithTheGroundOnTheirLeft) {
  const auto terrain = Baked(GridLevel({"........", "........", "########", "........"}));
  std::vector<Wall> walls;
  terrain->WallsNear(0, {4, 0, 1.5F}, 0.05F, walls);
  EXPECT_TRUE(walls.empty());
  terrain->WallsNear(0, {4, 0, 1.5F}, 3, walls);
  ASSERT_EQ(walls.size(), 2);
  for (const Wall& wall : walls) {
    EXPECT_NEAR(wall.a.z, wall.b.x > wall.a.x ? 0.4 : 1.6, 1e-4);
    EXPECT_NEAR(Distance(wall.a, wall.b), 7.2, 1e-4);
  }
}

TEST(SightTest, AWallHidesUpToItsTopAndTheFloorDoesNotHideWhatStandsOnIt) {
  const auto terrain = Baked(GridLevel({".....", "..#..", "....."}));
  EXPECT_FALSE(terrain->ClearLine({0.5F, 2.9F, 1.5F}, {4.5F, 2.9F, 1.5F}));
  EXPECT_FALSE(terrain->ClearLine({2.5F, 1.5F, 2.5F}, {2.5F, 1.5F, 0.5F})) << "through a seam";
  EXPECT_TRUE(terrain->ClearLine({0.5F, 3.1F, 1.5F}, {4.5F, 3.1F, 1.5F}));
  EXPECT_TRUE(terrain->ClearLine({0.5F, 1.7F, 0.5F}, {4.5F, 0, 0.5F}));
  EXPECT_TRUE(terrain->ClearLine({0.5F, 0, 0.5F}, {4.5F, 0, 0.5F}));
  EXPECT_FALSE(terrain->ClearLine({0.5F, 1, 0.5F}, {NAN, 1, 0.5F}));
}

}  // namespace
}  // namespace wits::nav
