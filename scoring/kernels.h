// The loops over columns, built once for each vector target. Private to this library.
//
// Except for `best`, a kernel takes at most kBlockRows rows and works on whole vectors: each column
// must have room for `count` rounded up to a multiple of `lanes`, and what lies in that padding
// affects no row.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <utility>
#include <vector>

#include "scoring/program.h"
#include "scoring/scorer.h"
#include "scoring/selection.h"

namespace wits::scoring {

inline constexpr size_t kMaxLanes = 16;

// Few enough that a scorer's columns stay in the first-level cache.
inline constexpr uint32_t kBlockRows = 512;

// A value for each row: a column, or else one number for all.
struct Operand {
  const float* column = nullptr;
  float constant = 0;
};

// A consideration whose expressions have been evaluated.
struct CurveOperands {
  const float* input = nullptr;
  Operand from, to, slope, exponent, x_shift, y_shift;
  bool varies = false;  // Whether any of those six is a column.
  CurveShape shape = CurveShape::kLinear;
  std::span<const std::pair<float, float>> points;
  float compensation = 0;  // 1 - 1/n, for n considerations.
};

// A score is built up in a column of products. A row leaves the race when its product becomes 0 or
// NaN (undefined), and keeps that value, so it records what put the row out first.
struct Kernels {
  const char* name;
  size_t lanes;  // A power of two.

  // `out` may be an operand's column.
  void (*operate)(Op op, std::span<const Operand> operands, size_t count, float* out);
  // Copies, giving every NaN the same bits.
  void (*publish)(const float* values, size_t count, float* out);

  // Sets each row's product to 1, and the padding's to 0.
  void (*start)(size_t count, float* products);
  // These three multiply a factor in, and say whether any row is still in the race.
  bool (*gate)(Operand when, size_t count, float* products);
  bool (*weigh)(Operand weight, size_t count, float* products);
  bool (*consider)(const CurveOperands& curve, size_t count, float* products);
  // Turns products into scores, and returns how many were undefined.
  uint32_t (*finish)(const float* products, size_t count, float* scores);

  // The winner by rank, score with momentum, and written order.
  void (*best)(const Contest& contest, std::span<int32_t> chosen);
};

// Those that this build has and this processor runs, widest first.
std::vector<const Kernels*> SupportedKernels();

const Kernels& ActiveKernels();

}  // namespace wits::scoring
