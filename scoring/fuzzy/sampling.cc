#include "scoring/fuzzy/sampling.h"

#include <algorithm>

#include "scoring/evaluator.h"
#include "scoring/fuzzy/formula.h"
#include "scoring/fuzzy/kernels.h"

namespace wits::scoring::fuzzy {

std::vector<double> SamplePositions(const Variable& output, uint32_t resolution) {
  const double width = (output.high - output.low) / resolution;
  std::vector<double> positions(resolution);
  for (uint32_t i = 0; i < resolution; ++i) positions[i] = output.low + (i + 0.5) * width;
  return positions;
}

std::vector<double> SampleHeights(const Shape& shape, const std::vector<double>& positions) {
  if (shape.kind == ShapeKind::kLinear || shape.formula.reads_inputs ||
      shape.formula.reads_outputs) {
    return {};
  }
  const size_t count = positions.size();
  std::vector<double> heights = positions;
  heights.resize(count + kWidestVector);
  if (shape.kind == ShapeKind::kConstant) {
    std::ranges::fill(heights, shape.numbers[0]);
  } else if (shape.kind == ShapeKind::kFunction) {
    Evaluator evaluator;
    for (size_t first = 0; first < count; first += kColumnRows) {
      RunFormula(shape.formula, &positions[first], {.count = std::min(kColumnRows, count - first)},
                 evaluator, &heights[first]);
    }
  } else {
    CurrentKernels().membership(shape, heights.data(), count, heights.data());
  }
  heights.resize(count);
  return heights;
}

void Narrow(const Profile& profile, Norm aggregation, Contribution& contribution) {
  const std::vector<double>& heights = profile.heights;
  uint32_t& first = contribution.first;
  uint32_t& end = contribution.end;
  end = static_cast<uint32_t>(std::max(heights.size(), profile.columns.size()));
  const bool keeps_zero = contribution.implication == Norm::kMinimum ||
                          contribution.implication == Norm::kAlgebraicProduct;
  if (!keeps_zero || contribution.fired != contribution.degree || heights.empty() ||
      !std::ranges::all_of(heights, [](double height) { return height >= 0; })) {
    return;
  }
  while (first < end && heights[first] == 0) ++first;
  while (first < end && heights[end - 1] == 0) --end;
  contribution.plain = aggregation == Norm::kMaximum;
}

}  // namespace wits::scoring::fuzzy
