// From a frame's message to the plain Input that the systems take.
#pragma once

#include <optional>

#include "wits/v1/frame.pb.h"
#include "world/input.h"
#include "world/output.h"
#include "world/state.h"

namespace wits::world {

// Why the frame's contents must be refused whole, if they must.
std::optional<Problem> CheckFrame(const State& state, const v1::Frame& frame);

// Bad items are left out and reported. Of the state, only its names change.
void Decode(const v1::Frame& frame, State& state, Input& input, Output& output);

}  // namespace wits::world
