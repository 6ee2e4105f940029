// A mesh that keeps the ground under obstacles, for routes that go through them. It is cut along
// the same lines as the carved mesh, so its uncovered polygons are that mesh's polygons.
#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "absl/container/inlined_vector.h"
#include "nav/mesh/mesh.h"
#include "nav/shape.h"

namespace wits::nav {

// The way from a region to one beside it, or at the other end of a link.
struct Border {
  int32_t region = 0;
  int32_t hop = -1;     // Among the mesh's hops, or -1 on foot.
  bool leaves = false;  // Whether the hop goes to `region`, rather than comes from it.

  friend auto operator<=>(const Border&, const Border&) = default;
};

// Connected polygons with one area and one cover. A whole level is often a single region, so what
// can be reached is much quicker to learn from regions than from polygons.
struct Region {
  PolygonRef polygon;                     // Any one of them.
  absl::InlinedVector<int32_t, 4> cover;  // Indices of obstacles, rising.
  std::vector<Border> borders;
};

class Overlay {
 public:
  struct Entry {
    ObstacleId id = 0;
    Obstacle obstacle;
  };

  // `carved` is the mesh with these obstacles cut out. Redoes only the tiles that changed in it.
  void Update(const Mesh& carved, const std::map<ObstacleId, Obstacle>& obstacles);

  const Mesh& mesh() const { return *mesh_; }
  // Those that block walking, by rising id.
  std::span<const Entry> obstacles() const { return obstacles_; }

  int32_t region_count() const { return static_cast<int32_t>(regions_.size()); }
  const Region& region(int32_t index) const { return regions_[index]; }
  int32_t RegionOf(PolygonRef ref) const { return region_of_[mesh_->Number(ref)]; }

 private:
  void UpdateTiles(const Mesh& carved);
  void AddRegion(PolygonRef seed);
  void FindBorders();

  std::optional<Mesh> mesh_;
  std::vector<Entry> obstacles_;
  std::vector<std::shared_ptr<const Outlines>> carved_tiles_;  // As of the last update.
  std::vector<Region> regions_;
  std::vector<int32_t> region_of_;  // By polygon.
};

}  // namespace wits::nav
