// Runs expressions and scorers over a batch of rows, a cache-sized block at a time. Results are the
// same, bit for bit, on every vector target and however rows are split into batches.
#pragma once

#include <cstdint>
#include <memory>
#include <span>

#include "scoring/expression.h"
#include "scoring/inputs.h"
#include "scoring/scorer.h"

namespace wits::scoring {

// Holds scratch memory only, which it reuses: keep one for each thread. A source that evaluates
// while it loads needs a second one. The thread must be in StandardFloatMode.
class Evaluator {
 public:
  Evaluator();
  ~Evaluator();

  // out[i] is the value for row i. It may be NaN or infinite.
  void Evaluate(const Expression& expression, InputSource& source, std::span<float> out);

  // scores[i] is row i's score: finite and not negative. Returns how many rows scored 0 because a
  // value was undefined.
  uint32_t Score(const Scorer& scorer, InputSource& source, std::span<float> scores);

 private:
  struct Scratch;
  std::unique_ptr<Scratch> scratch_;
};

}  // namespace wits::scoring
