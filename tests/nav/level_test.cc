#include "nav/level.h"

#include <gmock/gmock.h>

#include <cmath>
#include <filesystem>
#include <iterator>

#include "nav/terrain_cache.h"
#include "tests/nav/levels.h"

namespace wits::nav {
namespace {

using testing::HasSubstr;

std::string Refusal(std::string_view name, std::string_view text, const LevelLimits& limits = {}) {
  return std::string(ParseLevel(name, text, {}, limits).status().message());
}

// The area of the triangles seen from above, counting those that face down as negative.
float UpwardArea(const Level& level) {
  float twice = 0;
  for (size_t i = 0; i < level.triangles.size(); i += 3) {
    const Vec3 u = level.vertices[level.triangles[i + 1]] - level.vertices[level.triangles[i]];
    const Vec3 v = level.vertices[level.triangles[i + 2]] - level.vertices[level.triangles[i]];
    twice += u.z * v.x - u.x * v.z;
  }
  return twice / 2;
}

constexpr std::string_view kQuad = "v 0 0 0\nv 0 0 4\nv 6 0 4\nv 6 0 0\nf 1 2 3 4\n";

TEST(LevelTest, AnObjReadsTheSameHoweverItWasSaved) {
  const Level plain = *ParseLevel("a.obj", kQuad);
  EXPECT_EQ(UpwardArea(plain), 24);
  for (const std::string_view text : {
           "\xEF\xBB\xBFv 0 0 0\r\nv 0 0 4\r\nv 6 0 4\r\nv 6 0 0\r\nf -4 -3 -2 -1",
           "mtllib none.mtl\nusemtl x\no C:\\\nv 0 0 0 1 0 0\nv\t0 0 4e0\nv +6 0 4 # c\n"
           "v 6. .0 0\nvn 0 1 0\nvt 0 0\ns off\nf 1/1/1 2//1 \\\n 3/1 4\nl 1 2\n",
           "f 1 2 3 4\rv 0 0 0\rv 0 0 4\rv 6 0 4\rv 6 0 0\r",
       }) {
    const absl::StatusOr<Level> level = ParseLevel("B.OBJ", text);
    ASSERT_TRUE(level.ok()) << level.status();
    EXPECT_EQ(level->hash, plain.hash) << text;
  }
}

TEST(LevelTest, AConcaveFaceKeepsItsNotch) {
  const Level level =
      *ParseLevel("l.obj", "v 9 0 3\nv 9 0 0\nv 0 0 0\nv 0 0 9\nv 3 0 9\nv 3 0 3\nf 1 2 3 4 5 6\n");
  EXPECT_EQ(UpwardArea(level), 45);
  const auto terrain = Baked(level);
  EXPECT_TRUE(terrain->NearestGround(0, {1.5F, 0, 7}, 0.1F));
  EXPECT_FALSE(terrain->NearestGround(0, {4.5F, 0, 4.5F}, 1));
}

TEST(LevelTest, AFloorFromALeftHandedEngineStillFacesUp) {
  const absl::StatusOr<Level> unity = ParseLevel("a.obj", kQuad, {AxisSystem::kUnity, 0});
  EXPECT_EQ(UpwardArea(*unity), 24);
  const absl::StatusOr<Level> unreal = ParseLevel(
      "a.obj", "v 0 0 0\nv 600 0 0\nv 600 400 0\nv 0 400 0\nf 1 2 3 4", {AxisSystem::kUnreal, 0});
  EXPECT_EQ(UpwardArea(*unreal), 24);
}

TEST(LevelTest, ABadObjIsRefusedWithItsLineAndCause) {
  EXPECT_EQ(Refusal("a.obj", ""), "a.obj: the file is empty");
  EXPECT_THAT(Refusal("a.obj", "# nothing\n"), HasSubstr("no triangles"));
  EXPECT_THAT(Refusal("a.obj", "v 0 0 0\nv 1 0"), HasSubstr("a.obj:2: a vertex needs three"));
  EXPECT_THAT(Refusal("a.obj", "v 0 1,5 0"), HasSubstr("a.obj:1: \"1,5\" is not a finite"));
  EXPECT_THAT(Refusal("a.obj", "v 0 nan 0"), HasSubstr("not a finite"));
  EXPECT_THAT(Refusal("a.obj", "v 0 0 0\nf 1 1"), HasSubstr("a.obj:2: a face needs three"));
  EXPECT_THAT(Refusal("a.obj", "v 0 0 0\nf 1 1 7"), HasSubstr("a.obj:2: a face uses vertex 7"));
  EXPECT_THAT(Refusal("a.obj", "v 0 0 0\nf 1 0 1"), HasSubstr("\"0\" names no vertex"));
  EXPECT_THAT(Refusal("a.obj", "v 0 0 0\nf 1 -2 1"), HasSubstr("\"-2\" names no vertex"));
  EXPECT_THAT(Refusal("a.obj", "v 0 0 1e9\nf 1 1 1"), HasSubstr("unit"));
  EXPECT_THAT(Refusal("a.obj", kQuad, {.max_triangles = 1}), HasSubstr("limit of 1 triangles"));
  EXPECT_THAT(Refusal("a.fbx", "; FBX 7.4.0 project file"), HasSubstr(".obj"));
}

TEST(LevelTest, AMovingAiMapIsTheSameAsItsRows) {
  const Level map =
      *ParseLevel("a.map", "type octile\r\nheight 2\r\nwidth 4\r\nmap\r\n.GS@\r\nTWO.\r\n");
  EXPECT_EQ(map.hash, GridLevel({"...#", "###."}).hash);
  EXPECT_THAT(map.grid.floor, testing::ElementsAre(1, 1, 1, 0, 0, 0, 0, 1));
}

TEST(LevelTest, ABadGridIsRefusedWithItsLineAndCause) {
  EXPECT_THAT(Refusal("a.grid", "...\n..\n..."), HasSubstr("a.grid:2: this row has 2 cells"));
  EXPECT_THAT(Refusal("a.grid", "...\n.x."), HasSubstr("a.grid:2: cell 2 is \"x\""));
  EXPECT_THAT(Refusal("a.map", "type octile\nheight 3\nwidth 1\nmap\n."), HasSubstr("cut short"));
  EXPECT_THAT(Refusal("a.map", "type octile\nheight"), HasSubstr("a.map:2: expected"));
  EXPECT_THAT(Refusal("a.grid", "....", {.max_grid_side = 3}), HasSubstr("limit of 3 cells"));
}

TEST(BakeTest, ALevelThatCannotBeBakedIsRefused) {
  const auto refusal = [](const Level& level, const BakeSettings& settings) {
    return std::string(Terrain::Bake(level, settings).status().message());
  };
  EXPECT_THAT(refusal(GridLevel({"##"}), {}), HasSubstr("no ground"));
  const Level quad = *ParseLevel("a.obj", kQuad);
  EXPECT_THAT(refusal(quad, {.sizes = {{NAN, 2}}}), HasSubstr("radius"));
  EXPECT_THAT(refusal(quad, {.volumes = {{}}}), HasSubstr("area volume 1"));
  EXPECT_THAT(refusal(quad, {.links = {{.kind = 32}}}), HasSubstr("link 1"));
  Level vast;
  AddFloor({0, 0, 0}, {1e5F, 0, 1e5F}, vast);
  EXPECT_THAT(refusal(vast, {}), HasSubstr("is its unit right"));
}

TEST(BakeTest, TheThreadCountChangesNothingAndProgressReachesTheEnd) {
  const Level level = BalconyLevel(true);
  Threads threads(3);
  size_t calls = 0;
  size_t total = 0;
  const auto terrain = Terrain::Bake(level, {}, threads, [&](size_t done, size_t all) {
    EXPECT_EQ(done, ++calls);
    total = all;
  });
  EXPECT_EQ((*terrain)->Serialize(), Baked(level)->Serialize());
  EXPECT_GT(total, 1);
  EXPECT_EQ(calls, total);
}

TEST(BakeTest, ABakeStartsNoThreads) {
  if (!std::filesystem::exists("/proc/self/task")) GTEST_SKIP() << "threads cannot be counted";
  const auto threads = [] {
    return std::distance(std::filesystem::directory_iterator("/proc/self/task"), {});
  };
  const auto before = threads();
  const auto terrain = Baked(GridLevel(RandomRows(100, 100, 0.2F, 1)));
  EXPECT_LE(threads(), before);
}

TEST(BakeTest, ATerrainAnswersTheSameAfterItIsStored) {
  const auto terrain = Baked(BalconyLevel(true), {.links = {{{16, 4, 18}, {12, 0, 18}, false}}});
  const auto copy = *Terrain::Deserialize(terrain->Serialize());
  EXPECT_EQ(copy->hash(), terrain->hash());
  for (const PathQuery& query : {PathQuery{.from = {2, 0, 18}, .to = {17, 4, 17}},
                                 PathQuery{.from = {17, 4, 17}, .to = {2, 0, 18}}}) {
    EXPECT_EQ(PathOf(*copy, query), PathOf(*terrain, query));
  }
  EXPECT_FALSE(copy->ClearLine({17, 1, 17}, {17, 5, 17}));
  EXPECT_EQ((*Terrain::Deserialize(Terrain::OpenPlane()->Serialize()))->hash(), "");
}

TEST(BakeTest, DamagedBytesAreRefused) {
  const std::string bytes = Baked(GridLevel({"...", ".#.", "..."}))->Serialize();
  for (size_t i = 0; i < bytes.size(); ++i) {
    std::string flipped = bytes;
    flipped[i] ^= 0x10;
    EXPECT_FALSE(Terrain::Deserialize(flipped).ok()) << i;
    EXPECT_FALSE(Terrain::Deserialize(bytes.substr(0, i)).ok()) << i;
  }
}

TEST(TerrainCacheTest, CallersShareOneBakeForEachLevelAndSettings) {
  TerrainCache cache;
  const Level level = BalconyLevel(false);
  std::vector<std::shared_ptr<const Terrain>> got(4);
  Threads(4).For(got.size(), [&](size_t i) { got[i] = *cache.Get(level, {}); });
  EXPECT_THAT(got, testing::Each(got[0]));
  EXPECT_NE(*cache.Get(level, {.max_climb = 0.5F}), got[0]);
  EXPECT_NE(*cache.Get(BalconyLevel(true), {}), got[0]);
}

TEST(TerrainCacheTest, OnlyTheLastFewUnusedTerrainsAreKept) {
  TerrainCache cache;
  const std::weak_ptr<const Terrain> first = *cache.Get(GridLevel({"."}), {});
  EXPECT_FALSE(first.expired());
  for (size_t width = 2; width < 12; ++width) {
    ASSERT_TRUE(cache.Get(GridLevel({std::string(width, '.')}), {}).ok());
  }
  EXPECT_TRUE(first.expired());
}

}  // namespace
}  // namespace wits::nav
