// Reading each format of level, whole and damaged.

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <algorithm>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_replace.h"
#include "base/hash.h"
#include "nav/terrain.h"
#include "nav/triangles.h"
#include "pack/load.h"
#include "tests/levels/samples.h"
#include "tests/support/paths.h"

namespace wits::nav {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

const std::vector<Vec3> kOneTriangle = {{0, 0, 0}, {0, 0, 4}, {4, 0, 0}};

std::string TriangleGlb(const std::string& members) {
  return AsGlb(PlainMeshMembers(3) + ", " + members, BytesOf(kOneTriangle));
}

std::string Edited(std::string_view text, const char* from, const char* to) {
  return absl::StrReplaceAll(std::string(text), {{from, to}});
}

// Seen from above; what faces down counts against it.
float UpwardArea(const absl::StatusOr<Level>& level) {
  EXPECT_EQ(level.status(), absl::OkStatus());
  float area = 0;
  for (size_t i = 0; level.ok() && i < level->triangles.size(); i += 3) {
    const auto corner = [&](size_t c) { return level->vertices[level->triangles[i + c]]; };
    const Vec3 u = corner(1) - corner(0);
    const Vec3 v = corner(2) - corner(0);
    area += (u.z * v.x - u.x * v.z) / 2;
  }
  return area;
}

MATCHER_P3(IsAt, x, y, z, "") { return Distance(arg, Vec3(x, y, z)) < 1e-4F; }

TEST(GltfTest, NodesPlaceTheirMeshesThroughTheirParents) {
  const Level level = ParseLevel("a.glb", TriangleGlb(R"("scene": 1, "scenes": [{}, {"nodes": [0]}],
      "nodes": [{"matrix": [1,0,0,0, 0,1,0,0, 0,0,1,0, 10,1,0,1], "children": [1]},
                {"mesh": 0, "translation": [0,0,5], "rotation": [0,0.70710678,0,0.70710678],
                 "scale": [2,1,1]},
                {"mesh": 0}])"))
                          .value();
  // A quarter turn about Y takes +Z to +X, and +X to -Z.
  EXPECT_THAT(level.vertices, ElementsAre(IsAt(10, 1, 5), IsAt(14, 1, 5), IsAt(10, 1, -3)));
}

TEST(GltfTest, AMeshCountsOnceForEachUseAndStillFacesUpWhenMirrored) {
  const std::string file = TriangleGlb(R"("nodes": [{"mesh": 0}, {"mesh": 0, "scale": [-1,1,1]}])");
  EXPECT_EQ(UpwardArea(ParseLevel("a.glb", file)), 16);
}

TEST(GltfTest, TheInstancingExtensionMakesACopyAtEachTranslation) {
  const std::string file = TriangleGlb(R"("nodes": [{"mesh": 0, "extensions":
      {"EXT_mesh_gpu_instancing": {"attributes": {"TRANSLATION": 0}}}}])");
  EXPECT_EQ(UpwardArea(ParseLevel("a.glb", file)), 24);
  EXPECT_THAT(ParseLevel("a.glb", file).value().vertices.back(), IsAt(8, 0, 0));
  EXPECT_THAT(RefusalOf("a.glb", file, {.max_triangles = 2}), HasSubstr("limit of 2 triangles"));
}

