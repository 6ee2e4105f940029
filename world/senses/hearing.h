// Sounds, and going to look at them.
#pragma once

#include "world/agent.h"
#include "world/input.h"

namespace wits::world {

// `source` may be kNoRow.
void MakeSound(State& state, Outbox& out, Row source, Vec3 position, const event::Sound& sound);

// For a thinker that is investigating: starts its search on arrival, and ends it in time.
void Investigate(const Agent& agent);

// When an agent that is investigating will give up.
Micros EndOfSearch(const AgentView& agent);

}  // namespace wits::world
