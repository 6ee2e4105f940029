// Runs one step of a plan. Included once for each vector target.
#if defined(WITS_SCORING_FUZZY_STEPS_INL_H_) == defined(HWY_TARGET_TOGGLE)
#ifdef WITS_SCORING_FUZZY_STEPS_INL_H_
#undef WITS_SCORING_FUZZY_STEPS_INL_H_
#else
#define WITS_SCORING_FUZZY_STEPS_INL_H_
#endif

#include <hwy/highway.h>

#include "scoring/fuzzy/defuzzify-inl.h"
#include "scoring/fuzzy/logic-inl.h"
#include "scoring/fuzzy/shapes-inl.h"

HWY_BEFORE_NAMESPACE();
namespace wits::scoring::fuzzy::HWY_NAMESPACE {

inline void Rank(const Ranking& ranking, const Workspace& workspace, ColumnId out) {
  const Vec sign = All(ranking.highest ? 1 : -1);
  const auto rules = static_cast<uint32_t>(ranking.degrees.size());
  for (size_t row = 0; row < workspace.count; row += kLanes) {
    const auto degree = [&](uint32_t rule) HWY_ATTR {
      return Read(workspace.Column(ranking.degrees[rule]) + row);
    };
    // The last rule let in so far. Each round finds the one that comes next.
    Vec last = All(kInfinite);
    Vec last_rule = All(-1);
    const auto comes_later = [&](uint32_t rule) HWY_ATTR {
      const Vec merit = degree(rule) * sign;
      return hn::Or(merit < last, hn::And(merit == last, All(rule) > last_rule));
    };
    for (uint32_t round = 0; round < ranking.count; ++round) {
      Vec best = All(-kInfinite);
      Vec best_rule = All(rules);
      for (uint32_t rule = 0; rule < rules; ++rule) {
        const Mask better = hn::And(comes_later(rule), degree(rule) * sign > best);
        best = If(better, degree(rule) * sign, best);
        best_rule = If(better, All(rule), best_rule);
      }
      last = best;
      last_rule = best_rule;
    }
    for (uint32_t rule = 0; rule < rules; ++rule) {
      Write(If(comes_later(rule), All(kNan), degree(rule)), workspace.Column(out + rule) + row);
    }
  }
}

inline void RunStep(const Plan& plan, const Step& step, const Workspace& workspace) {
  const size_t count = workspace.count;
  double* out = workspace.Column(step.out);
  const double* first = workspace.Column(step.a);
  const auto of_one = [&](auto function) HWY_ATTR { Each(count, out, function, first); };
  const auto of_two = [&](auto function)
                          HWY_ATTR { Each(count, out, function, first, workspace.Column(step.b)); };
  const Vec number = All(step.number);
  const uint32_t which = step.which;
  switch (step.action) {
    case Action::kFill:
      return Each(count, out, [&]() HWY_ATTR { return number; });
    case Action::kLockRange: {
      const Variable& input = plan.description.inputs[which];
      return of_one([&](Vec a) HWY_ATTR { return Within(a, input.low, input.high); });
    }
    case Action::kMembership:
      return Membership(plan.shapes[which], first, count, out);
    case Action::kInverse:
      return of_one([&](Vec a) HWY_ATTR { return Inverse(plan.shapes[which], a); });
    case Action::kHedge:
      return of_one([&](Vec a) HWY_ATTR { return Hedged(static_cast<Hedge>(which), a); });
    case Action::kCombine: {
      // The usual ones get loops of their own.
      const auto norm = static_cast<Norm>(which);
      if (norm == Norm::kMinimum)
        return of_two([](Vec a, Vec b) HWY_ATTR { return Minimum(a, b); });
      if (norm == Norm::kMaximum)
        return of_two([](Vec a, Vec b) HWY_ATTR { return Maximum(a, b); });
      if (norm == Norm::kAlgebraicProduct)
        return of_two([](Vec a, Vec b) HWY_ATTR { return a * b; });
      return of_two([&](Vec a, Vec b) HWY_ATTR { return Combined(norm, a, b); });
    }
    case Action::kAccumulate:
      return Each(
          count, out,
          [&](Vec a, Vec b, Vec fired)
              HWY_ATTR { return If(IsNumber(fired), Combined(static_cast<Norm>(which), a, b), a); },
          first, workspace.Column(step.b), workspace.Column(step.fired));
    case Action::kScale:
      return of_one([&](Vec a) HWY_ATTR { return a * number; });
    case Action::kDivide:
      return of_two([](Vec a, Vec b) HWY_ATTR { return a / b; });
    case Action::kGate: {
      const auto comparison = static_cast<Comparison>(which);
      if (comparison == Comparison::kGreater) {
        return of_one([&](Vec a) HWY_ATTR { return NanUnless(Below(number, a), a); });
      }
      return of_one([&](Vec a) HWY_ATTR { return NanUnless(Compare(comparison, a, number), a); });
    }
    case Action::kLimit:
      return of_two([&](Vec a, Vec b) HWY_ATTR { return NanUnless(b < number, a); });
    case Action::kCount:
      return of_two([](Vec a, Vec b) HWY_ATTR { return a + OneIf(IsNumber(b)); });
    case Action::kRank:
      return Rank(plan.rankings[which], workspace, step.out);
    case Action::kDefuzzify:
      return Defuzzify(plan, plan.verdicts[which], workspace, out);
    case Action::kFormula:
      return;
  }
}

}  // namespace wits::scoring::fuzzy::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
