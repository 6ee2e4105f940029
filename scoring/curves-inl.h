// Response curves, and the product that makes a score. Included once for each vector target.
#if defined(WITS_SCORING_CURVES_INL_H_) == defined(HWY_TARGET_TOGGLE)
#ifdef WITS_SCORING_CURVES_INL_H_
#undef WITS_SCORING_CURVES_INL_H_
#else
#define WITS_SCORING_CURVES_INL_H_
#endif

#include <span>
#include <utility>

#include <hwy/highway.h>

#include "scoring/kernels.h"
#include "scoring/math-inl.h"

HWY_BEFORE_NAMESPACE();
namespace wits::scoring::HWY_NAMESPACE {

struct Shaping {
  Vec slope, exponent, x_shift, y_shift;
};

// Every curve gives NaN for NaN.

struct Linear {
  HWY_INLINE Vec operator()(Vec x, const Shaping& s) const {
    return s.slope * (x - s.x_shift) + s.y_shift;
  }
};

struct Polynomial {
  HWY_INLINE Vec operator()(Vec x, const Shaping& s) const {
    return s.slope * Power(x - s.x_shift, s.exponent) + s.y_shift;
  }
};

// The two usual polynomials, with the same bits as the general one.
template <int kExponent>
struct SquareOrCube {
  HWY_INLINE Vec operator()(Vec x, const Shaping& s) const {
    x = x - s.x_shift;
    return s.slope * (kExponent == 2 ? x * x : x * (x * x)) + s.y_shift;
  }
};

struct Logistic {
  HWY_INLINE Vec operator()(Vec x, const Shaping& s) const {
    const Vec rate = All(-10 * kLog2OfE) * s.exponent;
    return s.slope / (All(1) + Exp2(rate * (x - (All(0.5F) + s.x_shift)))) + s.y_shift;
  }
};

struct Logit {
  HWY_INLINE Vec operator()(Vec x, const Shaping& s) const {
    const Vec below = (x - s.x_shift) * All(kNormaliser);
    const Vec above = All(kNormaliser) - below;
    const Vec nearer = Lesser(below, above);
    // At the ends a finite stand-in for infinity keeps a slope of 0 defined.
    const Vec limit = hn::Or(All(kLargest), SignOf(below - above));
    const Vec log = hn::IfThenElse(nearer > All(0), Log2OfRatio(below, above), limit);
    return UndefinedUnless(nearer >= All(0),
                           (s.slope * All(kLnOf2 / 5)) * log + (All(0.5F) + s.y_shift));
  }
};

struct Normal {
  HWY_INLINE Vec operator()(Vec x, const Shaping& s) const {
    x = x - (All(0.5F) + s.x_shift);
    return s.slope * Exp2((All(-30 * kLog2OfE) * s.exponent) * (x * x)) + s.y_shift;
  }
};

struct Sine {
  HWY_INLINE Vec operator()(Vec x, const Shaping& s) const {
    return (All(0.5F) * s.slope) * SineOfTurns(x - s.x_shift) + (All(0.5F) + s.y_shift);
  }
};

struct Step {
  HWY_INLINE Vec operator()(Vec x, const Shaping& s) const {
    const Vec past = x - (All(0.5F) + s.x_shift);
    return UndefinedUnless(IsDefined(past),
                           hn::IfThenElseZero(past >= All(0), s.slope) + s.y_shift);
  }
};

struct Points {
  std::span<const std::pair<float, float>> points;

