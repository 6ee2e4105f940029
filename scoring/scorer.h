// How one option is scored: weight x the compensated product of its considerations.
#pragma once

#include <cstdint>
#include <string>
#include <utility>
#include <vector>

#include "scoring/expression.h"

namespace wits::scoring {

enum class CurveShape : uint8_t {
  kLinear,
  kPolynomial,
  kLogistic,
  kLogit,
  kNormal,
  kSine,
  kStep,  // y_shift below x = 0.5 + x_shift; slope + y_shift from there on.
  kPoints,
};

struct Curve {
  CurveShape shape = CurveShape::kLinear;
  Expression slope{1};
  Expression exponent{1};
  Expression x_shift{0};
  Expression y_shift{0};
  // For kPoints: (x, y) with x rising, joined by straight lines and level beyond the ends.
  std::vector<std::pair<float, float>> points;
};

// The input is mapped from [from, to] onto [0, 1], clamped, put through the curve and clamped
// again.
struct Consideration {
  Expression input;
  Expression from{0};
  Expression to{1};
  Curve curve;
  std::string text;  // The input as written, for explanations.
};

// A greater weight, infinity included, counts as this, so a score can be scaled and stay finite.
inline constexpr float kMaxWeight = 1e30F;

struct Scorer {
  Expression when{1};
  Expression weight{1};
  std::vector<Consideration> considerations;
  std::string when_text;
};

}  // namespace wits::scoring
