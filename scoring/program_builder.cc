#include "scoring/program_builder.h"

#include <algorithm>
#include <array>
#include <memory>
#include <span>
#include <utility>

#include "scoring/kernels.h"

namespace wits::scoring {
namespace {

bool IsConstant(const Instruction& instruction) { return instruction.op == Op::kConstant; }

// By the kernels themselves, so that folding cannot change a result.
float Fold(Op op, std::span<const Instruction> constants) {
  std::array<Operand, 3> operands;
  for (size_t i = 0; i < constants.size(); ++i) operands[i].constant = constants[i].constant;
  std::array<float, kMaxLanes> result{};
  const Kernels& kernels = ActiveKernels();
  kernels.operate(op, {operands.data(), constants.size()}, 1, result.data());
  kernels.publish(result.data(), 1, result.data());
  return result[0];
}

}  // namespace

void ProgramBuilder::Constant(float value) { program_.code.push_back({.constant = value}); }

void ProgramBuilder::Load(const ResolvedInput& input, uint8_t arguments) {
  program_.code.push_back({.op = Op::kLoad, .operands = arguments, .input = input.input});
  program_.costly |= input.costly;
}

void ProgramBuilder::Operate(Op op, uint8_t operands) {
  const auto last = std::span(program_.code).last(operands);
  if (!std::ranges::all_of(last, IsConstant)) {
    program_.code.push_back({.op = op, .operands = operands});
    return;
  }
  const float value = Fold(op, last);
  program_.code.resize(program_.code.size() - operands);
  Constant(value);
}

Expression ProgramBuilder::Finish() && {
  if (IsConstant(program_.code.back())) return Expression(program_.code.back().constant);
  uint32_t height = 0;
  for (const Instruction& instruction : program_.code) {
    // A load needs a place for its result beside its arguments.
    program_.depth = std::max(program_.depth, height + 1);
    height = height + 1 - instruction.operands;
  }
  program_.code.shrink_to_fit();
  return Expression(std::make_shared<const Program>(std::move(program_)));
}

}  // namespace wits::scoring
