// Changes to threat that the engine or a script orders outright.
#pragma once

#include "world/agent.h"
#include "world/input.h"

namespace wits::world {

// Whether the agent would list `other` if that attacked it. `other` may be kNoRow.
bool CanList(const AgentView& agent, Row other);

// Lists `other` at 0 and has the agent think, if it can list it.
void Enlist(const Agent& agent, Row other);
// The same for every hostile within `radius`, or in the region unless that is kNone.
void EnlistArea(const Agent& agent, float radius, int32_t region);

// One who is not listed is changed only by a gain, which lists them.
void Adjust(const Agent& agent, Row other, const event::AdjustThreat& change);

// A `duration` of 0 ends the fixation. False if the agent cannot list `other`.
bool Fixate(const Agent& agent, Row other, Micros duration);

// Adds a taunt or a fixation to those that run, as the latest.
void Force(const Agent& agent, const LiveTaunt& taunt);

void SetRedirect(State& state, Row source, Row to, const event::Redirect& redirect);

}  // namespace wits::world
