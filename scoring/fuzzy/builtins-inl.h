// The functions of FLL's formulas that the expression language lacks. Included once for each
// vector target.
#if defined(WITS_SCORING_FUZZY_BUILTINS_INL_H_) == defined(HWY_TARGET_TOGGLE)
#ifdef WITS_SCORING_FUZZY_BUILTINS_INL_H_
#undef WITS_SCORING_FUZZY_BUILTINS_INL_H_
#else
#define WITS_SCORING_FUZZY_BUILTINS_INL_H_
#endif

#include <cmath>

#include <hwy/highway.h>

#include "scoring/fuzzy/doubles-inl.h"

HWY_BEFORE_NAMESPACE();
namespace wits::scoring::fuzzy::HWY_NAMESPACE {

inline Vec ArcTangent(Vec x) {
  const Mask steep = Size(x) > All(1);
  Vec t = If(steep, All(1) / Size(x), Size(x));
  // Halving the angle twice makes the series short.
  for (int i = 0; i < 2; ++i) t = t / (All(1) + hn::Sqrt(All(1) + t * t));
  const Vec angle = All(4) * t * OddSeries(All(0) - t * t);
  return TimesSignOf(x, If(steep, All(kPi / 2) - angle, angle));
}

HWY_INLINE Vec ArcSine(Vec x) { return ArcTangent(x / hn::Sqrt(All(1) - x * x)); }

HWY_INLINE Vec Bearing(Vec y, Vec x) {
  const Vec acute = hn::IfThenZeroElse(hn::And(y == All(0), x == All(0)), ArcTangent(Size(y / x)));
  return TimesSignOf(y, If(x < All(0), All(kPi) - acute, acute));
}

// A negative base needs a whole exponent.
HWY_INLINE Vec SignedPower(Vec base, Vec exponent) {
  const Vec size = Raised(Size(base), exponent);
  const Vec half = exponent * All(0.5);
  const Vec with_sign = If(Rounded(half) == half, size, All(0) - size);
  return If(base < All(0), NanUnless(Rounded(exponent) == exponent, with_sign), size);
}

inline Vec Apply(Builtin builtin, Vec a, Vec b) {
  const Vec one = All(1);
  const Vec turns = a * All(1 / (2 * kPi));
  switch (builtin) {
    case Builtin::kAcos:
      return All(kPi / 2) - ArcSine(a);
    case Builtin::kAcosh:
      return Log(a + hn::Sqrt(a - one) * hn::Sqrt(a + one));
    case Builtin::kAsin:
      return ArcSine(a);
    case Builtin::kAsinh:
      return TimesSignOf(a, Log(Size(a) + hn::Sqrt(a * a + one)));
    case Builtin::kAtan:
      return ArcTangent(a);
    case Builtin::kAtan2:
      return Bearing(a, b);
    case Builtin::kAtanh:
      return Log((one + a) / (one - a)) * All(0.5);
    case Builtin::kCos:
      return Cosine(turns);
    case Builtin::kCosh:
      return (Exp(a) + Exp(All(0) - a)) * All(0.5);
    case Builtin::kEq:
      return OneIf(Near(a, b));
    case Builtin::kExp:
      return Exp(a);
    case Builtin::kGe:
      return OneIf(AtMost(b, a));
    case Builtin::kGt:
      return OneIf(Below(b, a));
    case Builtin::kLe:
      return OneIf(AtMost(a, b));
    case Builtin::kLog:
      return Log(a);
    case Builtin::kLog10:
      return Log(a) * All(std::numbers::log10e);
    case Builtin::kLog1p:
      return Log(one + a);
    case Builtin::kLt:
      return OneIf(Below(a, b));
    case Builtin::kNeq:
      return OneIf(hn::Not(Near(a, b)));
    case Builtin::kPow:
      return SignedPower(a, b);
    case Builtin::kSin:
      return Sine(turns);
    case Builtin::kSinh:
      return (Exp(a) - Exp(All(0) - a)) * All(0.5);
    case Builtin::kTan:
      return Sine(turns) / Cosine(turns);
    case Builtin::kTanh:
      return one - All(2) / (Exp(a + a) + one);
    default:
      return Size(a);
  }
}

inline void Call(Builtin builtin, const double* a, const double* b, size_t count, double* out) {
  if (builtin == Builtin::kFmod) {
    // It is exact, so the same everywhere.
    for (size_t row = 0; row < count; ++row) out[row] = std::fmod(a[row], b[row]);
    return;
  }
  Each(count, out, [builtin](Vec x, Vec y) HWY_ATTR { return Apply(builtin, x, y); }, a, b);
}

}  // namespace wits::scoring::fuzzy::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
