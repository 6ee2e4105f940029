// Searches around a point. They visit in an order that nothing may depend on.
#pragma once

#include "world/state.h"

namespace wits::world {

// Every living entity within `radius` of `centre`.
template <typename Visit>
void ForEachWithin(const State& state, Vec3 centre, float radius, Visit visit) {
  const Entities& entities = state.entities;
  const auto anyone = [](Faction) { return true; };
  state.index.ForEachWithin(centre, radius, anyone, [&](Row other) {
    if (entities.living(other)) visit(other);
  });
}

// Every other living entity within `radius` of `self` that stands in `relation` to it.
template <typename Visit>
void ForEachRelated(const State& state, Row self, Relation relation, float radius, Visit visit) {
  const Entities& entities = state.entities;
  const Vec3 centre = entities.position[self];
  const auto may_be = [&, own = entities.faction[self]](Faction other) {
    return state.factions.MayBe(relation, own, other);
  };
  const bool faction_decides = !state.factions.singles_out_anyone();
  state.index.ForEachWithin(centre, radius, may_be, [&](Row other) {
    if (other != self && entities.living(other) &&
        (faction_decides || RelationBetween(state, self, other) == relation)) {
      visit(other);
    }
  });
}

}  // namespace wits::world
