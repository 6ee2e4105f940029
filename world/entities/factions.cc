#include "world/entities/factions.h"

#include <algorithm>

namespace wits::world {

Factions::Factions(const pack::Pack& pack, int64_t limit) : pack_(pack), names_({}, limit) {}

std::optional<Faction> Factions::Intern(std::string_view name) {
  const std::optional<Faction> faction = names_.Intern(name);
  if (names_.size() == relations_.size()) return faction;
  relations_.emplace_back();
  singles_out_.push_back(0);
  for (Faction other = 0; other <= *faction; ++other) {
    const Relation relation = ByPack(*faction, other);
    relations_[*faction].push_back(relation);
    if (other != *faction) relations_[other].push_back(relation);
  }
  return faction;
}

void Factions::Set(Faction a, Faction b, std::optional<Relation> relation) {
  const Changes::key_type pair = std::minmax(names_[a], names_[b]);
  if (relation) {
    changes_[pair] = *relation;
  } else {
    changes_.erase(pair);
  }
  relations_[a][b] = relations_[b][a] = relation.value_or(ByPack(a, b));
}

Relation Factions::ByPack(Faction a, Faction b) const {
  for (const pack::FactionRule& rule : pack_.factions) {
    if (std::minmax(rule.faction, rule.other) == std::minmax(names_[a], names_[b])) {
      return rule.relation;
    }
  }
  return a == b ? Relation::kFriendly : Relation::kHostile;
}

}  // namespace wits::world
