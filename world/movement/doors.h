// Opening a door that closes the only way.
#pragma once

#include "world/agent.h"

namespace wits::world {

// For an errand whose path ends short. True if the agent will see to a door first.
bool FindDoor(const Agent& agent, const Errand& errand);

// What the agent wants of its legs while it has a door to open, in place of `wanted`. It sends
// `operate` on getting there, and gives up on a door that stays shut.
Intent MindDoor(const Agent& agent, const Intent& wanted);

}  // namespace wits::world
