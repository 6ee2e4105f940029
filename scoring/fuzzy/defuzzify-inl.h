// From the rules that fired to an output's value, with a row in each lane. Included once for each
// vector target.
#if defined(WITS_SCORING_FUZZY_DEFUZZIFY_INL_H_) == defined(HWY_TARGET_TOGGLE)
#ifdef WITS_SCORING_FUZZY_DEFUZZIFY_INL_H_
#undef WITS_SCORING_FUZZY_DEFUZZIFY_INL_H_
#else
#define WITS_SCORING_FUZZY_DEFUZZIFY_INL_H_
#endif

#include <algorithm>
#include <array>
#include <span>

#include <hwy/highway.h>

#include "scoring/fuzzy/logic-inl.h"

HWY_BEFORE_NAMESPACE();
namespace wits::scoring::fuzzy::HWY_NAMESPACE {

HWY_INLINE Mask Fired(const Contribution& rule, const Workspace& workspace, size_t row) {
  return IsNumber(Read(workspace.Column(rule.fired) + row));
}

// Adds a rule's term, cut down to its degree, to the shape in `samples`.
HWY_INLINE void Aggregate(const Contribution& rule, const Profile& profile, Norm aggregation,
                          const Workspace& workspace, size_t row) {
  const Vec degree = Read(workspace.Column(rule.degree) + row);
  const double* heights = profile.heights.data();
  const auto update = [&, samples = workspace.samples](auto function) HWY_ATTR {
    const size_t end = rule.end;
    HWY_UNROLL(4)
    for (size_t i = rule.first; i < end; ++i) {
      Write(function(i, Read(samples + i * kLanes)), samples + i * kLanes);
    }
  };
  // In the first two, a degree of NaN leaves the shape as it is.
  if (rule.plain && rule.implication == Norm::kMinimum) {
    update([&](size_t i, Vec y) HWY_ATTR { return Higher(Lower(All(heights[i]), degree), y); });
  } else if (rule.plain) {
    update([&](size_t i, Vec y) HWY_ATTR { return Higher(All(heights[i]) * degree, y); });
  } else {
    const Mask fired = Fired(rule, workspace, row);
    for (size_t i = rule.first; i < rule.end; ++i) {
      const Vec height = profile.columns.empty() ? All(heights[i])
                                                 : Read(workspace.Column(profile.columns[i]) + row);
      double* sample = workspace.samples + i * kLanes;
      const Vec sum =
          Combined(aggregation, Read(sample), Combined(rule.implication, height, degree));
      Write(If(fired, sum, Read(sample)), sample);
    }
  }
}

// Reads a sample, and clears it for the next rows.
HWY_INLINE Vec TakeSample(double* samples, size_t i) {
  const Vec y = Read(samples + i * kLanes);
  Write(All(0), samples + i * kLanes);
  return y;
}

HWY_INLINE Vec Centroid(std::span<const double> positions, double* samples) {
  struct Sums {
    Vec area;
    Vec moment;
  };
  const auto add = [&](Sums& sums, size_t i) HWY_ATTR {
    const Vec y = TakeSample(samples, i);
    sums = {sums.area + y, sums.moment + y * All(positions[i])};
  };
  // Four sums that do not wait for each other.
  Sums a = {All(0), All(0)};
  Sums b = a;
  Sums c = a;
  Sums d = a;
  size_t i = 0;
  for (; i + 4 <= positions.size(); i += 4) {
    add(a, i);
    add(b, i + 1);
    add(c, i + 2);
    add(d, i + 3);
  }
  for (; i < positions.size(); ++i) add(a, i);
  return (a.moment + b.moment + c.moment + d.moment) / (a.area + b.area + c.area + d.area);
}

// Walks in from both ends, always on the side that has gathered less. The lanes part ways, so they
// go one by one.
inline Vec Bisector(const Output& output, std::span<const double> positions, double* samples) {
  std::array<double, kLanes> middles;
  for (size_t lane = 0; lane < kLanes; ++lane) {
    double left_area = 0;
    double right_area = 0;
    size_t left = 0;
    size_t right = positions.size();
    while (left < right) {
      if (left_area - right_area < kTolerance) {
        left_area += samples[left++ * kLanes + lane];
      } else {
        right_area += samples[--right * kLanes + lane];
      }
    }
    const double left_x = positions[left - 1];
    const double right_x = right < positions.size() ? positions[right] : output.high;
    middles[lane] = (left_area * right_x + right_area * left_x) / (left_area + right_area);
  }
  std::fill_n(samples, positions.size() * kLanes, 0.0);
  return Read(middles.data());
}

// The start of the first highest plateau, its middle, or the end of the last.
inline Vec OfMaximum(Defuzzifier::Kind kind, const Output& output,
                     std::span<const double> positions, double* samples) {
  const bool largest = kind == Defuzzifier::Kind::kLargestOfMaximum;
  Vec top = All(-1);
  Vec start = All(largest ? output.high : output.low);
  Vec end = All(output.high);
  Mask on_plateau = top > top;
  for (size_t i = 0; i < positions.size(); ++i) {
    const Vec y = TakeSample(samples, i);
    const Mask record = largest ? AtMost(top, y) : Below(top, y);
    on_plateau = hn::Or(record, hn::AndNot(Below(y, top), on_plateau));
    top = If(record, y, top);
    start = If(record, All(positions[i]), start);
    end = If(hn::And(on_plateau, IsNumber(y)), All(positions[i]), end);
  }
  return kind == Defuzzifier::Kind::kMeanOfMaximum ? (start + end) * All(0.5) : start;
}

HWY_INLINE Vec Sampled(const Plan& plan, const Verdict& verdict, const Workspace& workspace,
                       size_t row) {
  for (const Contribution& rule : verdict.contributions) {
    if (hn::AllFalse(Doubles(), Fired(rule, workspace, row))) continue;
    Aggregate(rule, plan.profiles[rule.profile], verdict.method.aggregation, workspace, row);
  }
  const Output& output = plan.description.outputs[verdict.output];
  const Defuzzifier::Kind kind = verdict.method.defuzzifier.kind;
  if (kind == Defuzzifier::Kind::kCentroid) return Centroid(verdict.positions, workspace.samples);
  if (kind == Defuzzifier::Kind::kBisector) {
    return Bisector(output, verdict.positions, workspace.samples);
  }
  return OfMaximum(kind, output, verdict.positions, workspace.samples);
}

HWY_INLINE Vec Weighted(const Verdict& verdict, const Workspace& workspace, size_t row) {
  Vec sum = All(0);
  Vec weights = All(0);
  for (const Contribution& rule : verdict.contributions) {
    const Vec degree = Read(workspace.Column(rule.degree) + row);
    const Vec value = Read(workspace.Column(rule.value) + row);
    const Mask fired = Fired(rule, workspace, row);
    sum = sum + hn::IfThenElseZero(fired, degree * value);
    weights = weights + hn::IfThenElseZero(fired, degree);
  }
  return verdict.method.defuzzifier.kind == Defuzzifier::Kind::kWeightedSum ? sum : sum / weights;
}

// `values` holds the previous ones.
inline void Defuzzify(const Plan& plan, const Verdict& verdict, const Workspace& workspace,
                      double* values) {
  const Output& output = plan.description.outputs[verdict.output];
  for (size_t row = 0; row < workspace.count; row += kLanes) {
    Mask fired = IsNumber(All(kNan));
    for (const Contribution& rule : verdict.contributions) {
      fired = hn::Or(fired, Fired(rule, workspace, row));
    }
    const Vec previous = output.lock_previous ? Read(values + row) : All(kNan);
    Vec value = If(IsNumber(previous), previous, All(output.default_value));
    if (!hn::AllFalse(Doubles(), fired)) {
      value = If(fired,
                 verdict.method.defuzzifier.Samples() ? Sampled(plan, verdict, workspace, row)
                                                      : Weighted(verdict, workspace, row),
                 value);
    }
    Write(output.lock_range ? Within(value, output.low, output.high) : value, values + row);
  }
}

}  // namespace wits::scoring::fuzzy::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