// A square of 4 m whose positions are 16 bytes apart, after 4 bytes of something else.
std::string IndexedGltf(int mode, int index_type, size_t count, const std::string& indices) {
  const std::string positions = BytesOf<float>({9, 0, 0, 0, 9, 0, 0, 4, 9, 4, 0, 0, 9, 4, 0, 4});
  return AsGltf(absl::StrCat(R"("bufferViews": [{"buffer": 0, "byteLength": 64, "byteStride": 16},
        {"buffer": 0, "byteOffset": 64, "byteLength": )",
                             indices.size(), R"(}], "accessors": [
        {"bufferView": 0, "byteOffset": 4, "componentType": 5126, "type": "VEC3", "count": 4},
        {"bufferView": 1, "type": "SCALAR", "componentType": )",
                             index_type, R"(, "count": )", count, R"(}], "nodes": [{"mesh": 0}],
        "meshes": [{"primitives": [{"attributes": {"POSITION": 0}, "mode": 1},
                                   {"attributes": {"POSITION": 0}, "indices": 1, "mode": )",
                             mode, "}]}]"),
                positions + indices);
}

TEST(GltfTest, ListsStripsAndFansWithEachTypeOfIndexGiveTheSameSquare) {
  for (const std::string& file : {IndexedGltf(4, 5121, 6, BytesOf<uint8_t>({0, 1, 2, 2, 1, 3})),
                                  IndexedGltf(5, 5123, 4, BytesOf<uint16_t>({0, 1, 2, 3})),
                                  IndexedGltf(6, 5125, 4, BytesOf<uint32_t>({0, 1, 3, 2}))}) {
    EXPECT_EQ(UpwardArea(ParseLevel("a.gltf", file)), 16);
  }
}

TEST(GltfTest, SparseAndQuantizedPositionsAreRead) {
  const std::string file = AsGlb(R"("bufferViews": [{"buffer": 0, "byteLength": 14}],
      "accessors": [{"componentType": 5122, "normalized": true, "type": "VEC3", "count": 3,
        "sparse": {"count": 2, "values": {"bufferView": 0},
                   "indices": {"bufferView": 0, "byteOffset": 12, "componentType": 5121}}}],
      "meshes": [{"primitives": [{"attributes": {"POSITION": 0}}]}], "nodes": [{"mesh": 0}])",
                                 BytesOf<int16_t>({0, 0, 32767, -32768, 0, 0, 0x0201}));
  EXPECT_THAT(ParseLevel("a.glb", file).value().vertices,
              ElementsAre(IsAt(0, 0, 0), IsAt(0, 0, 1), IsAt(-1, 0, 0)));
}

TEST(GltfTest, ImagesAreNotLookedAt) {
  EXPECT_EQ(UpwardArea(ParseLevel("a.glb", TriangleGlb(R"("nodes": [{"mesh": 0}], "images":
      [{"uri": "gone.png"}, {"uri": "data:image/png;base64,AAAA"}, {"bufferView": 7}])"))),
            8);
}

TEST(GltfTest, ABufferInAnotherFileIsNotOpenedEvenIfItExists) {
  const test::TempFolder folder;
  const std::string buffer = folder.Write("a.bin", BytesOf(kOneTriangle)).string();
  const std::string file =
      absl::StrCat(R"({"asset": {"version": "2.0"}, "buffers": [{"byteLength": 36, "uri": ")",
                   buffer, R"("}], "nodes": [{"mesh": 0}], )", PlainMeshMembers(3), "}");
  EXPECT_THAT(RefusalOf("a.gltf", file), HasSubstr("export it as one file"));
}

TEST(GltfTest, EachFaultIsNamed) {
  const std::string strip = IndexedGltf(5, 5121, 4, BytesOf<uint8_t>({0, 1, 2, 3}));
  const std::vector<std::pair<std::string, std::string>> faults = {
      {TriangleGlb(R"("extensionsRequired": ["KHR_draco_mesh_compression"])"), "turned off"},
      {TriangleGlb(R"("scenes": [{"nodes": [0]}], "nodes": [{"children": [0]}])"), "cycle"},
      {TriangleGlb(R"("nodes": [{"children": [1]}, {"children": [0]}])"), "cycle"},
      {TriangleGlb(R"("nodes": [{"mesh": 4}])"), "mesh 4 does not exist"},
      {TriangleGlb(R"("nodes": [{"mesh": 0, "scale": [1]}])"), "wrong length"},
      {TriangleGlb(R"("nodes": [{}])"), "no triangles"},
      {TriangleGlb(R"("nodes": )" + std::string(9999, '[') + std::string(9999, ']')), "64 deep"},
      {TriangleGlb(R"("nodes": [{"mesh": 0}])").substr(0, 99), "cut short"},
      {strip.substr(0, 300), "cut short"},
      {Edited(strip, R"("byteOffset": 4)", R"("byteOffset": 8)"), "inside its buffer"},
      {Edited(strip, R"("byteLength": 64)", R"("byteLength": 640)"), "inside its buffer"},
      {IndexedGltf(5, 5121, 4, BytesOf<uint8_t>({0, 1, 2, 4})), "uses a vertex it lacks"},
  };
  for (const auto& [file, cause] : faults) EXPECT_THAT(RefusalOf("a.glb", file), HasSubstr(cause));
}

