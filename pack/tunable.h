// Names and numbers, as a compiled pack holds them.
#pragma once

#include <cstdint>
#include <string>

#include "scoring/expression.h"

namespace wits::pack {

// A name's place in Pack::symbols. 0 is "".
using Symbol = int32_t;
inline constexpr int32_t kNone = -1;

// A number that a designer may write as an expression: a constant, or one of the archetype's
// columns, which the world works out for each agent in each frame.
struct Tunable {
  float constant = 0;  // For a column, the key's default, used when the expression is undefined.
  int32_t column = kNone;
};

struct Column {
  std::string path;  // From the archetype, such as "skills.bolt.cooldown".
  scoring::Expression expression;
  // The key's range, to which values are clamped, and its default, which stands in for NaN.
  float min = 0;
  float max = 0;
  float fallback = 0;
};

}  // namespace wits::pack
