// When no path reaches its goal, a marcher attacks what is in the way.
#pragma once

#include "world/agent.h"

namespace wits::world {

// Has the agent's way to its goal looked into, in this frame or a later one.
void WantBreachReview(const Agent& agent);

// For an agent whose route an obstacle has closed.
void NoteClosure(const Agent& agent);

// In every frame: adds the agent to `out.breaching` if a review is due.
void MindBlocker(const Agent& agent);

// Gives each of `out.breaching` a blocker or none. Any beyond the frame's path budget wait, the
// longest waiting first.
void ChooseBlockers(State& state, Outbox& out);

}  // namespace wits::world
