// Keeps an agent's move, stop and face commands in step with what it wants.
#pragma once

#include "world/agent.h"
#include "world/input.h"

namespace wits::world {

void Move(const Agent& agent);

// Stops the agent if it is walking.
void Stand(const Agent& agent);

// Does nothing unless the result is about the move in force.
void ApplyMoveResult(const Agent& agent, const event::Result& result);

}  // namespace wits::world
