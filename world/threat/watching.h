// Threat tables that the game has asked to be sent.
#pragma once

#include "world/agent.h"

namespace wits::world {

bool IsWatched(const AgentView& agent);

// In every frame: adds the agent to `out.tables_changed` if its table is due to be sent.
void ReportTable(const Agent& agent);

}  // namespace wits::world