TEST(GodotTest, TheSpellingsOfGodotThreeAndFourGiveTheSameLevel) {
  const auto four = ParseLevel("a.tres", R"([gd_resource type="NavigationMesh" format=3]
[resource]
vertices = PackedVector3Array(0, 0, 0, 4, 0, 0, 4, 0, 4, 0, 0, 4)
polygons = [PackedInt32Array(0, 3, 2), PackedInt32Array(0, 2, 1)])");
  const auto three = ParseLevel("a.tscn", R"([gd_scene load_steps=2 format=2]
; A comment.
[sub_resource type="NavigationMesh" id=1]
vertices = PoolVector3Array( 0, 0, 0, 4, 0, 0,
  4, 0, 4, 0, 0, 4.0e0 )
polygons = [ PoolIntArray( 0, 3, 2 ), PoolIntArray( 0, 2, 1 ) ]
[node name="Nav" type="NavigationMeshInstance"]
navmesh = SubResource( 1 ))");
  ASSERT_EQ(UpwardArea(four), 16);
  EXPECT_TRUE(four->is_navmesh);
  EXPECT_EQ(three.value().hash, four->hash);
}

TEST(GodotTest, AScenePlacesItsEnabledRegionsAndLinks) {
  const auto level = ParseLevel("a.tscn", kGodotScene);
  ASSERT_EQ(std::abs(UpwardArea(level)), 32);
  EXPECT_THAT(level->vertices.back(), IsAt(14, 2, -1));
  EXPECT_EQ(PathOn(level, {1, 2, 1}, {12, 2, -3}).status, PathStatus::kComplete);
  EXPECT_EQ(PathOn(level, {12, 2, -3}, {1, 2, 1}).status, PathStatus::kPartial);
}

TEST(GodotTest, EachFaultIsNamed) {
  const std::vector<std::pair<std::string, std::string>> faults = {
      {Edited(kGodotScene, "(0, 1, 2, 3)", "(0, 1, 2, 4)"), ":10: a polygon uses vertex 4"},
      {Edited(kGodotScene, "Array(0, 0, 0,", "Array(0, nan, 0,"), ":9: \"nan\" is not a finite"},
      {Edited(kGodotScene, "Array(0, 0, 0,", "Array(0, 0,"), "not a multiple of 3"},
      {Edited(kGodotScene, "SubResource", "ExtResource"), "in another file"},
      {std::string(kGodotScene.substr(0, kGodotScene.find("4, 0, 4"))), "cut short"},
      {"[gd_resource type=\"NavigationMesh\"]\n[resource]\n", "bake the mesh in Godot"},
      {"[gd_resource type=\"NavigationPolygon\"]\n", "not a NavigationMesh"},
      {"RSRC", "save it as text"},
  };
  for (const auto& [file, cause] : faults) EXPECT_THAT(RefusalOf("a.tscn", file), HasSubstr(cause));
}

TEST(DetourTest, HeightsAreasAndLinksAreKeptWithEitherWidthOfReference) {
  const auto level = ParseLevel("a.bin", DetourSample(false));
  ASSERT_EQ(UpwardArea(level), 32);
  EXPECT_EQ(ParseLevel("a.bin", DetourSample(true)).value().hash, level->hash);
  EXPECT_THAT(level->areas, ElementsAre(0, 0, 0, 0, 5, 5));
  const Path there = PathOn(level, {2, 1, 2}, {13.9F, 0, 3.9F});
  ASSERT_EQ(there.status, PathStatus::kComplete);
  EXPECT_EQ(there.links.size(), 1);
  EXPECT_NEAR(there.points.front().y, 1, 0.2);
  // The mesh already keeps clear of walls, so nothing more is taken from its edge.
  EXPECT_LT(Distance(there.points.back(), {13.9F, 0, 3.9F}), 0.01F);
  EXPECT_EQ(PathOn(level, {12, 0, 2}, {2, 1, 2}).status, PathStatus::kPartial);
}

