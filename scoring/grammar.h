// The language's operators and functions, as tables.
#pragma once

#include <cstdint>
#include <string_view>

#include "scoring/program.h"

namespace wits::scoring {

// From the loosest binding to the tightest.
enum class Level : uint8_t { kOr, kAnd, kNot, kComparison, kSum, kProduct, kSign, kPower };

struct Operator {
  std::string_view spelling;
  Op op;
  Level level;
};

inline constexpr Operator kOperators[] = {
    {"or", Op::kOr, Level::kOr},
    {"and", Op::kAnd, Level::kAnd},
    {"<", Op::kLess, Level::kComparison},
    {"<=", Op::kLessOrEqual, Level::kComparison},
    {">", Op::kGreater, Level::kComparison},
    {">=", Op::kGreaterOrEqual, Level::kComparison},
    {"==", Op::kEqual, Level::kComparison},
    {"!=", Op::kNotEqual, Level::kComparison},
    {"+", Op::kAdd, Level::kSum},
    {"-", Op::kSubtract, Level::kSum},
    {"*", Op::kMultiply, Level::kProduct},
    {"/", Op::kDivide, Level::kProduct},
    {"%", Op::kModulo, Level::kProduct},
    {"^", Op::kPower, Level::kPower},
};

struct Function {
  std::string_view spelling;
  Op op;
  uint8_t arguments;
  std::string_view usage;
  bool takes_more = false;  // Further arguments are taken one by one.
};

inline constexpr Function kFunctions[] = {
    {"min", Op::kMin, 2, "min(a, b, ...)", true},
    {"max", Op::kMax, 2, "max(a, b, ...)", true},
    {"clamp", Op::kClamp, 3, "clamp(x, low, high)"},
    {"abs", Op::kAbs, 1, "abs(x)"},
    {"floor", Op::kFloor, 1, "floor(x)"},
    {"ceil", Op::kCeil, 1, "ceil(x)"},
    {"round", Op::kRound, 1, "round(x)"},
    {"sqrt", Op::kSqrt, 1, "sqrt(x)"},
    {"if", Op::kIf, 3, "if(condition, a, b)"},
};

}  // namespace wits::scoring
