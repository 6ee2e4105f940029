#include "scoring/machine.h"

#include <algorithm>
#include <span>
#include <utility>

namespace wits::scoring {

const float* Machine::RunToColumn(const Expression& expression, const Block& block,
                                  uint32_t place) {
  if (const Program* program = expression.program()) return Run(*program, block, place);
  Reserve(place + 1);
  return AsColumn({.constant = *expression.constant()}, block, place);
}

const float* Machine::Run(const Program& program, const Block& block, uint32_t place) {
  Reserve(place + program.depth);
  uint32_t top = place;
  for (const Instruction& instruction : program.code) {
    top -= instruction.operands;
    if (instruction.op == Op::kLoad) {
      stack_[top] = {.column = Load(instruction, block, top)};
    } else if (instruction.op == Op::kConstant) {
      stack_[top] = {.constant = instruction.constant};
    } else {
      block.kernels.operate(instruction.op, {&stack_[top], instruction.operands}, block.rows.count,
                            ColumnAt(top));
      stack_[top] = {.column = ColumnAt(top)};
    }
    ++top;
  }
  return stack_[place].column;
}

const float* Machine::Load(const Instruction& load, const Block& block, uint32_t place) {
  std::array<const float*, kMaxArguments> arguments;
  for (uint32_t i = 0; i < load.operands; ++i) {
    arguments[i] = AsColumn(stack_[place + i], block, place + i);
  }
  // The source writes to a column above its arguments, which then changes places with the first.
  std::swap(columns_[place], columns_[place + load.operands]);
  float* out = ColumnAt(place);
  const float* values =
      block.source.Load(load.input, block.rows, {arguments.data(), load.operands}, out);
  // The source's own storage has no padding, and an argument's column is about to be reused.
  if (values == out || (block.FillsVectors() && load.operands == 0)) return values;
  std::copy_n(values, block.rows.count, out);
  return out;
}

const float* Machine::AsColumn(Operand operand, const Block& block, uint32_t place) {
  if (operand.column != nullptr) return operand.column;
  std::fill_n(ColumnAt(place), block.rows.count, operand.constant);
  return ColumnAt(place);
}

void Machine::Grow(uint32_t places) {
  while (columns_.size() < places) {
    columns_.push_back(std::make_unique<Column>());
    stack_.emplace_back();
  }
}

}  // namespace wits::scoring
