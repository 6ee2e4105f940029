// From what the systems decided to a reply's message, in the engine's axes.
#pragma once

#include "wits/v1/reply.pb.h"
#include "world/output.h"
#include "world/state.h"

namespace wits::world {

// All that the running hash covers.
void Encode(const State& state, const Output& output, v1::Reply& reply);

void EncodeEverything(const State& state, v1::Everything& everything);
void EncodeDecision(const State& state, Row row, v1::Decision& decision);
void EncodeProblem(const Problem& problem, v1::Problem& message);

}  // namespace wits::world
