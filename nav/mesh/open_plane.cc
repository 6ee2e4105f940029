#include "nav/mesh/open_plane.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

namespace wits::nav {
namespace {

// Far enough that no position, and no obstacle at one, comes near the edge.
constexpr float kHalfSide = 1 << 21;
constexpr float kSmallestTile = 32;
constexpr size_t kMostLines = 34;

std::vector<float> Lines(std::span<const Rect> busy, float Rect::* low, float Rect::* high) {
  std::vector<float> lines;
  for (float side = kSmallestTile;; side *= 2) {
    lines = {-kHalfSide, kHalfSide};
    for (const Rect& rect : busy) {
      for (const float end : {rect.*low, rect.*high}) {
        const float below = std::floor(end / side) * side + 0.0F;  // The sum turns -0 into 0.
        lines.insert(lines.end(), {std::max(below, -kHalfSide), std::min(below + side, kHalfSide)});
      }
    }
    std::ranges::sort(lines);
    lines.erase(std::unique(lines.begin(), lines.end()), lines.end());
    if (lines.size() <= kMostLines) return lines;
  }
}

}  // namespace

Layout OpenPlaneLayout(std::span<const Rect> busy) {
  return {Lines(busy, &Rect::min_x, &Rect::max_x), Lines(busy, &Rect::min_z, &Rect::max_z)};
}

std::shared_ptr<const Outlines> WholeTile(const Rect& bounds) {
  auto outlines = std::make_shared<Outlines>();
  outlines->Add(std::to_array<Corner>({{{bounds.min_x, 0, bounds.min_z}, kMinZLine},
                                       {{bounds.max_x, 0, bounds.min_z}, kMaxXLine},
                                       {{bounds.max_x, 0, bounds.max_z}, kMaxZLine},
                                       {{bounds.min_x, 0, bounds.max_z}, kMinXLine}}));
  return outlines;
}

Mesh OpenPlaneMesh(const MeshSpec& spec, Layout layout, Parallel& parallel) {
  std::vector<NewTile> tiles(layout.tile_count());
  for (int i = 0; i < layout.tile_count(); ++i) tiles[i] = {i, WholeTile(layout.Bounds(i))};
  return {spec, std::move(layout), tiles, {}, /*open_plane=*/true, parallel};
}

}  // namespace wits::nav
