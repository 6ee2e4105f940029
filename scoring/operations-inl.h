// The expression language's operations over columns. Included once for each vector target.
#if defined(WITS_SCORING_OPERATIONS_INL_H_) == defined(HWY_TARGET_TOGGLE)
#ifdef WITS_SCORING_OPERATIONS_INL_H_
#undef WITS_SCORING_OPERATIONS_INL_H_
#else
#define WITS_SCORING_OPERATIONS_INL_H_
#endif

#include <array>
#include <cmath>
#include <span>

#include <hwy/highway.h>

#include "scoring/kernels.h"
#include "scoring/math-inl.h"

HWY_BEFORE_NAMESPACE();
namespace wits::scoring::HWY_NAMESPACE {

HWY_INLINE Vec Truth(Mask mask) { return hn::IfThenElseZero(mask, All(1)); }
HWY_INLINE Vec Smallest(Vec a, Vec b) { return UndefinedUnless(IsDefined(a), Lesser(a, b)); }
HWY_INLINE Vec Largest(Vec a, Vec b) { return UndefinedUnless(IsDefined(a), Greater(a, b)); }

// The remainder has the divisor's sign. It goes lane by lane because fmod is exact, while
// a - b * floor(a / b) can fall outside [0, b).
HWY_INLINE Vec Modulo(Vec a, Vec b) {
  std::array<float, kLanes> values;
  std::array<float, kLanes> divisors;
  Write(a, values.data());
  Write(b, divisors.data());
  for (size_t lane = 0; lane < kLanes; ++lane) {
    values[lane] = std::fmod(values[lane], divisors[lane]);
  }
  const Vec rest = Read(values.data());
  const Mask wraps = hn::And(IsTrue(rest), hn::Xor(rest < All(0), b < All(0)));
  return hn::Or(Magnitude(hn::IfThenElse(wraps, rest + b, rest)), SignOf(b));
}

template <typename Function, typename... Operands>
HWY_INLINE void Map(Function function, size_t count, float* out, Operands... operands) {
  for (size_t row = 0; row < count; row += kLanes) {
    Write(function(Read(operands, row)...), out + row);
  }
}

inline void OperateOnOne(Op op, Operand operand, size_t count, float* out) {
  const auto map = [&](auto function) HWY_ATTR { Map(function, count, out, operand); };
  switch (op) {
    case Op::kNegate:
      return map([](Vec a) HWY_ATTR { return hn::Neg(a); });
    case Op::kNot:
      return map([](Vec a) HWY_ATTR { return Truth(hn::Not(IsTrue(a))); });
    case Op::kAbs:
      return map([](Vec a) HWY_ATTR { return Magnitude(a); });
    case Op::kFloor:
      return map([](Vec a) HWY_ATTR { return RoundDown(a); });
    case Op::kCeil:
      return map([](Vec a) HWY_ATTR { return hn::Neg(RoundDown(hn::Neg(a))); });
    case Op::kRound:
      return map([](Vec a) HWY_ATTR { return RoundToNearest(a); });
    default:
      return map([](Vec a) HWY_ATTR { return hn::Sqrt(a); });
  }
}

inline void OperateOnTwo(Op op, Operand left, Operand right, size_t count, float* out) {
  const auto map = [&](auto function) HWY_ATTR { Map(function, count, out, left, right); };
  switch (op) {
    case Op::kAdd:
      return map([](Vec a, Vec b) HWY_ATTR { return a + b; });
    case Op::kSubtract:
      return map([](Vec a, Vec b) HWY_ATTR { return a - b; });
    case Op::kMultiply:
      return map([](Vec a, Vec b) HWY_ATTR { return a * b; });
    case Op::kDivide:
      return map([](Vec a, Vec b) HWY_ATTR { return a / b; });
    case Op::kModulo:
      return map([](Vec a, Vec b) HWY_ATTR { return Modulo(a, b); });
    case Op::kPower:
      return map([](Vec a, Vec b) HWY_ATTR { return Power(a, b); });
    case Op::kMin:
      return map([](Vec a, Vec b) HWY_ATTR { return Smallest(a, b); });
    case Op::kMax:
      return map([](Vec a, Vec b) HWY_ATTR { return Largest(a, b); });
    case Op::kLess:
      return map([](Vec a, Vec b) HWY_ATTR { return Truth(a < b); });
    case Op::kLessOrEqual:
      return map([](Vec a, Vec b) HWY_ATTR { return Truth(a <= b); });
    case Op::kGreater:
      return map([](Vec a, Vec b) HWY_ATTR { return Truth(a > b); });
    case Op::kGreaterOrEqual:
      return map([](Vec a, Vec b) HWY_ATTR { return Truth(a >= b); });
    case Op::kEqual:
      return map([](Vec a, Vec b) HWY_ATTR { return Truth(a == b); });
    case Op::kNotEqual:
      return map([](Vec a, Vec b) HWY_ATTR { return Truth(hn::Not(a == b)); });
    case Op::kAnd:
      return map([](Vec a, Vec b) HWY_ATTR { return Truth(hn::And(IsTrue(a), IsTrue(b))); });
    default:
      return map([](Vec a, Vec b) HWY_ATTR { return Truth(hn::Or(IsTrue(a), IsTrue(b))); });
  }
}

inline void OperateOnThree(Op op, std::span<const Operand> operands, size_t count, float* out) {
  const auto map = [&](auto function) HWY_ATTR {
    Map(function, count, out, operands[0], operands[1], operands[2]);
  };
  if (op == Op::kClamp) {
    map([](Vec x, Vec low, Vec high) HWY_ATTR { return Smallest(Largest(x, low), high); });
  } else {
    map([](Vec test, Vec a, Vec b) HWY_ATTR { return hn::IfThenElse(IsTrue(test), a, b); });
  }
}

inline void Operate(Op op, std::span<const Operand> operands, size_t count, float* out) {
  if (operands.size() == 1) return OperateOnOne(op, operands[0], count, out);
  if (operands.size() == 2) return OperateOnTwo(op, operands[0], operands[1], count, out);
  OperateOnThree(op, operands, count, out);
}

inline void Publish(const float* values, size_t count, float* out) {
  Map([](Vec x) HWY_ATTR { return UndefinedUnless(IsDefined(x), x); }, count, out, Operand{values});
}

}  // namespace wits::scoring::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
