#include "nav/mesh/mesh.h"

#include <algorithm>
#include <array>
#include <numeric>
#include <tuple>
#include <utility>

#include "base/float_mode.h"
#include "nav/mesh/locate.h"

namespace wits::nav {
namespace {

// How far above or below the ground, in metres, the end of a link may be drawn.
constexpr float kLinkHeightSlack = 1;

// Sets of numbers, each known by its lowest member.
int32_t Lowest(std::vector<int32_t>& sets, int32_t member) {
  while (sets[member] != member) member = sets[member] = sets[sets[member]];
  return member;
}

void Unite(std::vector<int32_t>& sets, int32_t a, int32_t b) {
  a = Lowest(sets, a);
  b = Lowest(sets, b);
  sets[std::max(a, b)] = std::min(a, b);
}

void Flatten(std::vector<int32_t>& sets) {
  for (int32_t& parent : sets) parent = sets[parent];
}

}  // namespace

Mesh::Mesh(const MeshSpec& spec, Layout layout, std::span<const NewTile> tiles,
           std::vector<Link> links, bool open_plane, Parallel& parallel)
    : spec_(spec),
      layout_(std::move(layout)),
      links_(std::move(links)),
      open_plane_(open_plane),
      slots_(layout_.tile_count()) {
  Replace(tiles, parallel);
}

void Mesh::Replace(std::span<const NewTile> tiles, Parallel& parallel) {
  std::vector<const std::shared_ptr<const Outlines>*> outlines(slots_.size());
  for (size_t i = 0; i < slots_.size(); ++i) {
    if (slots_[i].tile) outlines[i] = &slots_[i].tile->outlines();
  }
  std::vector<int> stale;
  for (const NewTile& changed : tiles) {
    outlines[changed.index] = &changed.outlines;
    stale.push_back(changed.index);
    for (int border = 0; border < kFirstInnerLine; ++border) {
      if (const int next = layout_.Neighbour(changed.index, border); next >= 0) {
        stale.push_back(next);
      }
    }
  }
  std::ranges::sort(stale);
  stale.erase(std::unique(stale.begin(), stale.end()), stale.end());

  std::vector<std::shared_ptr<const Tile>> joined(stale.size());
  parallel.For(stale.size(), [&](size_t i) {
    const StandardFloatMode float_mode;
    std::array<const Outlines*, 4> beside = {};
    for (int border = 0; border < kFirstInnerLine; ++border) {
      const int next = layout_.Neighbour(stale[i], border);
      if (next >= 0) beside[border] = outlines[next]->get();
    }
    joined[i] =
        std::make_shared<Tile>(layout_, stale[i], *outlines[stale[i]], beside, spec_.max_climb);
  });
  for (size_t i = 0; i < stale.size(); ++i) slots_[stale[i]].tile = std::move(joined[i]);

  polygon_count_ = 0;
  edge_count_ = 0;
  int32_t island_count = 0;
  for (Slot& slot : slots_) {
    slot.first_polygon = polygon_count_;
    slot.first_edge = edge_count_;
    slot.first_island = island_count;
    polygon_count_ += static_cast<int32_t>(slot.tile->polygons().size());
    edge_count_ += static_cast<int32_t>(slot.tile->edges().size());
    island_count += static_cast<int32_t>(slot.tile->island_areas().size());
  }
  PlaceLinks();
  FindPieces(island_count);
}

void Mesh::PlaceLinks() {
  const auto place = [&](Vec3 end) -> std::optional<Spot> {
    const float reach = spec_.margin + kLinkHeightSlack;
    const auto at_end = [&](const std::optional<Spot>& spot) {
      return spot && FlatDistance(spot->at, end) <= spec_.margin;
    };
    const std::optional<Spot> spot = Locate(*this, end, reach);
    if (!at_end(spot)) return std::nullopt;
    if (cover(spot->polygon).empty()) return spot;
    // An Overlay has an open link where the carved mesh has one.
    const std::optional<Spot> open = NearestUncovered(*this, end, reach);
    return at_end(open) ? open : spot;
  };
  hops_.clear();
  for (const Link& link : links_) {
    const std::optional<Spot> from = place(link.from);
    const std::optional<Spot> to = place(link.to);
    if (!from || !to) continue;
    const float cost = link.cost > 0 ? link.cost : Distance(from->at, to->at);
    hops_.push_back({*from, *to, cost, link.kind});
    if (link.two_way) hops_.push_back({*to, *from, cost, link.kind});
  }
  std::ranges::sort(hops_, {}, [](const Hop& hop) {
    const Vec3 a = hop.from.at;
    const Vec3 b = hop.to.at;
    return std::tuple(hop.to.polygon, hop.from.polygon, hop.kind, hop.cost, a.x, a.z, b.x, b.z);
  });
}

void Mesh::FindPieces(int32_t island_count) {
  pieces_.resize(island_count);
  std::iota(pieces_.begin(), pieces_.end(), 0);
  for (const Slot& slot : slots_) {
    for (const Tile::Exit& exit : slot.tile->exits()) {
      Unite(pieces_, slot.first_island + exit.island, Island(exit.to));
    }
  }
  Flatten(pieces_);
  piece_areas_.assign(island_count, 0);
  for (const Slot& slot : slots_) {
    int32_t island = slot.first_island;
    for (const float area : slot.tile->island_areas()) piece_areas_[pieces_[island++]] += area;
  }
  if (hops_.empty()) return;
  linked_pieces_ = pieces_;
  for (const Hop& hop : hops_) {
    Unite(linked_pieces_, Island(hop.from.polygon), Island(hop.to.polygon));
  }
  Flatten(linked_pieces_);
}

}  // namespace wits::nav
