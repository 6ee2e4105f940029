// Notices a level that was read in the wrong axes or unit, or exported inside out, before any time
// is spent on baking it.
#pragma once

#include <string>

#include "nav/level.h"
#include "nav/terrain.h"

namespace wits::nav {

struct Diagnosis {
  std::string advice;  // What was seen, its likely cause and the fix. Empty if nothing is odd.
  // The evidence is strong, and no cell size was chosen, which is how a bake is insisted on.
  bool refuse = false;
};

// The level has passed CheckLevel.
Diagnosis Diagnose(const Level& level, const BakeSettings& settings);

}  // namespace wits::nav
