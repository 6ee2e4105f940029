// What an obstacle takes from a mesh, and what a tile is before any has.
#pragma once

#include <algorithm>
#include <memory>

#include "nav/mesh/footprint.h"
#include "nav/mesh/mesh.h"
#include "nav/mesh/open_plane.h"

namespace wits::nav {

inline Footprint CarvedBy(const Obstacle& obstacle, const Mesh& mesh) {
  // Even a point must not slip between two walls that touch.
  constexpr float kLeastRadius = 0.02F;
  return Footprint::On(mesh.open_plane(), obstacle, std::max(mesh.spec().radius, kLeastRadius),
                       mesh.spec().height);
}

// `layout` differs from the mesh's own only on the open plane.
inline std::shared_ptr<const Outlines> UncarvedTile(const Mesh& unobstructed, const Layout& layout,
                                                    int tile) {
  return unobstructed.open_plane() ? WholeTile(layout.Bounds(tile))
                                   : unobstructed.tile(tile).outlines();
}

}  // namespace wits::nav
