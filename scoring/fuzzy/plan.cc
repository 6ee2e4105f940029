// Turns a checked engine into steps over columns.
#include "scoring/fuzzy/plan.h"

#include <algorithm>
#include <bit>
#include <map>
#include <optional>
#include <tuple>
#include <utility>

#include "scoring/fuzzy/sampling.h"

namespace wits::scoring::fuzzy {
namespace {

bool IsMonotonic(ShapeKind kind) {
  return kind == ShapeKind::kArc || kind == ShapeKind::kConcave || kind == ShapeKind::kRamp ||
         kind == ShapeKind::kSigmoid || kind == ShapeKind::kSShape || kind == ShapeKind::kZShape;
}

// Whether it leaves NaN as NaN, and a positive degree positive even if that is above 1.
bool KeepsFiring(Hedge hedge) { return hedge == Hedge::kSomewhat || hedge == Hedge::kVery; }

class Planner {
 public:
  Planner(const Model& model, Plan& plan)
      : model_(model),
        plan_(plan),
        inputs_(static_cast<uint32_t>(plan.description.inputs.size())),
        conclusions_(model.outputs.size()) {}

  bool Make() {
    plan_.columns = static_cast<uint32_t>(model_.shapes.size());
    for (const std::vector<Shape>& shapes : model_.shapes) {
      first_shapes_.push_back(static_cast<uint32_t>(plan_.shapes.size()));
      plan_.shapes.insert(plan_.shapes.end(), shapes.begin(), shapes.end());
    }
    Fuzzify();
    for (size_t i = 0; i < model_.blocks.size(); ++i) {
      Infer(model_.blocks[i], plan_.description.blocks[i].enabled);
    }
    for (uint32_t output = 0; output < model_.outputs.size(); ++output) Defuzzify(output);
    return !TooLarge();
  }

 private:
  struct Conclusion {
    uint32_t shape = 0;
    ColumnId degree = 0;
    ColumnId fired = 0;
    Norm implication = Norm::kNone;
  };

  bool TooLarge() const { return plan_.columns > kMostColumns || heights_ > kMostHeights; }

  // A step that was taken before is not taken again.
  ColumnId Emit(Step step) {
    if (TooLarge()) return 0;
    step.out = plan_.columns;
    const auto [known, added] = emitted_.try_emplace(
        {step.action, step.which, step.a, step.b, step.fired, std::bit_cast<uint64_t>(step.number)},
        step.out);
    if (!added) return known->second;
    plan_.steps.push_back(step);
    return plan_.columns++;
  }

  template <typename Variant>
  ColumnId Emit(Action action, Variant which, ColumnId a, ColumnId b = 0, double number = 0) {
    return Emit({action, static_cast<uint32_t>(which), a, b, number});
  }

  ColumnId Fill(double number) { return Emit({.action = Action::kFill, .number = number}); }
  ColumnId Scale(ColumnId a, double factor) {
    return factor == 1 ? a : Emit({.action = Action::kScale, .a = a, .number = factor});
  }
  ColumnId Gate(ColumnId degree, Comparison comparison, double threshold) {
    return Emit(Action::kGate, comparison, degree, 0, threshold);
  }

  ColumnId Grade(uint32_t index, ColumnId x) {
    const Shape& shape = plan_.shapes[index];
    if (shape.kind == ShapeKind::kConstant) return Fill(shape.numbers[0]);
    if (shape.kind == ShapeKind::kFunction) {
      return Emit(Action::kFormula, index, shape.formula.reads_x ? x : 0);
    }
    if (shape.kind != ShapeKind::kLinear) return Emit(Action::kMembership, index, x);
    ColumnId sum = Fill(shape.numbers.back());
    for (ColumnId input = 0; input < inputs_; ++input) {
      sum = Emit(Action::kCombine, Norm::kUnboundedSum, sum, Scale(input, shape.numbers[input]));
    }
    return sum;
  }

  void Fuzzify() {
    const std::vector<Variable>& inputs = plan_.description.inputs;
    for (ColumnId input = 0; input < inputs_; ++input) {
      if (!inputs[input].lock_range) continue;
      plan_.steps.push_back(
          {.action = Action::kLockRange, .which = input, .a = input, .out = input});
    }
    for (ColumnId input = 0; input < inputs_; ++input) {
      for (uint32_t term = 0; term < inputs[input].terms.size(); ++term) {
        const uint32_t shape = first_shapes_[input] + term;
        plan_.memberships.push_back(inputs[input].enabled ? Grade(shape, input) : Fill(0));
      }
    }
    plan_.remembers = std::ranges::any_of(plan_.description.outputs, &Output::lock_previous) ||
                      std::ranges::any_of(plan_.shapes, [](const Shape& shape) {
                        return shape.formula.reads_outputs;
                      });
  }

