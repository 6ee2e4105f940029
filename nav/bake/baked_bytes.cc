#include <algorithm>
#include <cmath>

#include "base/hash.h"
#include "nav/bake/baked.h"
#include "nav/bake/bytes.h"

namespace wits::nav {
namespace {

constexpr std::string_view kMagic = "WITSNAV\n";

bool IsFinite(Vec3 v) { return InBounds(v * 0.25F); }

bool IsRange(int32_t first, int32_t count, size_t size) {
  return first >= 0 && count >= 0 && int64_t{first} + count <= static_cast<int64_t>(size);
}

bool AreLines(const std::vector<float>& lines) {
  return lines.size() >= 2 && lines.size() < 1 << 15 &&
         std::ranges::all_of(
             lines, [](float line) { return IsFinite({line}); }) &&
         std::ranges::adjacent_find(lines, std::greater_equal()) == lines.end();
}

bool IsSound(const Outlines& tile) {
  const auto sound_polygon = [&](const Outline& polygon) {
    return polygon.corner_count >= 3 && polygon.area >= 0 && polygon.area < kAreaCount &&
           IsRange(polygon.first_corner, polygon.corner_count, tile.corners.size()) &&
           IsRange(polygon.first_triangle, polygon.triangle_count, tile.surface.size());
  };
  const auto sound_triangle = [](const Triangle& triangle) {
    return IsFinite(triangle.a) && IsFinite(triangle.b) && IsFinite(triangle.c);
  };
  return tile.next_line >= kFirstInnerLine && tile.next_line < 1 << 30 &&
         std::ranges::all_of(tile.polygons, sound_polygon) &&
         std::ranges::all_of(tile.corners, IsFinite, &Corner::at) &&
         std::ranges::all_of(tile.surface, sound_triangle);
}

bool ReadMesh(ByteReader& reader, BakedMesh& mesh) {
  if (!reader.Get(mesh.spec) || !reader.GetAll(mesh.layout.xs) || !reader.GetAll(mesh.layout.zs) ||
      !IsFinite({mesh.spec.radius, mesh.spec.height, mesh.spec.margin}) ||
      !AreLines(mesh.layout.xs) || !AreLines(mesh.layout.zs)) {
    return false;
  }
  for (int index = 0; index < mesh.layout.tile_count(); ++index) {
    Outlines tile;
    if (!reader.GetAll(tile.polygons) || !reader.GetAll(tile.corners) ||
        !reader.GetAll(tile.surface) || !reader.Get(tile.next_line) || !IsSound(tile)) {
      return false;
    }
    mesh.tiles.push_back({index, std::make_shared<Outlines>(std::move(tile))});
  }
  return true;
}

bool Read(ByteReader& reader, Baked& baked) {
  uint64_t mesh_count = 0;
  if (!reader.GetAll(baked.hash) || !reader.GetAll(baked.vertices) ||
      !reader.GetAll(baked.triangles) || !reader.GetLinks(baked.links) || !reader.Get(mesh_count)) {
    return false;
  }
  while (baked.meshes.size() < mesh_count) {
    if (!ReadMesh(reader, baked.meshes.emplace_back())) return false;
  }
  const auto is_vertex = [&](int32_t index) { return IsRange(index, 1, baked.vertices.size()); };
  return reader.done() && mesh_count > 0 && CheckLinks(baked.links).ok() &&
         baked.triangles.size() % 3 == 0 && std::ranges::all_of(baked.triangles, is_vertex) &&
         std::ranges::all_of(baked.vertices, InBounds);
}

}  // namespace

// The magic, the version, the body, and a hash of all before it.
std::string ToBytes(const Baked& baked) {
  ByteWriter writer;
  writer.bytes() = kMagic;
  writer.Put(kBakeVersion);
  writer.PutAll(baked.hash);
  writer.PutAll(baked.vertices);
  writer.PutAll(baked.triangles);
  writer.PutLinks(baked.links);
  writer.Put(uint64_t{baked.meshes.size()});
  for (const BakedMesh& mesh : baked.meshes) {
    writer.Put(mesh.spec);
    writer.PutAll(mesh.layout.xs);
    writer.PutAll(mesh.layout.zs);
    for (const NewTile& tile : mesh.tiles) {
      writer.PutAll(tile.outlines->polygons);
      writer.PutAll(tile.outlines->corners);
      writer.PutAll(tile.outlines->surface);
      writer.Put(tile.outlines->next_line);
    }
  }
  writer.Put(HashBytes(writer.bytes()));
  return std::move(writer.bytes());
}

absl::StatusOr<Baked> FromBytes(std::string_view bytes) {
  uint64_t hash = 0;
  if (!bytes.starts_with(kMagic) || bytes.size() < kMagic.size() + sizeof(hash)) {
    return absl::DataLossError("these bytes are not a baked level");
  }
  const std::string_view hashed = bytes.substr(0, bytes.size() - sizeof(hash));
  ByteReader reader(hashed.substr(kMagic.size()));
  uint32_t version = 0;
  if (ByteReader(bytes.substr(hashed.size())).Get(hash) && hash == HashBytes(hashed) &&
      reader.Get(version)) {
    if (version != kBakeVersion) {
      return absl::FailedPreconditionError("the level was baked in a format that this build lacks");
    }
    if (Baked baked; Read(reader, baked)) return baked;
  }
  return absl::DataLossError("the baked level is damaged or cut short");
}

}  // namespace wits::nav
