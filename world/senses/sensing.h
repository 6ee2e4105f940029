// What an agent notices, keeps track of, and forgets.
#pragma once

#include "world/agent.h"

namespace wits::world {

// Whether the agent would sense `other` now. One that it `tracks` already is lost only further out.
bool CanSense(const AgentView& agent, Row other, bool tracks = false);

// Whether nothing stands between the agent and where it believes `entry` to be.
bool HasClearLine(const AgentView& agent, const ThreatEntry& entry);

// Finds its goal, looks for those on its table, notices new hostiles, and then forgets.
void Sense(const Agent& agent);

// Brings State::goals up to date. Call it before a stage that reads them.
void RefreshGoals(State& state);

// The nearest living entity of `kind` that `wanted` accepts, or kNoRow.
Row NearestGoal(const State& state, int32_t kind, Vec3 from, absl::FunctionRef<bool(Row)> wanted);

// The living entities within `radius` that stand in `relation` to `self`, but for barriers and
// stealthed hostiles.
int CountWithin(const State& state, Row self, Relation relation, float radius);

}  // namespace wits::world
