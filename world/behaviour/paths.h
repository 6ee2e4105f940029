// The geometry of walking: finding a path for an intent, and following one.
#pragma once

#include "nav/terrain.h"
#include "world/agent.h"

namespace wits::world {

// Where to run to. It is where the agent stands if it is cornered.
Vec3 EscapePoint(const AgentView& agent, const Intent& intent);

// A path to a target ends beside it, not inside it. It lasts until this thread's next call.
const nav::Path& FindPath(const AgentView& agent, const Intent& intent, Vec3 destination);

// Drops the corners that `position` has passed, and returns its distance from the path.
float PassCorners(Walk& walk, Vec3 position);

bool HasEnded(const Walk& walk, Vec3 position);

}  // namespace wits::world
