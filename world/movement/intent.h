// Turns an agent's mode, tactic and target into what it wants of its legs.
#pragma once

#include "world/agent.h"

namespace wits::world {

// It is asked in every frame, so that an agent stops when it arrives and not a think later.
Intent WantedMove(const AgentView& agent);

// For one that would otherwise stand: back to the ground, if it was thrown off it or built over.
Intent WantedFooting(const Agent& agent);

// The gap at which a chaser likes to stand.
float ChaseGap(const AgentView& agent);

Intent IntentOf(const AgentView& agent, const Wish& wish);

// Whether the agent is where a script wants it.
bool IsFulfilled(const AgentView& agent, const Wish& wish);

}  // namespace wits::world
