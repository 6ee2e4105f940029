// Runs compiled expressions over one block of rows. Private to this library.
#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <vector>

#include "scoring/expression.h"
#include "scoring/inputs.h"
#include "scoring/kernels.h"
#include "scoring/program.h"

namespace wits::scoring {

struct alignas(64) Column {
  std::array<float, kBlockRows> values{};
};

// At most kBlockRows rows, and what they are evaluated with.
struct Block {
  const Kernels& kernels;
  InputSource& source;
  Rows rows;

  // Whether kernels can use a column that has no padding.
  bool FillsVectors() const { return (rows.count & (kernels.lanes - 1)) == 0; }
};

// A stack whose places each have a column. A result stays valid until something else is run at its
// place or below.
class Machine {
 public:
  Operand Run(const Expression& expression, const Block& block, uint32_t place) {
    const Program* program = expression.program();
    if (program == nullptr) return {.constant = *expression.constant()};
    return {.column = Run(*program, block, place)};
  }

  // Like Run, but a constant too becomes a column.
  const float* RunToColumn(const Expression& expression, const Block& block, uint32_t place);

 private:
  const float* Run(const Program& program, const Block& block, uint32_t place);
  const float* Load(const Instruction& load, const Block& block, uint32_t place);
  const float* AsColumn(Operand operand, const Block& block, uint32_t place);
  void Reserve(uint32_t places) {
    if (columns_.size() < places) Grow(places);
  }
  void Grow(uint32_t places);
  float* ColumnAt(uint32_t place) { return columns_[place]->values.data(); }

  std::vector<Operand> stack_;
  std::vector<std::unique_ptr<Column>> columns_;
};

}  // namespace wits::scoring
