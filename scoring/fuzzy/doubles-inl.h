// Arithmetic in doubles that gives the same bits on every vector target, by the rules of
// scoring/math-inl.h. Included once for each target.
#if defined(WITS_SCORING_FUZZY_DOUBLES_INL_H_) == defined(HWY_TARGET_TOGGLE)
#ifdef WITS_SCORING_FUZZY_DOUBLES_INL_H_
#undef WITS_SCORING_FUZZY_DOUBLES_INL_H_
#else
#define WITS_SCORING_FUZZY_DOUBLES_INL_H_
#endif

#include <cstddef>
#include <cstdint>
#include <numbers>

#include <hwy/highway.h>

#include "scoring/fuzzy/kernels.h"

HWY_BEFORE_NAMESPACE();
namespace wits::scoring::fuzzy::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

using Doubles = hn::CappedTag<double, kWidestVector>;
using Words = hn::RebindToUnsigned<Doubles>;
using Vec = hn::Vec<Doubles>;
using Mask = hn::Mask<Doubles>;

inline constexpr size_t kLanes = hn::MaxLanes(Doubles());
inline constexpr double kPi = std::numbers::pi;
inline constexpr int kFractionBits = 52;
// Adding this rounds to a whole number, and leaves it in the low bits.
inline constexpr double kRounder = 0x1.8p52;

HWY_INLINE Vec All(double value) { return hn::Set(Doubles(), value); }
HWY_INLINE Vec Read(const double* column) { return hn::LoadU(Doubles(), column); }
HWY_INLINE void Write(Vec x, double* column) { hn::StoreU(x, Doubles(), column); }
HWY_INLINE Vec If(Mask test, Vec yes, Vec no) { return hn::IfThenElse(test, yes, no); }
HWY_INLINE Vec OneIf(Mask test) { return hn::IfThenElseZero(test, All(1)); }
HWY_INLINE Mask IsNumber(Vec x) { return hn::Eq(x, x); }
HWY_INLINE Vec NanUnless(Mask test, Vec x) { return If(test, x, All(kNan)); }
HWY_INLINE Vec Size(Vec x) { return hn::AndNot(All(-0.0), x); }
HWY_INLINE Vec TimesSignOf(Vec sign, Vec x) { return hn::Xor(x, hn::And(All(-0.0), sign)); }
HWY_INLINE Vec Square(Vec x) { return x * x; }

// Both give `b` on a tie and for any NaN.
#if HWY_ARCH_X86 && HWY_TARGET != HWY_SCALAR && HWY_TARGET != HWY_EMU128
HWY_INLINE Vec Lower(Vec a, Vec b) { return hn::Min(a, b); }
HWY_INLINE Vec Higher(Vec a, Vec b) { return hn::Max(a, b); }
#else
HWY_INLINE Vec Lower(Vec a, Vec b) { return If(a < b, a, b); }
HWY_INLINE Vec Higher(Vec a, Vec b) { return If(a > b, a, b); }
#endif

// NaN stays NaN.
HWY_INLINE Vec Within(Vec x, double low, double high) {
  return Lower(All(high), Higher(All(low), x));
}

// Comparisons with the tolerance. They are false for NaN.
HWY_INLINE Mask Below(Vec a, Vec b) { return b - a >= All(kTolerance); }
HWY_INLINE Mask AtMost(Vec a, Vec b) { return hn::Or(a == b, a - b < All(kTolerance)); }
HWY_INLINE Mask Near(Vec a, Vec b) { return hn::Or(a == b, Size(a - b) < All(kTolerance)); }

HWY_INLINE Mask Compare(Comparison comparison, Vec a, Vec b) {
  switch (comparison) {
    case Comparison::kLess:
      return Below(a, b);
    case Comparison::kAtMost:
      return AtMost(a, b);
    case Comparison::kEqual:
      return Near(a, b);
    case Comparison::kUnequal:
      return hn::Not(Near(a, b));
    case Comparison::kAtLeast:
      return AtMost(b, a);
    default:
      return Below(b, a);
  }
}

HWY_INLINE Vec Rounded(Vec x) { return (x + All(kRounder)) - All(kRounder); }

// 1 + x/3 + x^2/5 + ..., for x within 0.04 of 0. Both atanh and atan are made of it.
HWY_INLINE Vec OddSeries(Vec x) {
  Vec sum = All(0);
  HWY_UNROLL(11)
  for (int odd = 21; odd > 0; odd -= 2) sum = All(1.0 / odd) + x * sum;
  return sum;
}

// Within 1e-13 of its value; 0 below e^-708.7 and infinite above e^709.4.
inline Vec Exp(Vec x) {
  x = Within(x, -709.1, 709.8);
  const Vec rounder = All(kRounder + 1023);  // With the exponent's bias.
  const Vec octaves = x * All(std::numbers::log2e) + rounder;
  const Vec rest = x - (octaves - rounder) * All(std::numbers::ln2);
  Vec series = All(1);
  HWY_UNROLL(12)
  for (int n = 12; n > 0; --n) series = All(1) + series * (rest * All(1.0 / n));
  const auto power = hn::ShiftLeft<kFractionBits>(hn::BitCast(Words(), octaves));
  return series * hn::BitCast(Doubles(), power);
}

inline Vec Log(Vec x) {
  const auto bits = [](Vec value) HWY_ATTR { return hn::BitCast(Words(), value); };
  const Mask tiny = x < All(0x1p-1000);
  const auto normal = bits(If(tiny, x * All(0x1p100), x));
  // x = m 2^octaves, with m within a factor of sqrt(2) of 1.
  const auto biased =
      hn::ShiftRight<kFractionBits>(normal + bits(All(1)) - bits(All(std::numbers::sqrt2 / 2)));
  const Vec m =
      hn::BitCast(Doubles(), normal + bits(All(1)) - hn::ShiftLeft<kFractionBits>(biased));
  const Vec octaves = hn::BitCast(Doubles(), biased + bits(All(kRounder))) - All(kRounder + 1023) -
                      hn::IfThenElseZero(tiny, All(100));
  const Vec s = (m - All(1)) / (m + All(1));
  const Vec log = octaves * All(std::numbers::ln2) + (s + s) * OddSeries(s * s);
  return NanUnless(x >= All(0), If(x == All(0), All(-kInfinite), If(x < All(kInfinite), log, x)));
}

// For a base that is not negative.
HWY_INLINE Vec Raised(Vec base, Vec exponent) {
  return If(hn::Or(exponent == All(0), base == All(1)), All(1), Exp(exponent * Log(base)));
}

// sin(2 pi turns).
inline Vec Sine(Vec turns) {
  turns = turns - Rounded(turns);
  const Vec angle = Lower(All(0.5) - Size(turns), Size(turns)) * All(2 * kPi);
  Vec series = All(1);
  HWY_UNROLL(9)
  for (int n = 18; n > 0; n -= 2) {
    series = All(1) - series * (Square(angle) * All(1.0 / (n * (n + 1))));
  }
  return TimesSignOf(turns, angle * series);
}

HWY_INLINE Vec Cosine(Vec turns) { return Sine(turns + All(0.25)); }

template <typename Function, typename... Inputs>
HWY_INLINE void Each(size_t count, double* out, Function function, const Inputs*... inputs) {
  for (size_t row = 0; row < count; row += kLanes)
    Write(function(Read(inputs + row)...), out + row);
}

}  // namespace wits::scoring::fuzzy::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
