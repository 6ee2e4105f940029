#include "scoring/evaluator.h"

#include <algorithm>
#include <array>

#include "scoring/kernels.h"
#include "scoring/machine.h"

namespace wits::scoring {
namespace {

// A score's factors are numbered: `when`, the weight, then the considerations.
constexpr size_t kWhen = 0;
constexpr size_t kWeight = 1;
constexpr size_t kFirstConsideration = 2;

size_t FactorCount(const Scorer& scorer) {
  return kFirstConsideration + scorer.considerations.size();
}

bool IsCostly(const Expression& expression) {
  return expression.program() != nullptr && expression.program()->costly;
}

bool IsCostly(const Scorer& scorer, size_t factor) {
  if (factor == kWhen) return IsCostly(scorer.when);
  if (factor == kWeight) return IsCostly(scorer.weight);
  const auto& [input, from, to, curve, text] = scorer.considerations[factor - kFirstConsideration];
  return IsCostly(input) || IsCostly(from) || IsCostly(to) || IsCostly(curve.slope) ||
         IsCostly(curve.exponent) || IsCostly(curve.x_shift) || IsCostly(curve.y_shift);
}

Rows BlockAt(size_t first, size_t rows) {
  return {.first = static_cast<uint32_t>(first),
          .count = static_cast<uint32_t>(std::min<size_t>(kBlockRows, rows - first))};
}

}  // namespace

struct Evaluator::Scratch {
  void EvaluateBlock(const Expression& expression, const Block& block, float* out) {
    const float* values = machine.RunToColumn(expression, block, 0);
    block.kernels.publish(values, block.rows.count, block.FillsVectors() ? out : products());
    if (!block.FillsVectors()) std::copy_n(products(), block.rows.count, out);
  }

  // The order of the factors depends on the scorer alone, and so do the product's bits.
  uint32_t ScoreBlock(const Scorer& scorer, const Block& block, float* scores) {
    const uint32_t count = block.rows.count;
    block.kernels.start(count, products());
    bool racing = true;
    bool deferred = false;
    for (size_t factor = 0; racing && factor < FactorCount(scorer); ++factor) {
      if (IsCostly(scorer, factor)) {
        deferred = true;
      } else {
        racing = MultiplyIn(scorer, factor, block);
      }
    }
    uint32_t undefined =
        block.kernels.finish(products(), count, block.FillsVectors() ? scores : products());
    if (!block.FillsVectors()) std::copy_n(products(), count, scores);
    for (size_t factor = 0; racing && deferred && factor < FactorCount(scorer); ++factor) {
      if (IsCostly(scorer, factor)) undefined += ScoreSurvivors(scorer, factor, block, scores);
    }
    return undefined;
  }

  // Multiplies a factor into the scores that are above 0, evaluating it for those rows alone.
  uint32_t ScoreSurvivors(const Scorer& scorer, size_t factor, const Block& block, float* scores) {
    const uint32_t first = block.rows.first;
    uint32_t count = 0;
    for (uint32_t i = 0; i < block.rows.count; ++i) {
      survivors[count] = first + i;
      count += scores[i] > 0 ? 1 : 0;
    }
    if (count == 0) return 0;
    block.kernels.start(count, products());
    for (uint32_t i = 0; i < count; ++i) products()[i] = scores[survivors[i] - first];
    const Rows rows = count == block.rows.count ? block.rows : Rows{0, count, survivors.data()};
    MultiplyIn(scorer, factor, {block.kernels, block.source, rows});
    const uint32_t undefined = block.kernels.finish(products(), count, products());
    for (uint32_t i = 0; i < count; ++i) scores[survivors[i] - first] = products()[i];
    return undefined;
  }

  // Returns whether any row is still in the race.
  bool MultiplyIn(const Scorer& scorer, size_t factor, const Block& block) {
    if (factor >= kFirstConsideration) {
      CurveOperands curve = Evaluate(scorer.considerations[factor - kFirstConsideration], block);
      curve.compensation = 1 - 1 / static_cast<float>(scorer.considerations.size());
      return block.kernels.consider(curve, block.rows.count, products());
    }
    const Expression& expression = factor == kWhen ? scorer.when : scorer.weight;
    if (expression.constant() == 1) return true;
    const auto kernel = factor == kWhen ? block.kernels.gate : block.kernels.weigh;
    return kernel(machine.Run(expression, block, 0), block.rows.count, products());
  }

  CurveOperands Evaluate(const Consideration& consideration, const Block& block) {
    uint32_t place = 1;
    const auto run = [&](const Expression& expression) {
      const Operand operand = machine.Run(expression, block, place);
      place += operand.column != nullptr ? 1 : 0;
      return operand;
    };
    const Curve& curve = consideration.curve;
    return {.input = machine.RunToColumn(consideration.input, block, 0),
            .from = run(consideration.from),
            .to = run(consideration.to),
            .slope = run(curve.slope),
            .exponent = run(curve.exponent),
            .x_shift = run(curve.x_shift),
            .y_shift = run(curve.y_shift),
            .varies = place > 1,
            .shape = curve.shape,
            .points = curve.points};
  }

  float* products() { return product_column.values.data(); }

  Column product_column;
  std::array<uint32_t, kBlockRows> survivors{};
  Machine machine;
};

Evaluator::Evaluator() : scratch_(std::make_unique<Scratch>()) {}
Evaluator::~Evaluator() = default;

void Evaluator::Evaluate(const Expression& expression, InputSource& source, std::span<float> out) {
  const Kernels& kernels = ActiveKernels();
  for (size_t first = 0; first < out.size(); first += kBlockRows) {
    scratch_->EvaluateBlock(expression, {kernels, source, BlockAt(first, out.size())}, &out[first]);
  }
}

uint32_t Evaluator::Score(const Scorer& scorer, InputSource& source, std::span<float> scores) {
  const Kernels& kernels = ActiveKernels();
  uint32_t undefined = 0;
  for (size_t first = 0; first < scores.size(); first += kBlockRows) {
    const Block block{kernels, source, BlockAt(first, scores.size())};
    undefined += scratch_->ScoreBlock(scorer, block, &scores[first]);
  }
  return undefined;
}

}  // namespace wits::scoring
