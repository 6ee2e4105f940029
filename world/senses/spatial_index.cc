#include "world/senses/spatial_index.h"

namespace wits::world {

bool SpatialIndex::Put(Row row, Vec3 position, Faction faction) {
  if (row >= links_.size()) links_.resize(row + 1);
  const Cell cell = CellAt(position.x, position.z);
  if (links_[row].cell == cell && links_[row].faction == faction) return false;
  Remove(row);
  links_[row] = {.cell = cell, .faction = faction};
  auto& groups = cells_[cell];
  const auto group = std::ranges::find(groups, faction, &Group::faction);
  if (group == groups.end()) {
    groups.push_back({faction, row});
  } else {
    links_[row].next = group->first;
    links_[group->first].previous = row;
    group->first = row;
  }
  return true;
}

void SpatialIndex::Remove(Row row) {
  if (row >= links_.size() || links_[row].faction < 0) return;
  const Link link = links_[row];
  links_[row] = {};
  if (link.next != kNoRow) links_[link.next].previous = link.previous;
  if (link.previous != kNoRow) {
    links_[link.previous].next = link.next;
    return;
  }
  const auto cell = cells_.find(link.cell);
  auto& groups = cell->second;
  const auto group = std::ranges::find(groups, link.faction, &Group::faction);
  group->first = link.next;
  if (link.next == kNoRow) groups.erase(group);
  if (groups.empty()) cells_.erase(cell);
}

}  // namespace wits::world
