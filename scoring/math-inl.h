// Arithmetic that gives the same bits on every vector target. It is made only of operations that
// IEEE 754 defines exactly: no fused multiply-add, no approximate reciprocal, and none of Highway's
// operations whose treatment of NaN or of -0 varies. Included once for each target.
#if defined(WITS_SCORING_MATH_INL_H_) == defined(HWY_TARGET_TOGGLE)
#ifdef WITS_SCORING_MATH_INL_H_
#undef WITS_SCORING_MATH_INL_H_
#else
#define WITS_SCORING_MATH_INL_H_
#endif

#include <cstdint>
#include <limits>

#include <hwy/highway.h>

#include "scoring/kernels.h"

HWY_BEFORE_NAMESPACE();
namespace wits::scoring::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

using Floats = hn::CappedTag<float, kMaxLanes>;
using Ints = hn::RebindToSigned<Floats>;
using Vec = hn::Vec<Floats>;
using IntVec = hn::Vec<Ints>;
using Mask = hn::Mask<Floats>;

inline constexpr size_t kLanes = hn::MaxLanes(Floats());
inline constexpr float kInfinity = std::numeric_limits<float>::infinity();
inline constexpr float kLargest = std::numeric_limits<float>::max();
inline constexpr float kUndefined = std::numeric_limits<float>::quiet_NaN();
inline constexpr float kLog2OfE = 1.44269504F;
inline constexpr float kLnOf2 = 0.693147181F;
inline constexpr int kMantissaBits = 23;

HWY_INLINE Vec All(float value) { return hn::Set(Floats(), value); }
HWY_INLINE IntVec AllInts(int32_t value) { return hn::Set(Ints(), value); }
HWY_INLINE IntVec Bits(Vec x) { return hn::BitCast(Ints(), x); }
HWY_INLINE Vec FromBits(IntVec bits) { return hn::BitCast(Floats(), bits); }
HWY_INLINE Vec Read(const float* column) { return hn::LoadU(Floats(), column); }
HWY_INLINE void Write(Vec x, float* column) { hn::StoreU(x, Floats(), column); }
HWY_INLINE bool Any(Mask mask) { return !hn::AllFalse(Floats(), mask); }

HWY_INLINE Vec Read(const Operand& operand, size_t row) {
  return operand.column != nullptr ? Read(operand.column + row) : All(operand.constant);
}

// Both give `b` when the two are equal or either is NaN, as the x86 instructions do.
#if HWY_ARCH_X86 && HWY_TARGET != HWY_SCALAR && HWY_TARGET != HWY_EMU128
HWY_INLINE Vec Lesser(Vec a, Vec b) { return hn::Min(a, b); }
HWY_INLINE Vec Greater(Vec a, Vec b) { return hn::Max(a, b); }
#else
HWY_INLINE Vec Lesser(Vec a, Vec b) { return hn::IfThenElse(a < b, a, b); }
HWY_INLINE Vec Greater(Vec a, Vec b) { return hn::IfThenElse(a > b, a, b); }
#endif

// NaN stays NaN.
HWY_INLINE Vec Clamped(Vec x, float low, float high) {
  return Lesser(All(high), Greater(All(low), x));
}

HWY_INLINE Mask IsDefined(Vec x) { return hn::Eq(x, x); }
HWY_INLINE Vec UndefinedUnless(Mask defined, Vec x) {
  return hn::IfThenElse(defined, x, All(kUndefined));
}

HWY_INLINE Vec SignOf(Vec x) { return hn::And(All(-0.0F), x); }
HWY_INLINE Vec Magnitude(Vec x) { return hn::AndNot(All(-0.0F), x); }
HWY_INLINE Mask IsTrue(Vec condition) { return Magnitude(condition) > All(0); }

HWY_INLINE Vec RoundDown(Vec x) { return hn::Or(hn::Floor(x), SignOf(x)); }

// Halves go away from zero, as on paper.
HWY_INLINE Vec RoundToNearest(Vec x) {
  const Vec whole = hn::Floor(Magnitude(x));
  const Vec carry = hn::IfThenElseZero(Magnitude(x) - whole >= All(0.5F), All(1));
  return hn::Or(whole + carry, SignOf(x));
}

