#include "world/senses/spatial_index.h"

namespace wits::world {

bool SpatialIndex::Put(Row row, Vec3 position, Faction faction) {
  if (row >= links_.size()) links_.resize(row + 1);
  const Cell cell = CellAt(position.x, position.z);
  Link& link = links_[row];
  if (link.cell == cell && link.faction == faction) {
    members_[link.list][link.place].position = position;
    return false;
  }
  Remove(row);
  auto& groups = cells_[cell];
  auto* group = std::ranges::find(groups, faction, &Group::faction);
  if (group == groups.end()) {
    if (free_lists_.empty()) {
      free_lists_.push_back(static_cast<uint32_t>(members_.size()));
      members_.emplace_back();
    }
    group = &groups.emplace_back(Group{faction, free_lists_.back()});
    free_lists_.pop_back();
  }
  std::vector<Member>& members = members_[group->list];
  link = {cell, faction, group->list, static_cast<uint32_t>(members.size())};
  members.push_back({position, row});
  return true;
}

void SpatialIndex::Remove(Row row) {
  if (row >= links_.size() || links_[row].faction < 0) return;
  const Link link = links_[row];
  std::vector<Member>& members = members_[link.list];
  links_[members.back().row].place = link.place;
  members[link.place] = members.back();
  members.pop_back();
  links_[row] = {};
  if (!members.empty()) return;
  free_lists_.push_back(link.list);
  const auto cell = cells_.find(link.cell);
  auto& groups = cell->second;
  groups.erase(std::ranges::find(groups, link.faction, &Group::faction));
  if (groups.empty()) cells_.erase(cell);
}

}  // namespace wits::world
