// What a query lets its agent cross, and at what cost.
#pragma once

#include <algorithm>
#include <cstdint>
#include <span>

#include "nav/mesh/mesh.h"
#include "nav/path.h"

namespace wits::nav {

class Rules {
 public:
  Rules(const Mesh& mesh, const PathQuery& query)
      : mesh_(&mesh), area_costs_(query.area_costs), link_kinds_(query.link_kinds) {}

  const Mesh& mesh() const { return *mesh_; }

  bool one_rate() const { return area_costs_.empty(); }
  // The cost of a metre, or kBarred.
  float Rate(PolygonRef ref) const {
    if (one_rate()) return 1;
    const uint8_t area = mesh_->polygon(ref).area;
    return area < area_costs_.size() ? Usable(area_costs_[area]) : 1;
  }
  bool Allows(PolygonRef ref) const { return Rate(ref) != kBarred; }
  bool Allows(const Hop& hop) const {
    return ((link_kinds_ >> hop.kind) & 1) != 0 && Allows(hop.from.polygon) &&
           Allows(hop.to.polygon);
  }

  // No path joins polygons of different pieces, though one piece may still be divided.
  int32_t Piece(PolygonRef ref) const { return mesh_->Piece(ref, link_kinds_ != 0); }

  // The least that a metre of progress can cost, by any means.
  float LeastRate() const {
    float least = 1;
    for (const float cost : area_costs_) least = std::min(least, Usable(cost));
    for (const Hop& hop : mesh_->hops()) {
      const float span = FlatDistance(hop.from.at, hop.to.at);
      if (hop.cost < least * span && Allows(hop)) least = hop.cost / span;
    }
    return least;
  }

 private:
  // Keeps sums positive and finite. NaN is barred.
  static float Usable(float cost) {
    return cost < kBarred ? std::clamp(cost, 1e-3F, 1e6F) : kBarred;
  }

  const Mesh* mesh_;
  std::span<const float> area_costs_;
  uint32_t link_kinds_;
};

}  // namespace wits::nav
