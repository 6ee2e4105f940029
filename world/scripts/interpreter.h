// Runs one script for as far as it goes without waiting.
#pragma once

#include "world/scripts/actions.h"

namespace wits::world {

// Each action that it looks at takes one of `steps_left`. With none left, the run is aborted.
// What it returns for a run that is no longer live means nothing.
Tick Interpret(Scene& scene, int64_t& steps_left);

}  // namespace wits::world
