// Works out the numbers that a designer wrote as expressions.
#pragma once

#include "world/agent.h"

namespace wits::world {

// Each starts again from its expression, so nothing ever has to be undone.
void RefreshTunables(State& state, const pack::Archetype& archetype, std::span<const Row> rows,
                     Outbox& out);
inline void RefreshTunables(const Agent& agent) {
  RefreshTunables(agent.state, agent.archetype, {&agent.row, 1}, agent.out);
}

// For a monster not yet born: what depends on the agent itself gives the key's default.
float ValueBeforeBirth(const State& state, const pack::Archetype& archetype,
                       const pack::Tunable& tunable);

}  // namespace wits::world
