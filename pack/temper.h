// What makes one agent differ from the next of its archetype, compiled.
#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <vector>

#include "pack/tunable.h"
#include "scoring/expression.h"

namespace wits::scoring::fuzzy {
class Engine;
}

namespace wits::pack {

struct Trait {
  std::string name;
  float mean = 0.5F;
  float spread = 0;
  float min = 0;
  float max = 1;
};

struct MoodOutput {
  std::string name;
  float fallback = 0;  // Finite: its value at birth, and when the engine's is not finite.
};

struct Mood {
  std::shared_ptr<const scoring::fuzzy::Engine> engine;
  // Both are in the engine's order.
  std::vector<scoring::Expression> inputs;
  std::vector<MoodOutput> outputs;
};

// Its `set` and `scale` are compiled into the numbers that they change, as conditions on the input
// `mutation.NAME`, so nothing is ever undone. Of two that set a number, the one written later wins.
struct Mutation {
  std::string name;
  scoring::Expression rate{0};
  scoring::Expression when{1};
  Tunable duration{10};
  Tunable cooldown{30};
  int32_t cap = 0;
  float cap_radius = 30;
  bool idle = false;
  int32_t start_script = kNone;
  int32_t end_script = kNone;
};

}  // namespace wits::pack
