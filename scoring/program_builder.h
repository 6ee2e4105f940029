// Collects a program's instructions in stack order, folding constants as it goes.
#pragma once

#include <cstdint>

#include "scoring/expression.h"
#include "scoring/inputs.h"
#include "scoring/program.h"

namespace wits::scoring {

class ProgramBuilder {
 public:
  void Constant(float value);
  void Load(const ResolvedInput& input, uint8_t arguments);
  void Operate(Op op, uint8_t operands);

  // The stack must hold exactly one value.
  Expression Finish() &&;

 private:
  Program program_;
};

}  // namespace wits::scoring
