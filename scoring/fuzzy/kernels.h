// The loops of fuzzy inference, built once for each vector target. Private to this folder.
//
// A kernel works on whole vectors: each column must have room for `count` rounded up to a multiple
// of kWidestVector, and what lies in that padding affects no row.
#pragma once

#include <cstddef>
#include <cstdint>

#include "scoring/fuzzy/plan.h"

namespace wits::scoring::fuzzy {

// The functions of FLL's formulas that the expression language lacks.
enum class Builtin : uint8_t {
  kAcos,
  kAcosh,
  kAsin,
  kAsinh,
  kAtan,
  kAtan2,
  kAtanh,
  kCos,
  kCosh,
  kEq,
  kExp,
  kFabs,
  kFmod,
  kGe,
  kGt,
  kLe,
  kLog,
  kLog10,
  kLog1p,
  kLt,
  kNeq,
  kPow,
  kSin,
  kSinh,
  kTan,
  kTanh,
};

struct Workspace {
  double* Column(ColumnId id) const { return columns + id * kColumnRows; }

  double* columns = nullptr;
  double* samples = nullptr;  // A vector for each sample. All 0 between steps.
  size_t count = 0;           // The rows in use.
};

struct Kernels {
  const char* name;

  // Any step but a formula.
  void (*run)(const Plan& plan, const Step& step, const Workspace& workspace);
  // For any shape but Constant, Linear and Function.
  void (*membership)(const Shape& shape, const double* x, size_t count, double* out);
  void (*call)(Builtin builtin, const double* a, const double* b, size_t count, double* out);
};

// Those of the vector target in use.
const Kernels& CurrentKernels();

}  // namespace wits::scoring::fuzzy
