// Response curves, and the product that makes a score. Included once for each vector target.
#if defined(WITS_SCORING_CURVES_INL_H_) == defined(HWY_TARGET_TOGGLE)
#ifdef WITS_SCORING_CURVES_INL_H_
#undef WITS_SCORING_CURVES_INL_H_
#else
#define WITS_SCORING_CURVES_INL_H_
#endif

#include <bit>
#include <cstdint>
#include <span>
#include <utility>

#include <hwy/cache_control.h>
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

// With kVaries false the compiler lifts all that depends only on parameters out of the loop.
template <bool kVaries>
HWY_INLINE Vec Parameter(Operand operand, size_t row) {
  return kVaries ? Read(operand, row) : All(operand.constant);
}

// Maps the input from its range onto [0, 1].
template <bool kVaries>
HWY_INLINE void Normalise(const float* input, Operand from, Operand to, size_t count, float* xs) {
  for (size_t row = 0; row < count; row += kLanes) {
    const Vec along = Read(input + row) - Parameter<kVaries>(from, row);
    const Vec range = Parameter<kVaries>(to, row) - Parameter<kVaries>(from, row);
    // The test makes an empty range a step, where 0 / 0 would be undefined.
    Write(hn::IfThenElse(along == range, All(1), Clamped(along / range, 0, 1)), xs + row);
  }
}

template <bool kVaries>
HWY_INLINE void ApplyCurve(const CurveOperands& curve, size_t count, float* values) {
  // In a large batch, the next block of a source's own storage most likely follows this one, and
  // can come from memory while the curve is worked out. A prefetch is only a hint, safe at any
  // address.
  const auto upcoming = std::bit_cast<uintptr_t>(curve.input + (count == kBlockRows ? count : 0));
  const auto apply = [=, slope = curve.slope, exponent = curve.exponent, x_shift = curve.x_shift,
                      y_shift = curve.y_shift](auto shape) HWY_ATTR {
    for (size_t row = 0; row < count; row += kLanes) {
      const Shaping shaping{Parameter<kVaries>(slope, row), Parameter<kVaries>(exponent, row),
                            Parameter<kVaries>(x_shift, row), Parameter<kVaries>(y_shift, row)};
      Write(shape(Read(values + row), shaping), values + row);
      hwy::Prefetch(std::bit_cast<const float*>(upcoming + row * sizeof(float)));
    }
  };
  switch (curve.shape) {
    case CurveShape::kLinear:
      return apply(Linear());
    case CurveShape::kPolynomial:
      if (!kVaries && curve.exponent.constant == 2) return apply(SquareOrCube<2>());
      if (!kVaries && curve.exponent.constant == 3) return apply(SquareOrCube<3>());
      return apply(Polynomial());
    case CurveShape::kLogistic:
      return apply(Logistic());
    case CurveShape::kLogit:
      return apply(Logit());
    case CurveShape::kNormal:
      return apply(Normal());
    case CurveShape::kSine:
      return apply(Sine());
    case CurveShape::kStep:
      return apply(Step());
    case CurveShape::kPoints:
      return apply(Points{curve.points});
  }
}

// Three short loops beat one long one, whose chain of dependent steps leaves the processor idle.
template <bool kVaries>
HWY_FLATTEN bool ConsiderWith(const CurveOperands& curve, size_t count, float* products) {
  HWY_ALIGN float values[kBlockRows];
  Normalise<kVaries>(curve.input, curve.from, curve.to, count, values);
  ApplyCurve<kVaries>(curve, count, values);
  const auto factor = [&values, compensation = curve.compensation](size_t row) HWY_ATTR {
    const Vec y = Clamped(Read(values + row), 0, 1);
    return y + (All(1) - y) * (All(compensation) * y);
  };
  return MultiplyIn(factor, count, products);
}

inline bool Consider(const CurveOperands& curve, size_t count, float* products) {
  return curve.varies ? ConsiderWith<true>(curve, count, products)
                      : ConsiderWith<false>(curve, count, products);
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
