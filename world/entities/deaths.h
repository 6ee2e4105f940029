// Coming to life, dying and vanishing, and who hears of it. All of it is serial.
#pragma once

#include "world/agent.h"
#include "world/threat/gains.h"

namespace wits::world {

// For State::born_or_died, after the frame's events and before its removals.
void SeeToBirthsAndDeaths(State& state, ThreatGains& gains, Output& output);

// In every frame, and in any stage: asks for a corpse to be removed when its time comes.
void MindCorpse(const Agent& agent);

// Asks the engine to remove the agent, which does nothing more.
void Dismiss(const Agent& agent);

}  // namespace wits::world