  // An output's term is as true as the rules so far have made it.
  ColumnId Concluded(uint32_t output, uint32_t shape) {
    const Norm aggregation = model_.outputs[output].aggregation;
    const Norm norm = aggregation == Norm::kNone ? Norm::kUnboundedSum : aggregation;
    ColumnId total = Fill(0);
    for (const Conclusion& conclusion : conclusions_[output]) {
      if (conclusion.shape != shape) continue;
      total = Emit({.action = Action::kAccumulate,
                    .which = static_cast<uint32_t>(norm),
                    .a = total,
                    .b = conclusion.degree,
                    .fired = conclusion.fired});
    }
    return total;
  }

  ColumnId Hedged(const std::vector<Hedge>& hedges, ColumnId degree) {
    for (size_t i = hedges.size(); i-- > 0;) degree = Emit(Action::kHedge, hedges[i], degree);
    return degree;
  }

  ColumnId Truth(const Proposition& proposition) {
    const auto& [variable, term, hedges] = proposition;
    const bool input = variable < inputs_;
    const Description& description = plan_.description;
    if (!(input ? description.inputs[variable] : description.outputs[variable - inputs_]).enabled) {
      return Fill(0);
    }
    if (!hedges.empty() && hedges.back() == Hedge::kAny) return Hedged(hedges, Fill(1));
    const uint32_t shape = first_shapes_[variable] + term;
    return Hedged(hedges, input ? plan_.memberships[shape] : Concluded(variable - inputs_, shape));
  }

  ColumnId Degree(const Model::Block& block, const Rule& rule) {
    std::vector<ColumnId> stack;
    for (const Clause& clause : rule.condition) {
      if (clause.kind == Clause::Kind::kProposition) {
        stack.push_back(Truth(clause.proposition));
        continue;
      }
      const ColumnId right = stack.back();
      stack.pop_back();
      const Norm norm = clause.kind == Clause::Kind::kAnd ? block.conjunction : block.disjunction;
      stack.back() = Emit(Action::kCombine, norm, stack.back(), right);
    }
    return Scale(stack.back(), rule.weight);
  }

  // As in FuzzyLite, a conclusion's hedges stay on for the conclusions after it.
  void Conclude(const Model::Block& block, const Rule& rule, ColumnId fired) {
    ColumnId degree = fired;
    for (const auto& [variable, term, hedges] : rule.conclusions) {
      if (!plan_.description.outputs[variable - inputs_].enabled) continue;
      const bool as_fired = degree == fired && std::ranges::all_of(hedges, KeepsFiring);
      degree = Hedged(hedges, degree);
      if (as_fired) fired = degree;
      conclusions_[variable - inputs_].push_back(
          {first_shapes_[variable] + term, degree, fired, block.implication});
    }
  }

  void Infer(const Model::Block& block, bool enabled) {
    using Kind = Activation::Kind;
    plan_.rules.resize(plan_.rules.size() + block.rules.size());
    const auto rules = std::span(plan_.rules).last(block.rules.size());
    const Kind kind = block.activation.kind;
    if (!enabled) {
      for (Plan::RuleColumns& rule : rules) rule = {Fill(0), Fill(kNan)};
    } else if (kind == Kind::kHighest || kind == Kind::kLowest || kind == Kind::kProportional) {
      FireTogether(block, rules);
    } else {
      FireInTurn(block, rules);
    }
  }

  // Each rule sees what those before it concluded.
  void FireInTurn(const Model::Block& block, std::span<Plan::RuleColumns> rules) {
    using Kind = Activation::Kind;
    const auto& [kind, count, comparison, threshold] = block.activation;
    std::optional<ColumnId> so_far;
    for (size_t turn = 0; turn < rules.size(); ++turn) {
      const size_t i = kind == Kind::kLast ? rules.size() - 1 - turn : turn;
      const ColumnId degree = Degree(block, block.rules[i]);
      ColumnId fired = Gate(degree, Comparison::kGreater, 0);
      if (kind != Kind::kGeneral) fired = Gate(fired, comparison, threshold);
      if (kind == Kind::kFirst || kind == Kind::kLast) {
        if (!so_far) so_far = Fill(0);
        fired = Emit(Action::kLimit, 0, fired, *so_far, count);
        so_far = Emit(Action::kCount, 0, *so_far, fired);
      }
      rules[i] = {degree, fired};
      Conclude(block, block.rules[i], fired);
    }
  }

