// Hands each of a frame's events to the system that it concerns.
#pragma once

#include "world/input.h"
#include "world/output.h"
#include "world/state.h"
#include "world/threat/gains.h"

namespace wits::world {

void ApplyEvents(State& state, const Input& input, ThreatGains& gains, Output& output);

}  // namespace wits::world
