// The choices after the target: tactic, weapon and skill. One mechanism serves all three, and each
// sees the results of those before it.
#pragma once

#include <cstdint>

#include "world/agent.h"

namespace wits::world {

// Each is for the batch's thinkers that are in combat and can act.
void ChooseTactics(State& state, Batch& batch);
void ChooseWeapons(State& state, Batch& batch);
void ChooseSkills(State& state, Batch& batch);

// kNone leaves the tactic in use, and starts its cooldown.
void SetTactic(const Agent& agent, int32_t tactic);

// Whether it would attack now, if only it faced its target.
bool WantsToTurn(const AgentView& agent);

}  // namespace wits::world
