#pragma once

#include "wits/v1/explanation.pb.h"
#include "world/state.h"

namespace wits::world {

// All but the sequence number. `row` is an agent.
void ExplainAgent(const State& state, Row row, v1::Explanation& explanation);

}  // namespace wits::world
