// Levels in the wrong axes or unit are noticed, and odd but sound ones are not.

#include "nav/diagnosis.h"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <cmath>
#include <numeric>

#include "base/files.h"
#include "nav/read/readers.h"
#include "tests/levels/samples.h"
#include "tests/support/paths.h"

namespace wits::nav {
namespace {

using testing::HasSubstr;

Level LevelOfCorners(const std::vector<Vec3>& corners) {
  Level level = {.name = "a", .vertices = corners};
  level.triangles.resize(corners.size());
  std::iota(level.triangles.begin(), level.triangles.end(), 0);
  return level;
}

Level Moved(Level level, Vec3 (*move)(Vec3)) {
  for (Vec3& vertex : level.vertices) vertex = move(vertex);
  return level;
}

std::string BakeRefusal(const Level& level) {
  return std::string(Terrain::Bake(level, {}).status().message());
}

void ExpectWrongAxesAndUnitsAreNamed(const Level& level) {
  EXPECT_EQ(Diagnose(level, {}).advice, "");
  EXPECT_THAT(BakeRefusal(Moved(level, [](Vec3 p) { return Vec3{p.x, -p.z, p.y}; })),
              HasSubstr("set axes to z_up"));
  EXPECT_THAT(BakeRefusal(Moved(level, [](Vec3 p) { return p * 100; })),
              HasSubstr("centimetres read as metres"));
  EXPECT_THAT(BakeRefusal(Moved(level, [](Vec3 p) { return p * 0.01F; })),
              HasSubstr("metres read as centimetres"));
}

Level RollingHills(float side, int cells, float height) {
  std::vector<Vec3> corners;
  const auto at = [&](int column, int row) {
    const float x = side * static_cast<float>(column) / static_cast<float>(cells);
    const float z = side * static_cast<float>(row) / static_cast<float>(cells);
    return Vec3{x, height * std::sin(9 * x / side) * std::cos(7 * z / side), z};
  };
  for (int c = 0; c < cells; ++c) {
    for (int r = 0; r < cells; ++r) {
      corners.insert(corners.end(), {at(c, r), at(c, r + 1), at(c + 1, r), at(c + 1, r),
                                     at(c, r + 1), at(c + 1, r + 1)});
    }
  }
  return LevelOfCorners(corners);
}

TEST(DiagnosisTest, ARoomInTheWrongAxesOrUnitIsRefusedWithTheCause) {
  ExpectWrongAxesAndUnitsAreNamed(LevelOfCorners(TurnedOver(BoxCorners({}, {20, 3, 15}))));
}

TEST(DiagnosisTest, GroundThatFacesDownAndSolidsThatFaceInAreRefusedWithTheCause) {
  const Level hills = RollingHills(50, 8, 2);
  EXPECT_THAT(BakeRefusal(Moved(hills, [](Vec3 p) { return Vec3{p.x, -p.y, -p.z}; })),
              HasSubstr("upside down"));
  EXPECT_THAT(BakeRefusal(LevelOfCorners(TurnedOver(BoxCorners({}, {20, 0.5F, 20})))),
              HasSubstr("inside out"));
}

TEST(DiagnosisTest, LargeTallAndNarrowLevelsRaiseNoAlarm) {
  std::string rows;
  for (int row = 0; row < 700; ++row) rows += std::string(1499, '.') + "#\n";
  for (const Level& level :
       {RollingHills(2000, 200, 150), RollingHills(2000, 16, 300), RollingHills(4, 1, 0),
        ParseLevel("a.grid", rows).value(), LevelOfCorners(BoxCorners({}, {30, 0.2F, 30})),
        LevelOfCorners(TurnedOver(BoxCorners({}, {60, 6, 2}))),
        LevelOfCorners(TurnedOver(BoxCorners({}, {10, 80, 10}))), LevelOfCorners(RoomCorners())}) {
    EXPECT_EQ(Diagnose(level, {}).advice, "");
  }
}

TEST(DiagnosisTest, AnObjThatHasLostItsLastFacesIsNoticed) {
  std::string file = "v 0 0 0\nv 0 0 9\nv 9 0 0\n";
  for (int i = 0; i < 20; ++i) file += "v 9 0 9\n";
  EXPECT_THAT(RefusalOf("a.obj", file + "f 1 2 3"),
              HasSubstr("a.obj:24: the file ends in mid-line"));
  EXPECT_THAT(Diagnose(ParseLevel("a.obj", file + "f 1 2 3\n").value(), {}).advice,
              HasSubstr("cut short"));
}

TEST(DiagnosisTest, ACellSizeInsistsOnABake) {
  const Level table = RollingHills(1, 1, 0);
  BakeSettings settings = {.sizes = {{0.05F, 0.2F}}};
  EXPECT_THAT(std::string(Terrain::Bake(table, settings).status().message()),
              HasSubstr("set a cell_size"));
  settings.cell_size = 0.02F;
  EXPECT_EQ(Terrain::Bake(table, settings).status(), absl::OkStatus());
}

TEST(DiagnosisTest, OtherPeoplesLevelsRaiseAnAlarmOnlyWhenMisread) {
  SKIP_WITHOUT_SHARED();
  for (const std::string name :
       {"recast/dungeon.obj", "recast/nav_test.obj", "recast/dungeon_all_tiles_navmesh.bin",
        "gltf/Terrain.glb", "godot/godot4_ld57_navmesh.tres"}) {
    SCOPED_TRACE(name);
    Level level = ParseLevel(name, ReadFile(test::SharedPath("data/" + name)).value()).value();
    ExpectWrongAxesAndUnitsAreNamed(level);
    if (level.is_navmesh) continue;
    ReverseWinding(level.triangles);
    EXPECT_THAT(BakeRefusal(level), HasSubstr("inside out"));
  }
}

}  // namespace
}  // namespace wits::nav
