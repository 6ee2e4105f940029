// The first choice: whom to fight, and so whether the agent is in combat.
#pragma once

#include "world/agent.h"

namespace wits::world {

void ChooseTargets(State& state, Batch& batch);

}  // namespace wits::world
