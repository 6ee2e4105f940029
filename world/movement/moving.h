// Keeps an agent's move and stop commands in step with what it wants. A frame reviews every
// walk, plans the errands that come of that (planning.h), steers (steering.h), and turns those who
// stand (facing.h).
#pragma once

#include "nav/path.h"
#include "world/agent.h"
#include "world/input.h"

namespace wits::world {

// Stops an agent that has arrived, or adds an Errand to its outbox if it needs a new path.
void ReviewWalk(const Agent& agent);

// Sends the agent along `path`, or stops it if that leads nowhere.
void SetOff(const Agent& agent, const Errand& errand, const nav::Path& path, bool airborne);

// Whether it has set out with this intent, and its path has ended or it is stuck.
bool HasGoneAsFarAsItCan(const AgentView& agent, const Intent& intent);

// Stops the agent if it is walking.
void Stand(const Agent& agent);

// Does nothing unless the result is about the move in force.
void ApplyMoveResult(const Agent& agent, const event::Result& result);

}  // namespace wits::world
