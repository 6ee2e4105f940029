// A set of Detour tiles as RecastDemo saves it: its structs, little-endian, one after another. They
// are read here field by field, because Detour trusts them and knows only one width of reference.

#include <algorithm>
#include <array>
#include <vector>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "base/status.h"
#include "nav/read/readers.h"

namespace wits::nav {
namespace {

constexpr std::string_view kTileMagic = "VAND";
constexpr int32_t kTileVersion = 7;

struct SetHeader {
  std::array<char, 4> magic;
  int32_t version;
  int32_t tile_count;
  std::array<char, 28> layout;
};

struct TileHeader {
  std::array<char, 4> magic;
  int32_t version;
  std::array<char, 16> place;
  uint32_t polygons;
  uint32_t vertices;
  uint32_t adjacencies;
  uint32_t details;
  uint32_t detail_vertices;
  uint32_t detail_triangles;
  uint32_t tree_nodes;
  uint32_t connections;
  uint32_t first_connection_polygon;
  float agent_height;
  std::array<char, 36> rest;
};

struct TilePolygon {
  uint32_t first_adjacency;
  std::array<uint16_t, 6> corners;
  std::array<uint16_t, 6> neighbours;
  uint16_t flags;
  uint8_t corner_count;
  uint8_t type_and_area;
};

struct TileDetail {
  uint32_t first_vertex;
  uint32_t first_triangle;
  uint8_t vertex_count;
  uint8_t triangle_count;
};

using DetailTriangle = std::array<uint8_t, 4>;  // Three corners, and flags.

struct TileConnection {
  Vec3 from;
  Vec3 to;
  float radius;
  uint16_t polygon;
  uint8_t flags;
  uint8_t side;
  uint32_t user_id;
};

static_assert(sizeof(SetHeader) == 40 && sizeof(TileHeader) == 100 && sizeof(TilePolygon) == 32 &&
              sizeof(TileDetail) == 12 && sizeof(TileConnection) == 36);
constexpr uint64_t kTreeNodeBytes = 16;

// The caller has checked that the bytes suffice.
template <typename Record>
std::vector<Record> TakeRecords(std::string_view& bytes, size_t count) {
  std::vector<Record> records(count);
  bytes.remove_prefix(bytes.copy(reinterpret_cast<char*>(records.data()), count * sizeof(Record)));
  return records;
}

struct DetourTile {
  // Returns whether the sections fill the bytes exactly.
  bool Read(std::string_view bytes) {
    if (bytes.size() < sizeof(TileHeader)) return false;
    header = TakeRecords<TileHeader>(bytes, 1)[0];
    const uint64_t fixed = (uint64_t{header.vertices} + header.detail_vertices) * sizeof(Vec3) +
                           uint64_t{header.polygons} * sizeof(TilePolygon) +
                           uint64_t{header.details} * sizeof(TileDetail) +
                           uint64_t{header.detail_triangles} * sizeof(DetailTriangle) +
                           header.tree_nodes * kTreeNodeBytes +
                           uint64_t{header.connections} * sizeof(TileConnection);
    // An adjacency is a reference and 8 bytes more.
    const uint64_t narrow = uint64_t{header.adjacencies} * 12;
    const uint64_t wide = uint64_t{header.adjacencies} * 16;
    if (fixed + narrow != bytes.size() && fixed + wide != bytes.size()) return false;
    const size_t adjacency_bytes = bytes.size() - fixed;
    vertices = TakeRecords<Vec3>(bytes, header.vertices);
    polygons = TakeRecords<TilePolygon>(bytes, header.polygons);
    bytes.remove_prefix(adjacency_bytes);
    details = TakeRecords<TileDetail>(bytes, header.details);
    detail_vertices = TakeRecords<Vec3>(bytes, header.detail_vertices);
    detail_triangles = TakeRecords<DetailTriangle>(bytes, header.detail_triangles);
    bytes.remove_prefix(header.tree_nodes * kTreeNodeBytes);
    connections = TakeRecords<TileConnection>(bytes, header.connections);
    return true;
  }

  TileHeader header = {};
  std::vector<Vec3> vertices;
  std::vector<TilePolygon> polygons;
  std::vector<TileDetail> details;
  std::vector<Vec3> detail_vertices;
  std::vector<DetailTriangle> detail_triangles;
  std::vector<TileConnection> connections;
};

class DetourSet {
 public:
  DetourSet(const LevelSource& source, Level& level)
      : source_(source), level_(level), rest_(source.contents) {}

  absl::Status Read() {
    WITS_ASSIGN_OR_RETURN(const int32_t count, ReadHeader());
    std::vector<DetourTile> tiles;
    for (tile_ = 1; std::ssize(tiles) < count; ++tile_) {
      WITS_RETURN_IF_ERROR(ReadTile(tiles.emplace_back()));
      for (const TilePolygon& polygon : tiles.back().polygons) uses_flags_ |= polygon.flags != 0;
    }
    if (rest_.find(kTileMagic) != std::string_view::npos) {
      return source_.Error(0, "the file is damaged: it has more tiles than its header says");
    }
    tile_ = 0;
    for (const DetourTile& tile : tiles) {
      ++tile_;
      WITS_RETURN_IF_ERROR(CheckAgentHeight(tile.header.agent_height));
      WITS_RETURN_IF_ERROR(AddTile(tile));
    }
    return absl::OkStatus();
  }

