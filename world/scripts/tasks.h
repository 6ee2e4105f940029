// Starting and ending tasks, in serial stages.
#pragma once

#include "world/agent.h"

namespace wits::world {

// Ends the one in hand, with neither success nor failure. kNone only does that.
void SetTask(const Agent& agent, int32_t task, Handle source);

// Does nothing for an agent with no task.
void FinishTask(const Agent& agent, bool succeeded);

}  // namespace wits::world