  void FireTogether(const Model::Block& block, std::span<Plan::RuleColumns> rules) {
    const Activation& activation = block.activation;
    const auto size = static_cast<uint32_t>(rules.size());
    for (size_t i = 0; i < size; ++i) rules[i].degree = Degree(block, block.rules[i]);
    const bool shares = activation.kind == Activation::Kind::kProportional;
    if (shares) {
      ColumnId sum = Fill(0);
      for (const auto& rule : rules)
        sum = Emit(Action::kCombine, Norm::kUnboundedSum, sum, rule.degree);
      for (auto& rule : rules) rule.degree = Emit(Action::kDivide, 0, rule.degree, sum);
    }
    for (auto& rule : rules) rule.fired = Gate(rule.degree, Comparison::kGreater, 0);
    if (!shares && activation.count < size) {
      plan_.steps.push_back({.action = Action::kRank,
                             .which = static_cast<uint32_t>(plan_.rankings.size()),
                             .out = plan_.columns});
      Ranking& ranking = plan_.rankings.emplace_back(
          Ranking{{}, activation.count, activation.kind == Activation::Kind::kHighest});
      for (auto& rule : rules)
        ranking.degrees.push_back(std::exchange(rule.fired, plan_.columns++));
    }
    for (size_t i = 0; i < size; ++i) Conclude(block, block.rules[i], rules[i].fired);
  }

  void Defuzzify(uint32_t index) {
    const Output& output = plan_.description.outputs[index];
    const ColumnId value = inputs_ + index;
    if (!output.enabled) {
      plan_.steps.push_back({.action = Action::kFill, .number = kNan, .out = value});
      return;
    }
    Verdict verdict = {.output = index, .method = model_.outputs[index]};
    const Defuzzifier& defuzzifier = verdict.method.defuzzifier;
    if (defuzzifier.Samples()) {
      verdict.positions = SamplePositions(output, defuzzifier.resolution);
      plan_.most_samples = std::max(plan_.most_samples, defuzzifier.resolution);
      heights_ += defuzzifier.resolution;
    }
    for (const Conclusion& conclusion : conclusions_[index]) {
      if (TooLarge()) return;
      if (defuzzifier.Samples()) {
        AddSampled(conclusion, verdict);
        continue;
      }
      const auto& [shape, degree, fired, implication] = conclusion;
      const bool inverts = defuzzifier.inverts && IsMonotonic(plan_.shapes[shape].kind);
      verdict.contributions.push_back(
          {degree, fired, inverts ? Emit(Action::kInverse, shape, degree) : Grade(shape, degree)});
    }
    plan_.steps.push_back({.action = Action::kDefuzzify,
                           .which = static_cast<uint32_t>(plan_.verdicts.size()),
                           .out = value});
    plan_.verdicts.push_back(std::move(verdict));
  }

  uint32_t ProfileOf(uint32_t shape, const std::vector<double>& positions) {
    const auto [known, added] = profiles_.try_emplace(shape, plan_.profiles.size());
    if (!added) return known->second;
    heights_ += positions.size();
    Profile profile = {.heights = SampleHeights(plan_.shapes[shape], positions)};
    for (size_t i = 0; profile.heights.empty() && i < positions.size(); ++i) {
      profile.columns.push_back(
          Grade(shape, plan_.shapes[shape].formula.reads_x ? Fill(positions[i]) : 0));
    }
    plan_.profiles.push_back(std::move(profile));
    return known->second;
  }

  void AddSampled(const Conclusion& conclusion, Verdict& verdict) {
    Contribution added = {.degree = conclusion.degree,
                          .fired = conclusion.fired,
                          .profile = ProfileOf(conclusion.shape, verdict.positions),
                          .implication = conclusion.implication};
    Narrow(plan_.profiles[added.profile], verdict.method.aggregation, added);
    // Under a maximum, only the strongest of the rules that conclude one term counts.
    for (Contribution& other : verdict.contributions) {
      if (added.plain && other.plain && other.profile == added.profile &&
          other.implication == added.implication) {
        other.fired = other.degree =
            Emit(Action::kCombine, Norm::kMaximum, other.degree, added.degree);
        return;
      }
    }
    verdict.contributions.push_back(added);
  }

  const Model& model_;
  Plan& plan_;
  uint32_t inputs_;
  std::vector<uint32_t> first_shapes_;                // By variable.
  std::vector<std::vector<Conclusion>> conclusions_;  // By output.
  std::map<std::tuple<Action, uint32_t, ColumnId, ColumnId, ColumnId, uint64_t>, ColumnId> emitted_;
  std::map<uint32_t, uint32_t> profiles_;  // By shape.
  size_t heights_ = 0;
};

}  // namespace

bool MakePlan(const Model& model, Plan& plan) { return Planner(model, plan).Make(); }

}  // namespace wits::scoring::fuzzy
