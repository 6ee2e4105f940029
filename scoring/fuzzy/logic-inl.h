// Norms and hedges. Included once for each vector target.
#if defined(WITS_SCORING_FUZZY_LOGIC_INL_H_) == defined(HWY_TARGET_TOGGLE)
#ifdef WITS_SCORING_FUZZY_LOGIC_INL_H_
#undef WITS_SCORING_FUZZY_LOGIC_INL_H_
#else
#define WITS_SCORING_FUZZY_LOGIC_INL_H_
#endif

#include <hwy/highway.h>

#include "scoring/fuzzy/doubles-inl.h"

HWY_BEFORE_NAMESPACE();
namespace wits::scoring::fuzzy::HWY_NAMESPACE {

// Both pass over a NaN.
HWY_INLINE Vec Minimum(Vec a, Vec b) { return If(IsNumber(b), Lower(a, b), a); }
HWY_INLINE Vec Maximum(Vec a, Vec b) { return If(IsNumber(b), Higher(a, b), a); }

HWY_INLINE Vec Combined(Norm norm, Vec a, Vec b) {
  const Vec one = All(1);
  switch (norm) {
    case Norm::kMinimum:
      return Minimum(a, b);
    case Norm::kAlgebraicProduct:
      return a * b;
    case Norm::kBoundedDifference:
      return Higher(a + b - one, All(0));
    case Norm::kDrasticProduct:
      return hn::IfThenElseZero(Near(Maximum(a, b), one), Minimum(a, b));
    case Norm::kEinsteinProduct:
      return a * b / (All(2) - (a + b - a * b));
    case Norm::kHamacherProduct:
      return hn::IfThenZeroElse(Near(a + b, All(0)), a * b / (a + b - a * b));
    case Norm::kNilpotentMinimum:
      return hn::IfThenElseZero(Below(one, a + b), Lower(a, b));
    case Norm::kMaximum:
      return Maximum(a, b);
    case Norm::kAlgebraicSum:
      return a + b - a * b;
    case Norm::kBoundedSum:
      return Lower(a + b, one);
    case Norm::kDrasticSum:
      return If(Near(Minimum(a, b), All(0)), Maximum(a, b), one);
    case Norm::kEinsteinSum:
      return (a + b) / (one + a * b);
    case Norm::kHamacherSum:
      return If(Near(a * b, one), one, (a + b - All(2) * a * b) / (one - a * b));
    case Norm::kNilpotentMaximum:
      return If(Below(a + b, one), Higher(a, b), one);
    case Norm::kNormalizedSum:
      return Lower(one, a + b);
    default:
      return a + b;
  }
}

HWY_INLINE Vec Hedged(Hedge hedge, Vec x) {
  const Vec one = All(1);
  const Vec half = All(0.5);
  switch (hedge) {
    case Hedge::kAny:
      return one;
    case Hedge::kExtremely:
      return If(x <= half, All(2) * x * x, one - All(2) * Square(one - x));
    case Hedge::kNot:
      return one - x;
    case Hedge::kSeldom:
      return If(x <= half, hn::Sqrt(half * x), one - hn::Sqrt(half * (one - x)));
    case Hedge::kSomewhat:
      return hn::Sqrt(x);
    default:
      return x * x;
  }
}

}  // namespace wits::scoring::fuzzy::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
