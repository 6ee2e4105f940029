// Entities by grid cell and faction, so that a search passes over a crowd of friends at once.
// Visits come in an order that depends on history: sort what they find, or only count it.
#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "absl/container/inlined_vector.h"
#include "base/vec3.h"
#include "world/entities/factions.h"
#include "world/entities/row.h"

namespace wits::world {

class SpatialIndex {
 public:
  static constexpr float kCellSize = 16;  // Metres.

  // Adds or moves a row. True if it came to another cell or faction.
  bool Put(Row row, Vec3 position, Faction faction);
  void Remove(Row row);

  // Visits the rows of the factions that `wanted` accepts in every cell that the square of `radius`
  // around `centre` touches.
  template <typename Wanted, typename Visit>
  void ForEachNear(Vec3 centre, float radius, Wanted wanted, Visit visit) const {
    ForEachGroup(centre, radius, [&](const Group& group) {
      if (!wanted(group.faction)) return;
      for (const Member& member : members_[group.list]) visit(member.row);
    });
  }

  // The same for only those within `radius`.
  template <typename Wanted, typename Visit>
  void ForEachWithin(Vec3 centre, float radius, Wanted wanted, Visit visit) const {
    ForEachGroup(centre, radius, [&](const Group& group) {
      if (!wanted(group.faction)) return;
      for (const Member& member : members_[group.list]) {
        if (DistanceSquared(centre, member.position) <= radius * radius) visit(member.row);
      }
    });
  }

  template <typename Wanted>
  bool AnyNear(Vec3 centre, float radius, Wanted wanted) const {
    bool any = false;
    ForEachGroup(centre, radius, [&](const Group& group) { any = any || wanted(group.faction); });
    return any;
  }

 private:
  struct Cell {
    int32_t x = 0;
    int32_t z = 0;

    friend bool operator==(const Cell&, const Cell&) = default;
    template <typename State>
    friend State AbslHashValue(State state, Cell cell) {
      return State::combine(std::move(state), int64_t{cell.x} * (int64_t{1} << 32) + cell.z);
    }
  };
  struct Group {
    Faction faction;
    uint32_t list;  // In members_.
  };

  // Positions are repeated here, so that a search reads memory in order.
  struct Member {
    Vec3 position;
    Row row;
  };
  struct Link {
    Cell cell;
    Faction faction = -1;  // -1 while the row is not indexed.
    uint32_t list = 0;
    uint32_t place = 0;  // In that list.
  };

  static Cell CellAt(float x, float z) {
    const auto along = [](float metres) {
      return static_cast<int32_t>(std::floor(std::clamp(metres, -1e7F, 1e7F) / kCellSize));
    };
    return {along(x), along(z)};
  }

  template <typename Visit>
  void ForEachGroup(Vec3 centre, float radius, Visit visit) const {
    const Cell low = CellAt(centre.x - radius, centre.z - radius);
    const Cell high = CellAt(centre.x + radius, centre.z + radius);
    if (int64_t{high.x - low.x + 1} * (high.z - low.z + 1) > 4 * std::ssize(cells_)) {
      for (const auto& [cell, groups] : cells_) {
        if (cell.x < low.x || cell.x > high.x || cell.z < low.z || cell.z > high.z) continue;
        for (const Group& group : groups) visit(group);
      }
      return;
    }
    for (Cell cell = low; cell.z <= high.z; ++cell.z) {
      for (cell.x = low.x; cell.x <= high.x; ++cell.x) {
        const auto found = cells_.find(cell);
        if (found == cells_.end()) continue;
        for (const Group& group : found->second) visit(group);
      }
    }
  }

  absl::flat_hash_map<Cell, absl::InlinedVector<Group, 3>> cells_;
  std::vector<Link> links_;
  std::vector<std::vector<Member>> members_;
  std::vector<uint32_t> free_lists_;  // Empty, and kept for their memory.
};

}  // namespace wits::world
