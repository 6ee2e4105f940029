// Where the middle of a body of one size may be: tiles of convex polygons. A copy shares the tiles.
#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include "base/parallel.h"
#include "nav/level.h"
#include "nav/mesh/layout.h"
#include "nav/mesh/tile.h"

namespace wits::nav {

// A point on the ground.
struct Spot {
  PolygonRef polygon;
  Vec3 at;
};

// One direction of a link whose ends are both on the ground.
struct Hop {
  Spot from;
  Spot to;
  float cost = 0;
  uint8_t kind = 0;
};

struct MeshSpec {
  float radius = 0;
  float height = 0;
  // The furthest that a point on the level's floor is from the mesh only because a wall is near.
  float margin = 0;
  float max_climb = 0;
};

struct NewTile {
  int index = 0;
  std::shared_ptr<const Outlines> outlines;
};

class Mesh {
 public:
  // `tiles` has every tile of the layout. The ground of an open plane is at every height.
  Mesh(const MeshSpec& spec, Layout layout, std::span<const NewTile> tiles, std::vector<Link> links,
       bool open_plane, Parallel& parallel);

  void Replace(std::span<const NewTile> tiles, Parallel& parallel);

  const MeshSpec& spec() const { return spec_; }
  const Layout& layout() const { return layout_; }
  bool open_plane() const { return open_plane_; }

  // The same mesh with no obstacles, which must outlive this one.
  const Mesh& unobstructed() const { return unobstructed_ != nullptr ? *unobstructed_ : *this; }
  void set_unobstructed(const Mesh& mesh) { unobstructed_ = &mesh; }

  const Tile& tile(int index) const { return *slots_[index].tile; }
  const Polygon& polygon(PolygonRef ref) const { return tile(ref.tile).polygons()[ref.index]; }
  std::span<const Edge> edges(PolygonRef ref) const {
    const Polygon& of = polygon(ref);
    return tile(ref.tile).edges().subspan(of.first_edge, of.edge_count);
  }

  // Empty, except under an obstacle in an Overlay.
  std::span<const ObstacleId> cover(PolygonRef ref) const {
    const std::vector<Cover>& covers = tile(ref.tile).outlines()->covers;
    if (covers.empty()) return {};
    return covers[ref.index];
  }

  template <typename Visit>
  void ForEachPolygon(Visit&& visit) const {
    for (int32_t index = 0; index < layout_.tile_count(); ++index) {
      const auto count = static_cast<int32_t>(tile(index).polygons().size());
      for (int32_t i = 0; i < count; ++i) visit(PolygonRef{index, i});
    }
  }

  // Numbers without gaps, for tables of scratch.
  int32_t polygon_count() const { return polygon_count_; }
  int32_t edge_count() const { return edge_count_; }
  int32_t Number(PolygonRef ref) const { return slots_[ref.tile].first_polygon + ref.index; }
  int32_t FirstEdgeNumber(PolygonRef ref) const {
    return slots_[ref.tile].first_edge + polygon(ref).first_edge;
  }

  // `point`, moved up or down to a polygon's ground.
  Vec3 OnGround(PolygonRef ref, Vec3 point) const {
    if (open_plane_) return point;
    const Polygon& of = polygon(ref);
    if (of.level) return {point.x, of.height, point.z};
    const Outlines& outlines = *tile(ref.tile).outlines();
    return {point.x, outlines.Height(outlines.polygons[ref.index], point), point.z};
  }

  // No path joins polygons of different pieces. `with_links` counts every link, both ways.
  int32_t Piece(PolygonRef ref, bool with_links) const {
    const int32_t island = Island(ref);
    return with_links && !hops_.empty() ? linked_pieces_[island] : pieces_[island];
  }

  // Of all the ground that is connected to a polygon on foot, in square metres.
  float PieceArea(PolygonRef ref) const { return piece_areas_[Piece(ref, false)]; }

  // Sorted by the polygon where they land.
  std::span<const Hop> hops() const { return hops_; }

 private:
  struct Slot {
    std::shared_ptr<const Tile> tile;
    int32_t first_polygon = 0;
    int32_t first_edge = 0;
    int32_t first_island = 0;
  };

  int32_t Island(PolygonRef ref) const {
    return slots_[ref.tile].first_island + polygon(ref).island;
  }
  void PlaceLinks();
  void FindPieces(int32_t island_count);

  MeshSpec spec_;
  Layout layout_;
  std::vector<Link> links_;
  bool open_plane_;
  const Mesh* unobstructed_ = nullptr;
  std::vector<Slot> slots_;
  int32_t polygon_count_ = 0;
  int32_t edge_count_ = 0;
  std::vector<Hop> hops_;
  std::vector<int32_t> pieces_;  // By island.
  std::vector<int32_t> linked_pieces_;
  std::vector<float> piece_areas_;
};

}  // namespace wits::nav
