// Lines of sight: cast through the level and its obstacles, or asked of the engine.
#pragma once

#include "world/agent.h"
#include "world/input.h"

namespace wits::world {

// An entity, where it is or where it is thought to be.
struct Stance {
  Row row = kNoRow;
  Vec3 place;
};

// From the viewer's eye to the other's torso, by Wits's own geometry. Neither's shape is in the
// way.
bool Sees(const State& state, const Stance& viewer, const Stance& other, Outbox& out);

// The same from where the agent stands; with `sight: engine`, the engine's last answer, and the
// reply asks again.
bool SeesPlace(const AgentView& agent, Row other, Vec3 place);

// An answer about an entity that has gone is dropped.
void NoteSightLine(State& state, const SightLine& line);

}  // namespace wits::world
