// An agent becoming another archetype.
#pragma once

#include "world/agent.h"

namespace wits::world {

// It keeps its fight, its home and the variables that both archetypes have. `agent` still refers
// to the old archetype afterwards, so drop it. End its mutations first.
void ChangeForm(const Agent& agent, int32_t archetype);

}  // namespace wits::world
