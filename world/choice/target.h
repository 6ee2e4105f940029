// The first choice: whom to fight, and so whether the agent is in combat.
#pragma once

#include <span>

#include "world/agent.h"

namespace wits::world {

// The score by the archetype's target rule of every entry of each of `rows`, table after table; 0
// for an entry that cannot be a target. It lasts until this thread's next call.
std::span<const float> ScoreTargets(const State& state, const pack::Archetype& archetype,
                                    std::span<const Row> rows, Outbox& out);

void ChooseTargets(State& state, Batch& batch);

// Ends a fight: clears the threat but for the goal, and the tactic.
void LeaveCombat(const Agent& agent);

}  // namespace wits::world