 private:
  absl::StatusOr<int32_t> ReadHeader() {
    if (rest_.size() < sizeof(SetHeader)) return source_.Error(0, "the file is cut short");
    if (rest_.starts_with("MSET")) {
      return source_.Error(0, "the navmesh is big-endian; save it little-endian, as C++ does");
    }
    if (!rest_.starts_with("TESM")) {
      return source_.Error(0, "this is not a Detour navmesh of the MSET kind");
    }
    const SetHeader header = TakeRecords<SetHeader>(rest_, 1)[0];
    if (header.version != 1) {
      return source_.Error(0, absl::StrCat("this is MSET version ", header.version,
                                           "; save version 1, the one that RecastDemo writes"));
    }
    if (header.tile_count < 1) return source_.Error(0, "the navmesh is empty: it has no tiles");
    return header.tile_count;
  }

  absl::Status ReadTile(DetourTile& tile) {
    if (rest_.size() < sizeof(TileHeader)) return CutShort();
    // A tile follows its reference and its size, which may be padded if the reference is wide.
    const size_t start = rest_.substr(0, 20).find(kTileMagic, 8);
    if (start != 8 && start != 12 && start != 16)
      return Damaged("it does not start as a tile does");
    std::string_view size_bytes = rest_.substr(start == 8 ? 4 : 8);
    const uint32_t size = TakeRecords<uint32_t>(size_bytes, 1)[0];
    rest_.remove_prefix(start);
    if (size > rest_.size()) return CutShort();
    const bool whole = tile.Read(rest_.substr(0, size));
    rest_.remove_prefix(size);
    if (!whole) return Damaged("its parts do not add up to its size");
    if (tile.header.version == kTileVersion) return absl::OkStatus();
    return Damaged(absl::StrCat("its version is ", tile.header.version, ", not ", kTileVersion));
  }

  absl::Status CheckAgentHeight(float height) const {
    const float metres = source_.axes.LengthIn(height);
    if (!(metres > 50 || (metres > 0 && metres < 0.05F))) return absl::OkStatus();
    return source_.Error(
        0,
        absl::StrFormat("the navmesh is for agents %g m tall, so its unit is probably %s", metres,
                        metres > 1 ? "centimetres; set units_per_metre to 100"
                                   : "metres; set units_per_metre to 1"));
  }

  absl::Status AddTile(const DetourTile& tile) {
    for (size_t i = 0; i < tile.polygons.size(); ++i) {
      const TilePolygon& polygon = tile.polygons[i];
      const bool is_connection = polygon.type_and_area >> 6 != 0;
      if (is_connection || !IsOpen(polygon)) continue;
      if (!AddPolygon(tile, i)) {
        return Damaged(absl::StrCat("polygon ", i, " uses what the tile does not have"));
      }
      WITS_RETURN_IF_ERROR(source_.CheckTriangleCount(std::ssize(level_.areas)));
    }
    for (const TileConnection& connection : tile.connections) {
      if (connection.polygon >= tile.polygons.size()) return Damaged("a link has no polygon");
      if (!IsOpen(tile.polygons[connection.polygon])) continue;
      level_.links.push_back(
          {Converted(connection.from), Converted(connection.to), (connection.flags & 1) != 0});
    }
    return absl::OkStatus();
  }

  // No filter of Detour's lets an agent onto a polygon without flags.
  bool IsOpen(const TilePolygon& polygon) const { return polygon.flags != 0 || !uses_flags_; }

  bool AddPolygon(const DetourTile& tile, size_t index) {
    const TilePolygon& polygon = tile.polygons[index];
    if (polygon.corner_count < 3 || polygon.corner_count > polygon.corners.size() ||
        index >= tile.details.size()) {
      return false;
    }
    const TileDetail& detail = tile.details[index];
    if (size_t{detail.first_vertex} + detail.vertex_count > tile.detail_vertices.size() ||
        size_t{detail.first_triangle} + detail.triangle_count > tile.detail_triangles.size()) {
      return false;
    }
    std::vector<Vec3> points;
    for (const uint16_t corner : std::span(polygon.corners).first(polygon.corner_count)) {
      if (corner >= tile.vertices.size()) return false;
      points.push_back(tile.vertices[corner]);
    }
    const auto inner = tile.detail_vertices.begin() + detail.first_vertex;
    points.insert(points.end(), inner, inner + detail.vertex_count);
    for (const DetailTriangle& triangle :
         std::span(tile.detail_triangles).subspan(detail.first_triangle, detail.triangle_count)) {
      for (const uint8_t corner : std::span(triangle).first(3)) {
        if (corner >= points.size()) return false;
        level_.triangles.push_back(static_cast<int32_t>(level_.vertices.size()));
        level_.vertices.push_back(Converted(points[corner]));
      }
      // Recast's plain ground is 63, and ours is 0.
      level_.areas.push_back((polygon.type_and_area & 63) % kAreaCount);
    }
    return true;
  }

  // Detour is Y up in every engine, and keeps the engine's unit.
  Vec3 Converted(Vec3 point) const {
    const Axes& axes = source_.axes;
    if (axes.system() == AxisSystem::kUnreal) return axes.PointIn({-point.x, -point.z, point.y});
    if (axes.system() == AxisSystem::kUnity) return axes.PointIn(point);
    return Axes(AxisSystem::kYUp, axes.units_per_metre()).PointIn(point);
  }

  absl::Status CutShort() const {
    return source_.Error(0, absl::StrCat("the file is cut short in tile ", tile_));
  }
  absl::Status Damaged(const std::string& why) const {
    return source_.Error(0, absl::StrCat("tile ", tile_, " is damaged: ", why));
  }

  const LevelSource& source_;
  Level& level_;
  std::string_view rest_;
  int64_t tile_ = 0;  // From 1.
  bool uses_flags_ = false;
};

}  // namespace

absl::Status ReadDetour(const LevelSource& source, Level& level) {
  level.is_navmesh = true;
  return DetourSet(source, level).Read();
}

}  // namespace wits::nav
