#include "tests/levels/samples.h"

#include <gtest/gtest.h>

#include <array>

#include "absl/strings/escaping.h"
#include "absl/strings/str_cat.h"
#include "base/text.h"
#include "nav/terrain.h"

namespace wits::nav {
namespace {

std::string SampleWords(const std::vector<uint32_t>& words) { return BytesOf(words); }

std::string SampleGltfJson(std::string_view members, const std::string& buffer_members) {
  return absl::StrCat(R"({"asset": {"version": "2.0"}, "buffers": [{)", buffer_members, "}], ",
                      Absl(members), "}");
}

}  // namespace

const std::string_view kGodotScene = R"([gd_scene load_steps=3 format=3 uid="uid://b"]

[sub_resource type="GDScript" id="GDScript_1"]
script/source = "extends Node
[node name=\"NotOne\"] (
"

[sub_resource type="NavigationMesh" id="NavigationMesh_a"]
vertices = PackedVector3Array(0, 0, 0, 4, 0, 0, 4, 0, 4, 0, 0, 4)
polygons = Array[PackedInt32Array]([PackedInt32Array(0, 1, 2, 3)])

[node name="Root" type="Node3D" groups=["a b", "c"]]
transform = Transform3D(1, 0, 0, 0, 1, 0, 0, 0, 1, 0, 2, 0)

[node name="Near" type="NavigationRegion3D" parent="."]
navigation_mesh = SubResource("NavigationMesh_a")

[node name="Turned" type="Node3D" parent="."]
transform = Transform3D(0, 0, 1, 0, 1, 0, -1, 0, 0, 10, 0, 0)

[node name="Far" type="NavigationRegion3D" parent="Turned"]
transform = Transform3D(1, 0, 0, 0, 1, 0, 0, 0, 1, 1, 0, 0)
navigation_mesh = SubResource("NavigationMesh_a")

[node name="Off" type="NavigationRegion3D" parent="."]
navigation_mesh = SubResource("NavigationMesh_a")
enabled = false

[node name="Jump" type="NavigationLink3D" parent="."]
bidirectional = false
start_position = Vector3(3, 0, 1)
end_position = Vector3(11, 0, -2)
)";

std::vector<Vec3> BoxCorners(Vec3 low, Vec3 high) {
  constexpr std::array<std::array<int, 4>, 6> kFaces = {
      {{0, 4, 6, 2}, {1, 3, 7, 5}, {0, 1, 5, 4}, {2, 6, 7, 3}, {0, 2, 3, 1}, {4, 5, 7, 6}}};
  std::vector<Vec3> corners;
  for (const auto& face : kFaces) {
    for (const int corner : {face[0], face[1], face[2], face[0], face[2], face[3]}) {
      corners.push_back({(corner & 1) != 0 ? high.x : low.x, (corner & 2) != 0 ? high.y : low.y,
                         (corner & 4) != 0 ? high.z : low.z});
    }
  }
  return corners;
}

std::vector<Vec3> TurnedOver(std::vector<Vec3> corners) {
  for (size_t i = 0; i < corners.size(); i += 3) std::swap(corners[i], corners[i + 1]);
  return corners;
}

std::vector<Vec3> RoomCorners() {
  std::vector<Vec3> corners = TurnedOver(BoxCorners({0, 0, 0}, {12, 3, 8}));
  for (const Vec3 corner : BoxCorners({3.9F, 0, 0}, {4.1F, 3, 6})) corners.push_back(corner);
  return corners;
}

std::string AsObj(const std::vector<Vec3>& corners) {
  std::string text;
  for (size_t i = 0; i < corners.size(); ++i) {
    absl::StrAppend(&text, "v ", corners[i].x, " ", corners[i].y, " ", corners[i].z,
                    i % 3 == 2 ? "\nf -3 -2 -1\n" : "\n");
  }
  return text;
}

std::string AsGlb(std::string_view members, std::string buffer) {
  std::string json = SampleGltfJson(members, absl::StrCat("\"byteLength\": ", buffer.size()));
  json.resize((json.size() + 3) / 4 * 4, ' ');
  buffer.resize((buffer.size() + 3) / 4 * 4);
  const auto json_size = static_cast<uint32_t>(json.size());
  const auto buffer_size = static_cast<uint32_t>(buffer.size());
  return "glTF" + SampleWords({2, 28 + json_size + buffer_size, json_size}) + "JSON" + json +
         SampleWords({buffer_size, 0x004E4942}) + buffer;
}

std::string AsGltf(std::string_view members, const std::string& buffer) {
  return SampleGltfJson(members, absl::StrCat("\"byteLength\": ", buffer.size(),
                                              R"(, "uri": "data:application/octet-stream;base64,)",
                                              absl::Base64Escape(buffer), "\""));
}

std::string PlainMeshMembers(size_t count) {
  return absl::StrCat(
      R"("bufferViews": [{"buffer": 0, "byteLength": )", count * 12,
      R"(}], "accessors": [{"bufferView": 0, "componentType": 5126, "type": "VEC3", "count": )",
      count, R"(}], "meshes": [{"primitives": [{"attributes": {"POSITION": 0}}]}])");
}

std::string DetourSample(bool wide_references, float unit) {
  const auto points = [&](std::vector<Vec3> list) {
    for (Vec3& point : list) point = point * unit;
    return BytesOf(list);
  };
  const auto polygon = [](std::vector<uint16_t> corners, uint8_t type_and_area) {
    const auto count = static_cast<uint8_t>(corners.size());
    corners.resize(12);
    corners.push_back(1);
    return SampleWords({0}) + BytesOf(corners) + BytesOf<uint8_t>({count, type_and_area});
  };
  const std::string link = points({{3, 0.5F, 2}, {11, 0, 2}});
  std::string tile = "VAND" + SampleWords({7, 0, 0, 0, 0, 3, 10, 2, 2, 1, 6, 0, 1, 2}) +
                     BytesOf<float>({2 * unit}) + std::string(36, '\0');
  tile += points({{0, 0, 0}, {0, 0, 4}, {4, 0, 4}, {4, 0, 0}}) +
          points({{10, 0, 0}, {10, 0, 4}, {14, 0, 4}, {14, 0, 0}}) + link;
  tile += polygon({0, 1, 2, 3}, 63) + polygon({4, 5, 6, 7}, 5) + polygon({8, 9}, 64);
  tile += std::string(wide_references ? 32 : 24, '\0');
  tile += SampleWords({0, 0, 0x0401, 1, 4, 0x0200}) + points({{2, 1, 2}});
  tile +=
      BytesOf<uint8_t>({0, 1, 4, 0, 1, 2, 4, 0, 2, 3, 4, 0, 3, 0, 4, 0, 0, 1, 2, 0, 0, 2, 3, 0});
  tile += link + SampleWords({0, 2, 0});
  const auto size = static_cast<uint32_t>(tile.size());
  return "TESM" + SampleWords({1, 1}) + std::string(28, '\0') +
         (wide_references ? SampleWords({1, 0, size, 0}) : SampleWords({1, size})) + tile;
}

std::string RefusalOf(std::string_view name, std::string_view contents, const LevelLimits& limits) {
  return std::string(ParseLevel(name, contents, {}, limits).status().message());
}

Path PathOn(const absl::StatusOr<Level>& level, Vec3 from, Vec3 to) {
  Path path;
  const auto terrain = level.ok() ? Terrain::Bake(*level, {}) : level.status();
  EXPECT_EQ(terrain.status(), absl::OkStatus());
  if (terrain.ok()) (*terrain)->FindPath({0, from, to}, path);
  return path;
}

}  // namespace wits::nav
