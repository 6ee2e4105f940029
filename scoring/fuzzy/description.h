// A fuzzy engine as it was written, in an FLL file or in a pack. Shapes, operators and rules are
// still text, in FLL's words; compiling checks them.
#pragma once

#include <cstdint>
#include <limits>
#include <string>
#include <vector>

namespace wits::scoring::fuzzy {

inline constexpr double kInfinite = std::numeric_limits<double>::infinity();
inline constexpr double kNan = std::numeric_limits<double>::quiet_NaN();

// Where a text starts. A mistake inside the text gets this place, with the column moved along.
struct Place {
  int32_t line = 0;
  int32_t column = 0;  // In characters.
  int32_t origin = 0;  // The caller's own number, such as that of a file.
};

struct Text {
  std::string text;
  Place place;
};

struct Mistake {
  Place place;
  std::string message;  // Names the variable, term or rule at fault.
};

struct Term {
  Text name;
  Text shape;  // Such as "Triangle 0 0.5 1" or "Function 2 * x".
};

struct Variable {
  Text name;
  bool enabled = true;
  double low = -kInfinite;
  double high = kInfinite;
  bool lock_range = false;  // Whether its value is kept between `low` and `high`.
  std::vector<Term> terms;
};

struct Output : Variable {
  Text aggregation = {"Maximum"};
  Text defuzzifier = {"Centroid"};
  double default_value = kNan;  // Its value when no rule fires.
  bool lock_previous = false;   // Whether the previous value comes before the default.
};

struct RuleBlock {
  Text name;
  bool enabled = true;
  Text conjunction = {"Minimum"};
  Text disjunction = {"Maximum"};
  Text implication = {"Minimum"};
  Text activation = {"General"};
  std::vector<Text> rules;  // Such as "if health is low then fear is high".
};

struct Description {
  Text name;
  std::vector<Variable> inputs;
  std::vector<Output> outputs;
  std::vector<RuleBlock> blocks;
};

}  // namespace wits::scoring::fuzzy
