// Where an agent that stands looks.
#pragma once

#include "world/agent.h"

namespace wits::world {

// At its target, round about while it searches, or the way that it did on its post.
void ReviewFacing(const Agent& agent);

// `other` may be kNoRow.
void TurnTowards(const Agent& agent, Vec3 direction, Row other);

}  // namespace wits::world