TEST(DetourTest, UnrealsNavmeshIsInCentimetresWithXAndYNegated) {
  const Axes unreal(AxisSystem::kUnreal, 0);
  const std::string file = DetourSample(true, 100);
  EXPECT_THAT(unreal.PointOut(ParseLevel("a.bin", file, unreal).value().links.at(0).from),
              IsAt(-300, -200, 50));
  EXPECT_THAT(RefusalOf("a.bin", file), HasSubstr("centimetres"));
}

TEST(DetourTest, AFileThatIsCutShortAnywhereSaysSo) {
  const std::string file = DetourSample(true);
  for (size_t size = 1; size < file.size(); ++size) {
    EXPECT_THAT(RefusalOf("a.bin", file.substr(0, size)), HasSubstr("cut short")) << size;
  }
}

TEST(EngineTrianglesTest, EachFaultIsNamed) {
  const std::vector<float> vertices = {0, 0, 0, 0, 0, 4, 4, 0, 0};
  const auto refusal = [](const EngineTriangles& triangles, const LevelLimits& limits = {}) {
    return std::string(LevelFromTriangles("a", triangles, {}, limits).status().message());
  };
  using Indices = std::vector<uint32_t>;
  EXPECT_EQ(refusal({vertices, Indices{0, 1, 2}, Indices{kNotGround}}), "");
  EXPECT_THAT(refusal({}), HasSubstr("no triangles"));
  EXPECT_THAT(refusal({std::span(vertices).first(8)}), HasSubstr("three numbers"));
  EXPECT_THAT(refusal({vertices, Indices{0, 1}}), HasSubstr("three corners"));
  EXPECT_THAT(refusal({vertices, Indices{0, 1, 3}}), HasSubstr("indices[2] is 3"));
  EXPECT_THAT(refusal({vertices, {}, Indices{256}}), HasSubstr("areas[0] is 256"));
  EXPECT_THAT(refusal({vertices}, {.max_triangles = 0}), HasSubstr("limit of 0 triangles"));
}

TEST(EngineAxesTest, OneRoomFromEachEngineGivesOnePathOnItsFloor) {
  struct Engine {
    AxisSystem system;
    Vec3 (*from_room)(Vec3);
    Vec3 (*to_gltf)(Vec3);  // As its exporter does.
    bool left_handed;
  };
  const std::vector<Engine> engines = {
      {AxisSystem::kYUp, [](Vec3 p) { return p; }, [](Vec3 p) { return p; }, false},
      {AxisSystem::kUnity, [](Vec3 p) { return Vec3{p.x, p.y, -p.z}; },
       [](Vec3 p) { return Vec3{-p.x, p.y, p.z}; }, true},
      {AxisSystem::kUnreal, [](Vec3 p) { return Vec3{p.x, p.z, p.y} * 100; },
       [](Vec3 p) { return Vec3{p.x / 100, p.z / 100, p.y / 100}; }, true},
      {AxisSystem::kZUp, [](Vec3 p) { return Vec3{p.x, -p.z, p.y}; },
       [](Vec3 p) { return Vec3{p.x, p.z, -p.y}; }, false},
  };
  for (const Engine& engine : engines) {
    const Axes axes(engine.system, 0);
    std::vector<Vec3> authored = RoomCorners();
    for (Vec3& corner : authored) corner = engine.from_room(corner);
    std::vector<Vec3> exported = authored;
    for (Vec3& corner : exported) corner = engine.to_gltf(corner);
    if (engine.left_handed) authored = TurnedOver(authored);
    std::vector<float> numbers;
    for (const Vec3 p : authored) numbers.insert(numbers.end(), {p.x, p.y, p.z});
    const std::string glb =
        AsGlb(PlainMeshMembers(exported.size()) + R"(, "nodes": [{"mesh": 0}])", BytesOf(exported));
    for (const auto& level :
         {ParseLevel("a.obj", AsObj(authored), axes), ParseLevel("a.glb", glb, axes),
          LevelFromTriangles("a", {numbers}, axes)}) {
      const Path path = PathOn(level, axes.PointIn(engine.from_room({2, 0, 1})),
                               axes.PointIn(engine.from_room({6, 0, 1})));
      ASSERT_EQ(path.status, PathStatus::kComplete);
      // Round the end of the wall, 0.4 m clear of it.
      EXPECT_NEAR(path.length, 2 * std::hypot(1.5, 5.4) + 1, 0.3);
      for (const Vec3 point : path.points) EXPECT_NEAR(point.y, 0, 0.06);
    }
  }
}