  HWY_INLINE Vec operator()(Vec x, const Shaping& /*unused*/) const {
    if (points.empty()) return All(kUndefined);
    Vec y = UndefinedUnless(IsDefined(x), All(points.front().second));
    for (size_t i = 1; i < points.size(); ++i) {
      const auto [x0, y0] = points[i - 1];
      const auto [x1, y1] = points[i];
      const Vec share = (x - All(x0)) / All(x1 - x0);
      y = hn::IfThenElse(x >= All(x0), All(y0) + share * All(y1 - y0), y);
    }
    return hn::IfThenElse(x >= All(points.back().first), All(points.back().second), y);
  }
};

// Multiplies factor(row) into the rows that are still in the race, and says whether any remain.
template <typename Factor>
HWY_INLINE bool MultiplyIn(Factor factor, size_t count, float* products) {
  Vec most = All(0);
  for (size_t row = 0; row < count; row += kLanes) {
    const Vec before = Read(products + row);
    const Vec after = hn::IfThenElse(before > All(0), before * factor(row), before);
    Write(after, products + row);
    most = Greater(after, most);
  }
  return Any(most > All(0));
}

// With constant parameters, the compiler lifts all that depends only on them out of the loop.
template <bool kVaries, typename Shape>
HWY_NOINLINE bool ConsiderWith(Shape shape, const CurveOperands& curve, size_t count,
                               float* HWY_RESTRICT products) {
  const auto factor = [&](size_t row) HWY_ATTR {
    const auto read = [row](const Operand& operand)
                          HWY_ATTR { return kVaries ? Read(operand, row) : All(operand.constant); };
    const Vec along = Read(curve.input + row) - read(curve.from);
    const Vec range = read(curve.to) - read(curve.from);
    // The test makes an empty range a step, where 0 / 0 would be undefined.
    const Vec x = hn::IfThenElse(along == range, All(1), Clamped(along / range, 0, 1));
    const Shaping shaping{read(curve.slope), read(curve.exponent), read(curve.x_shift),
                          read(curve.y_shift)};
    const Vec y = Clamped(shape(x, shaping), 0, 1);
    return y + (All(1) - y) * (All(curve.compensation) * y);
  };
  return MultiplyIn(factor, count, products);
}

inline bool Consider(const CurveOperands& curve, size_t count, float* products) {
  const auto with = [&](auto shape) HWY_ATTR {
    return curve.varies ? ConsiderWith<true>(shape, curve, count, products)
                        : ConsiderWith<false>(shape, curve, count, products);
  };
  switch (curve.shape) {
    case CurveShape::kLinear:
      return with(Linear());
    case CurveShape::kPolynomial:
      if (curve.exponent.column != nullptr) return with(Polynomial());
      if (curve.exponent.constant == 2) return with(SquareOrCube<2>());
      if (curve.exponent.constant == 3) return with(SquareOrCube<3>());
      return with(Polynomial());
    case CurveShape::kLogistic:
      return with(Logistic());
    case CurveShape::kLogit:
      return with(Logit());
    case CurveShape::kNormal:
      return with(Normal());
    case CurveShape::kSine:
      return with(Sine());
    case CurveShape::kStep:
      return with(Step());
    case CurveShape::kPoints:
      break;
  }
  return with(Points{curve.points});
}

inline void Start(size_t count, float* products) {
  size_t row = 0;
  for (; row + kLanes <= count; row += kLanes) Write(All(1), products + row);
  if (row < count) {
    Write(hn::IfThenElseZero(hn::FirstN(Floats(), count - row), All(1)), products + row);
  }
}

inline bool Gate(Operand when, size_t count, float* products) {
  const auto factor = [when](size_t row) HWY_ATTR {
    const Vec value = Read(when, row);
    return hn::IfThenElse(IsTrue(value), All(1), value);
  };
  return MultiplyIn(factor, count, products);
}

inline bool Weigh(Operand weight, size_t count, float* products) {
  const auto factor = [weight](size_t row)
                          HWY_ATTR { return Clamped(Read(weight, row), 0, kMaxWeight); };
  return MultiplyIn(factor, count, products);
}

inline uint32_t Finish(const float* products, size_t count, float* scores) {
  uint32_t undefined = 0;
  for (size_t row = 0; row < count; row += kLanes) {
    const Vec product = Read(products + row);
    undefined += kLanes - hn::CountTrue(Floats(), IsDefined(product));
    Write(Greater(product, All(0)), scores + row);
  }
  return undefined;
}

}  // namespace wits::scoring::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
