// Traits, drawn at birth, and moods, inferred at every think.
#pragma once

#include <vector>

#include "world/agent.h"

namespace wits::world {

// From Temper::birth_key and each trait's name, so that neither a restore nor another trait changes
// one.
void DrawTraits(const Agent& agent);

// For the batch's thinkers, whose tunables then follow.
void InferMoods(State& state, Batch& batch);

}  // namespace wits::world
