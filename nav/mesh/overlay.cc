#include "nav/mesh/overlay.h"

#include <algorithm>
#include <utility>

#include "nav/mesh/carving.h"

namespace wits::nav {

void Overlay::Update(const Mesh& carved, const std::map<ObstacleId, Obstacle>& obstacles) {
  obstacles_.clear();
  for (const auto& [id, obstacle] : obstacles) {
    if (obstacle.blocks_walking) obstacles_.push_back({id, obstacle});
  }
  UpdateTiles(carved);
  regions_.clear();
  region_of_.assign(mesh_->polygon_count(), -1);
  mesh_->ForEachPolygon([&](PolygonRef ref) {
    if (RegionOf(ref) < 0) AddRegion(ref);
  });
  FindBorders();
}

void Overlay::UpdateTiles(const Mesh& carved) {
  const Layout& layout = carved.layout();
  if (!mesh_ || mesh_->layout() != layout) {
    mesh_ = carved;
    carved_tiles_.assign(layout.tile_count(), nullptr);
  }
  std::vector<std::shared_ptr<Outlines>> divided(layout.tile_count());
  for (const Entry& entry : obstacles_) {
    const Footprint footprint = CarvedBy(entry.obstacle, carved);
    layout.ForEachTileIn(footprint.bounds, [&](int tile) {
      if (carved_tiles_[tile] == carved.tile(tile).outlines()) return;
      if (!divided[tile]) {
        divided[tile] =
            std::make_shared<Outlines>(*UncarvedTile(carved.unobstructed(), layout, tile));
      }
      Divide(footprint, entry.id, *divided[tile]);
    });
  }
  std::vector<NewTile> tiles;
  for (int tile = 0; tile < layout.tile_count(); ++tile) {
    const std::shared_ptr<const Outlines>& now = carved.tile(tile).outlines();
    if (std::exchange(carved_tiles_[tile], now) == now) continue;
    if (divided[tile]) {
      Compact(*divided[tile]);
      tiles.push_back({tile, divided[tile]});
    } else if (mesh_->tile(tile).outlines() != now) {
      tiles.push_back({tile, now});
    }
  }
  mesh_->Replace(tiles, Serial());
}

void Overlay::AddRegion(PolygonRef seed) {
  const Mesh& mesh = *mesh_;
  const int32_t index = region_count();
  Region& region = regions_.emplace_back();
  region.polygon = seed;
  for (const ObstacleId id : mesh.cover(seed)) {
    const auto found = std::ranges::lower_bound(obstacles_, id, {}, &Entry::id);
    region.cover.push_back(static_cast<int32_t>(found - obstacles_.begin()));
  }
  region_of_[mesh.Number(seed)] = index;
  for (absl::InlinedVector<PolygonRef, 32> pending = {seed}; !pending.empty();) {
    const PolygonRef ref = pending.back();
    pending.pop_back();
    for (const Edge& edge : mesh.edges(ref)) {
      if (edge.wall() || RegionOf(edge.across) >= 0 ||
          mesh.polygon(edge.across).area != mesh.polygon(seed).area ||
          !std::ranges::equal(mesh.cover(edge.across), mesh.cover(seed))) {
        continue;
      }
      region_of_[mesh.Number(edge.across)] = index;
      pending.push_back(edge.across);
    }
  }
}

void Overlay::FindBorders() {
  const auto add = [&](PolygonRef from, PolygonRef to, int32_t hop, bool leaves) {
    if (RegionOf(from) == RegionOf(to)) return;
    regions_[RegionOf(from)].borders.push_back({RegionOf(to), hop, leaves});
  };
  mesh_->ForEachPolygon([&](PolygonRef ref) {
    for (const Edge& edge : mesh_->edges(ref)) {
      if (!edge.wall()) add(ref, edge.across, -1, false);
    }
  });
  for (int32_t index = 0; index < std::ssize(mesh_->hops()); ++index) {
    const Hop& hop = mesh_->hops()[index];
    add(hop.from.polygon, hop.to.polygon, index, true);
    add(hop.to.polygon, hop.from.polygon, index, false);
  }
  for (Region& region : regions_) {
    std::vector<Border>& borders = region.borders;
    std::ranges::sort(borders);
    borders.erase(std::unique(borders.begin(), borders.end()), borders.end());
  }
}

}  // namespace wits::nav