std::vector<std::pair<std::string, std::string>> SampleOfEachFormat() {
  return {{"a.obj", AsObj(RoomCorners())},
          {"a.glb", TriangleGlb(R"("nodes": [{"mesh": 0, "children": [1]}, {"mesh": 0}])")},
          {"a.gltf", IndexedGltf(5, 5123, 4, BytesOf<uint16_t>({0, 1, 2, 3}))},
          {"a.tscn", std::string(kGodotScene)},
          {"a.bin", DetourSample(false)},
          {"a.navmesh", DetourSample(true)},
          {"a.map", "type octile\nheight 2\nwidth 3\nmap\n..@\n...\n"},
          {"a.grid", "#..\n...\n"}};
}

TEST(AnyFormatTest, ContentTellsTheFormatWhenTheNameDoesNot) {
  for (const auto& [name, file] : SampleOfEachFormat()) {
    EXPECT_EQ(ParseLevel("level", file).value().hash, ParseLevel(name, file).value().hash) << name;
  }
  EXPECT_THAT(RefusalOf("a.glb", "version https://git-lfs.github.com/"), HasSubstr("Git LFS"));
}

TEST(AnyFormatTest, AnEmptyFileAndOneOverTheLimitAreRefusedByName) {
  for (const auto& [name, file] : SampleOfEachFormat()) {
    EXPECT_EQ(RefusalOf(name, " \n"), name + ": the file is empty");
    EXPECT_THAT(RefusalOf(name, file, {.max_triangles = 1}), HasSubstr("limit of 1 triangles"));
  }
}

TEST(AnyFormatTest, APackFolderMayHoldALevelOfEachFormat) {
  const test::TempFolder folder;
  std::string text = "archetypes: {a: {}}\nlevels:\n";
  for (const auto& [name, file] : SampleOfEachFormat()) {
    folder.Write("maps/" + name, file);
    absl::StrAppend(&text, "  ", name.substr(2), ": maps/", name, "\n");
  }
  folder.Write("pack.yaml", text);
  const auto loaded = pack::LoadPackAt(folder.path(), {});
  ASSERT_EQ(loaded.status(), absl::OkStatus());
  EXPECT_EQ(loaded->pack->levels.size(), SampleOfEachFormat().size());
}

TEST(AnyFormatTest, ADamagedFileIsRefusedByNameOrGivesASoundLevel) {
  for (const auto& [name, file] : SampleOfEachFormat()) {
    int refused = 0;
    for (uint64_t trial = 0; trial < 1500; ++trial) {
      std::string damaged = file;
      for (uint64_t hit = 0; hit < trial % 4; ++hit) {
        const uint64_t draw = Mix(trial, hit);
        // Digits keep text well formed, so that the damage gets further.
        const uint64_t byte = trial % 8 < 4 ? draw >> 32 : '0' + (draw >> 32) % 10;
        damaged[draw % damaged.size()] = static_cast<char>(byte);
      }
      if (trial % 4 == 0) damaged.resize(Mix(trial, 0) % file.size());
      const absl::StatusOr<Level> level = ParseLevel(name, damaged);
      refused += level.ok() ? 0 : 1;
      ASSERT_TRUE(level.ok() ? CheckLevel(*level).ok()
                             : std::string(level.status().message()).starts_with(name))
          << name << " " << trial;
    }
    EXPECT_GT(refused, 300) << name;
  }
}

}  // namespace
}  // namespace wits::nav
