// A skill from its telegraph to the end of its recovery, and what can break it off.
#pragma once

#include <cstdint>

#include "world/agent.h"
#include "world/input.h"

namespace wits::world {

// One that is `forced` costs nothing.
void BeginSkill(const Agent& agent, int32_t skill, Row target, bool forced = false);

// With no windup, cost or cooldown, as the dying do.
void UseAtOnce(const Agent& agent, int32_t skill, Row target);

void SwapWeapon(const Agent& agent, int32_t weapon);

// Cancels what can no longer go on, and passes through the phases whose time is up.
void AdvanceAction(const Agent& agent);

// Cancels a windup, a channel, or a skill that the engine is timing.
void Interrupt(const Agent& agent, CancelReason reason);

// Ends whatever the agent is busy with, a recovery too, and tells nobody.
void FreeFromSkill(const Agent& agent);

// The telegraph of a windup in progress.
command::Telegraph StandingTelegraph(const AgentView& agent);

// Each does nothing unless the result is about a command of its own.
void ApplySkillResult(const Agent& agent, const event::Result& result);
void ApplySwapResult(const Agent& agent, const event::Result& result);

// False if the agent has no such skill.
bool SetCooldown(const Agent& agent, const event::SetCooldown& cooldown);

}  // namespace wits::world
