// A compiled expression: steps for a stack machine whose values are columns.
#pragma once

#include <cstdint>
#include <vector>

#include "scoring/inputs.h"

namespace wits::scoring {

// The most arguments that an input can be called with.
inline constexpr uint32_t kMaxArguments = 8;

enum class Op : uint8_t {
  kConstant,
  kLoad,
  kNegate,
  kNot,
  kAbs,
  kFloor,
  kCeil,
  kRound,
  kSqrt,
  kAdd,
  kSubtract,
  kMultiply,
  kDivide,
  kModulo,
  kPower,
  kMin,
  kMax,
  kLess,
  kLessOrEqual,
  kGreater,
  kGreaterOrEqual,
  kEqual,
  kNotEqual,
  kAnd,
  kOr,
  kClamp,
  kIf,
};

// Takes `operands` values off the stack and puts one on.
struct Instruction {
  Op op = Op::kConstant;
  uint8_t operands = 0;
  float constant = 0;  // For kConstant.
  Input input;         // For kLoad.
};

struct Program {
  std::vector<Instruction> code;
  uint32_t depth = 0;   // How many stack places it needs.
  bool costly = false;  // Whether it loads a costly input.
};

}  // namespace wits::scoring
