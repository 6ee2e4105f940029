#include "world/state.h"

#include <utility>

#include "world/senses/sleep.h"

namespace wits::world {

State::State(Setup given)
    : setup(std::move(given)),
      pack(*setup.pack),
      names(pack.symbols, setup.limits.max_names),
      factions(pack, setup.limits.max_factions),
      // Even an open plane must know the sizes, to keep agents clear of obstacles.
      ground(setup.terrain->hash().empty() ? nav::Terrain::OpenPlane(pack.bake.sizes)
                                           : setup.terrain),
      goals(pack.kinds.size()),
      is_goal_kind(pack.kinds.size()) {
  for (const pack::Archetype& archetype : pack.archetypes) {
    if (archetype.goal_kind != kNone) is_goal_kind[archetype.goal_kind] = 1;
  }
  entities.attributes.resize(pack.attributes.size());
  attention.widest_sleeper_radius = WidestSleeperRadius(pack);
}

Relation RelationBetween(const State& state, Row a, Row b) {
  const Entities& entities = state.entities;
  if (a == b) return Relation::kFriendly;
  if (state.factions.singles_out_anyone()) {
    for (const auto& [one, other] : {std::pair(a, b), std::pair(b, a)}) {
      for (const Regard& regard : entities.regards[other]) {
        if (regard.faction == entities.faction[one]) return regard.relation;
      }
    }
  }
  return state.factions.Between(entities.faction[a], entities.faction[b]);
}

}  // namespace wits::world
