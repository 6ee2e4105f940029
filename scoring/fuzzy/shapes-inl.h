// The shapes of terms, and the inverses of the monotonic ones. Included once for each vector
// target.
#if defined(WITS_SCORING_FUZZY_SHAPES_INL_H_) == defined(HWY_TARGET_TOGGLE)
#ifdef WITS_SCORING_FUZZY_SHAPES_INL_H_
#undef WITS_SCORING_FUZZY_SHAPES_INL_H_
#else
#define WITS_SCORING_FUZZY_SHAPES_INL_H_
#endif

#include <span>

#include <hwy/highway.h>

#include "scoring/fuzzy/doubles-inl.h"

HWY_BEFORE_NAMESPACE();
namespace wits::scoring::fuzzy::HWY_NAMESPACE {

HWY_INLINE Vec Trapezoid(Vec x, double a, double b, double c, double d) {
  const Mask rising = Below(x, All(b));
  const Vec slope = If(rising, x - All(a), All(d) - x) / If(rising, All(b - a), All(d - c));
  // A foot at infinity makes its side flat: the slope is NaN, which becomes 1.
  const Vec side = Higher(All(0), Lower(slope, All(1)));
  const Vec inside = If(hn::Or(rising, Below(All(c), x)), side, All(1));
  return hn::IfThenZeroElse(hn::Or(Below(x, All(a)), Below(All(d), x)), inside);
}

HWY_INLINE Vec Ramp(Vec x, double start, double end) {
  const Vec share = Within((x - All(start)) / All(end - start), 0, 1);
  return hn::IfThenZeroElse(hn::Or(Near(x, All(start)), Near(All(start), All(end))),
                            If(Near(x, All(end)), All(1), share));
}

HWY_INLINE Vec SCurve(Vec x, double start, double end) {
  const Mask early = AtMost(x, All((start + end) / 2));
  const Vec bend = All(2) * Square((x - If(early, All(start), All(end))) / All(end - start));
  return hn::IfThenZeroElse(AtMost(x, All(start)),
                            If(early, bend, If(Below(x, All(end)), All(1) - bend, All(1))));
}

HWY_INLINE Vec Sigmoid(Vec x, double inflection, double slope) {
  return All(1) / (All(1) + Exp(All(-slope) * (x - All(inflection))));
}

HWY_INLINE Vec Gaussian(Vec x, double mean, double deviation) {
  return Exp(Square(x - All(mean)) / All(-2 * deviation * deviation));
}

HWY_INLINE Vec Concave(Vec x, double inflection, double end) {
  const Mask short_of_end = inflection <= end ? Below(x, All(end)) : Below(All(end), x);
  return If(short_of_end, All(end - inflection) / (All(2 * end - inflection) - x), All(1));
}

// Straight lines between points, given as x, y, x, y, ...
HWY_INLINE Vec Polyline(Vec x, std::span<const double> points) {
  Vec y = All(points.back());
  for (size_t i = points.size() - 2; i > 0; i -= 2) {
    const double slope = (points[i + 1] - points[i - 1]) / (points[i] - points[i - 2]);
    const Vec between = All(points[i - 1]) + (x - All(points[i - 2])) * All(slope);
    y = If(x <= All(points[i]), If(Near(x, All(points[i])), All(points[i + 1]), between), y);
  }
  y = If(AtMost(All(points[points.size() - 2]), x), All(points.back()), y);
  return If(AtMost(x, All(points[0])), All(points[1]), y);
}

// The shapes that cost more than choosing among them does.
inline Vec Curved(const Shape& shape, Vec x) {
  const std::span<const double> p = shape.numbers;
  const Vec one = All(1);
  switch (shape.kind) {
    case ShapeKind::kArc:
      return hn::Sqrt(one - Square(one - Ramp(x, p[0], p[1])));
    case ShapeKind::kBell:
      return one / (one + Raised(Size((x - All(p[0])) / All(p[1])), All(2 * p[2])));
    case ShapeKind::kBinary:
      return OneIf(hn::Or(hn::And(All(p[1]) > All(p[0]), AtMost(All(p[0]), x)),
                          hn::And(All(p[1]) < All(p[0]), AtMost(x, All(p[0])))));
    case ShapeKind::kConcave:
      return Concave(x, p[0], p[1]);
    case ShapeKind::kCosine:
      return hn::IfThenZeroElse(Below(All(p[1] / 2), Size(x - All(p[0]))),
                                All(0.5) * (one + Cosine((x - All(p[0])) / All(p[1]))));
    case ShapeKind::kDiscrete:
      return Polyline(x, p);
    case ShapeKind::kGaussian:
      return Gaussian(x, p[0], p[1]);
    case ShapeKind::kGaussianProduct:
      return If(Below(x, All(p[0])), Gaussian(x, p[0], p[1]), one) *
             If(Below(All(p[2]), x), Gaussian(x, p[2], p[3]), one);
    case ShapeKind::kPiShape:
      return SCurve(x, p[0], p[1]) * (one - SCurve(x, p[2], p[3]));
    case ShapeKind::kRectangle:
      return OneIf(hn::And(AtMost(All(p[0]), x), AtMost(x, All(p[1]))));
    case ShapeKind::kSemiEllipse:
      return hn::Sqrt(Higher(one - Square((x + x - All(p[0] + p[1])) / All(p[1] - p[0])), All(0)));
    case ShapeKind::kSigmoid:
      return Sigmoid(x, p[0], p[1]);
    case ShapeKind::kSigmoidDifference:
      return Size(Sigmoid(x, p[0], p[1]) - Sigmoid(x, p[3], p[2]));
    case ShapeKind::kSigmoidProduct:
      return Sigmoid(x, p[0], p[1]) * Sigmoid(x, p[3], p[2]);
    case ShapeKind::kSpike:
      return Exp(All(0) - Size(All(10 / p[1]) * (x - All(p[0]))));
    case ShapeKind::kSShape:
      return SCurve(x, p[0], p[1]);
    default:
      return one - SCurve(x, p[0], p[1]);
  }
}

inline void Membership(const Shape& shape, const double* x, size_t count, double* out) {
  const auto each = [&](auto function) HWY_ATTR {
    const Vec height = All(shape.height);
    for (size_t row = 0; row < count; row += kLanes) {
      const Vec at = Read(x + row);
      Write(NanUnless(IsNumber(at), height * function(at)), out + row);
    }
  };
  const std::span<const double> p = shape.numbers;
  if (shape.kind == ShapeKind::kTriangle || shape.kind == ShapeKind::kTrapezoid) {
    each([a = p[0], b = p[1], c = p[p.size() - 2], d = p.back()](Vec at)
             HWY_ATTR { return Trapezoid(at, a, b, c, d); });
  } else if (shape.kind == ShapeKind::kRamp) {
    each([start = p[0], end = p[1]](Vec at) HWY_ATTR { return Ramp(at, start, end); });
  } else {
    each([&](Vec at) HWY_ATTR { return Curved(shape, at); });
  }
}

// How far along an S-curve it reaches `degree`, from 0 to 1.
HWY_INLINE Vec AlongSCurve(Vec degree) {
  const Vec root = hn::Sqrt(Lower(All(1) - degree, degree) * All(0.5));
  return If(degree <= All(0.5), root, All(1) - root);
}

// Where a monotonic shape of height 1 reaches `degree`.
HWY_INLINE Vec Inverse(const Shape& shape, Vec degree) {
  const Vec start = All(shape.numbers[0]);
  const Vec end = All(shape.numbers[1]);
  const Vec one = All(1);
  switch (shape.kind) {
    case ShapeKind::kArc:
      return end - (end - start) * hn::Sqrt(one - Square(degree));
    case ShapeKind::kConcave:
      return (start - end) / degree + end + end - start;
    case ShapeKind::kSigmoid:
      return start - Log(one / degree - one) / All(shape.numbers[1]);
    case ShapeKind::kSShape:
      return start + (end - start) * AlongSCurve(degree);
    case ShapeKind::kZShape:
      return end - (end - start) * AlongSCurve(degree);
    default:
      return start + (end - start) * degree;
  }
}

}  // namespace wits::scoring::fuzzy::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