// 2^x, within 3e-7 of its value; 0 below 2^-126.5 and infinite above 2^127.5.
HWY_INLINE Vec Exp2(Vec x) {
  x = Clamped(x, -127, 128);
  // Adding this rounds to a whole number, and leaves it in the low bits with the exponent's bias.
  const Vec rounder = All(0x1.8p23F + 127);
  const Vec rounded = x + rounder;
  const Vec f = x - (rounded - rounder);
  // Taylor's series, in pairs of terms that do not wait for each other.
  const Vec f2 = f * f;
  const Vec low = All(1) + f * All(kLnOf2);
  const Vec middle = All(0.240226507F) + f * All(0.0555041087F);
  const Vec high = All(0.00961812911F) + f * All(0.00133335581F) + f2 * All(0.000154035304F);
  const Vec series = low + f2 * (middle + f2 * high);
  return series * FromBits(hn::ShiftLeft<kMantissaBits>(Bits(rounded)));
}

// log2(a / b), for positive, finite a and b that are not denormal.
HWY_INLINE Vec Log2OfRatio(Vec a, Vec b) {
  // Scaling by 2^-octaves brings `a` within a factor of 1.5 of `b`.
  const IntVec half_octave = AllInts(1 << (kMantissaBits - 1));
  const IntVec octaves = hn::ShiftRight<kMantissaBits>(Bits(a) - Bits(b) + half_octave);
  a = FromBits(Bits(a) - hn::ShiftLeft<kMantissaBits>(octaves));
  // ln(a / b) = 2 atanh(s), and |s| <= 0.2.
  const Vec s = (a - b) / (a + b);
  const Vec s2 = s * s;
  const Vec low = All(2 * kLog2OfE) + s2 * All(2 * kLog2OfE / 3);
  const Vec high = All(2 * kLog2OfE / 5) + s2 * All(2 * kLog2OfE / 7);
  return hn::ConvertTo(Floats(), octaves) + s * (low + (s2 * s2) * high);
}

// Multiplying by this makes a denormal number normal.
inline constexpr float kNormaliser = 0x1p24F;

// For x >= 0.
HWY_INLINE Vec Log2(Vec x) {
  const Vec scale = hn::IfThenElse(x < All(1), All(kNormaliser), All(1));
  const Vec log = hn::IfThenElse(x < All(kInfinity), Log2OfRatio(x * scale, scale), x);
  return hn::IfThenElse(x == All(0), All(-kInfinity), log);
}

// sin(2 pi x).
HWY_INLINE Vec SineOfTurns(Vec x) {
  x = x - RoundDown(x + All(0.5F));
  // The wave is symmetric about its peak, so a quarter turn is enough for Taylor's series.
  const Vec t = Lesser(All(0.5F) - Magnitude(x), Magnitude(x));
  const Vec t2 = t * t;
  const Vec t4 = t2 * t2;
  const Vec low = All(6.28318531F) - t2 * All(41.3417022F);
  const Vec middle = All(81.6052493F) - t2 * All(76.7058598F);
  const Vec high = All(42.0586939F) - t2 * All(15.0946426F);
  return hn::Xor(t * (low + t4 * (middle + t4 * high)), SignOf(x));
}

// By repeated squaring, so that 10^3 is exactly 1000. `times` is whole and not negative.
HWY_INLINE Vec Repeated(Vec base, Vec times) {
  Vec result = All(1);
  while (Any(times > All(0))) {
    const Vec half = hn::Floor(times * All(0.5F));
    result = hn::IfThenElse(times > half + half, result * base, result);
    base = base * base;
    times = half;
  }
  return result;
}

// A negative base is defined for whole exponents only, and 0^0 is 1.
HWY_INLINE Vec Power(Vec base, Vec exponent) {
  constexpr float kMostRepeats = 64;
  base = base + All(0);  // -0 becomes 0, whose negative powers are positive.
  const Mask whole = hn::Floor(exponent) == exponent;
  const Mask repeats = hn::And(whole, Magnitude(exponent) <= All(kMostRepeats));
  Vec result = All(0);
  if (Any(hn::Not(repeats))) {
    const Vec size = Exp2(Clamped(exponent, -kLargest, kLargest) * Log2(Magnitude(base)));
    const Vec half = exponent * All(0.5F);
    const Vec sign = hn::IfThenElseZero(hn::Floor(half) < half, SignOf(base));
    result = UndefinedUnless(hn::Or(whole, base >= All(0)), hn::Or(size, sign));
  }
  if (Any(repeats)) {
    const Vec product = Repeated(base, hn::IfThenElseZero(repeats, Magnitude(exponent)));
    const Vec power = hn::IfThenElse(exponent < All(0), All(1) / product, product);
    result = hn::IfThenElse(repeats, UndefinedUnless(IsDefined(base), power), result);
  }
  return result;
}

}  // namespace wits::scoring::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
