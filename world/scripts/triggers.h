// When triggers fire: the conditions that an agent watches for, and its timers.
#pragma once

#include "world/agent.h"

namespace wits::world {

// For an agent that thinks, in a parallel stage: queues what its triggers see, and adds it to
// `out.scripted` if it has scripts to run.
void WatchTriggers(const Agent& agent);

// Gives the agent's triggers and its first phase their start, as at birth.
void StartTriggers(const Agent& agent);

// Has its `hp_step` triggers count from the HP that it has now.
void CountStepsLost(const Agent& agent);

// Whether the trigger at `index` answers to an occurrence. If it does, it has fired: run its
// script.
bool Fire(const Agent& agent, int32_t index, const Occurrence& occurrence);

// Starts and stops combat and idle timers, to suit the agent's mode and phase.
void ArmTimers(const Agent& agent);

// One of its timers or waits has ended, or it has got to where a script sent it.
bool ScriptsAreDue(const AgentView& agent);

// Nothing but an event could give its scripts anything to do.
bool ScriptsAreAtRest(const AgentView& agent);

}  // namespace wits::world
