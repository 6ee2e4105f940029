// Who is hostile to whom: the pack's rules, and the engine's changes to them.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "pack/pack.h"
#include "world/entities/names.h"

namespace wits::world {

using Faction = int32_t;
using pack::Relation;

// How one faction regards one entity, whatever the entity's own faction.
struct Regard {
  Faction faction = 0;
  Relation relation = Relation::kHostile;
};

class Factions {
 public:
  using Changes = std::map<std::pair<std::string, std::string>, Relation>;

  Factions(const pack::Pack& pack, int64_t limit);

  // Empty when the faction is new and the limit is reached.
  std::optional<Faction> Intern(std::string_view name);
  const Names& names() const { return names_; }

  Relation Between(Faction a, Faction b) const { return relations_[a][b]; }
  // An empty `relation` goes back to the pack's.
  void Set(Faction a, Faction b, std::optional<Relation> relation);
  const Changes& changes() const { return changes_; }

  // Notes that `faction` has a Regard for somebody.
  void SingleOut(Faction faction) {
    singles_out_[faction] = 1;
    singles_out_anyone_ = true;
  }
  bool singles_out_anyone() const { return singles_out_anyone_; }
  // False only if no member of one can stand in `relation` to a member of the other.
  bool MayBe(Relation relation, Faction a, Faction b) const {
    return Between(a, b) == relation || singles_out_[a] != 0 || singles_out_[b] != 0;
  }

 private:
  Relation ByPack(Faction a, Faction b) const;

  const pack::Pack& pack_;
  Names names_;
  std::vector<std::vector<Relation>> relations_;
  std::vector<uint8_t> singles_out_;
  bool singles_out_anyone_ = false;
  Changes changes_;
};

}  // namespace wits::world
