// What the parsers of an expression, and of the named expressions in it, share: the program so far,
// the limits, the rules of types and the first error.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "scoring/expression.h"
#include "scoring/inputs.h"
#include "scoring/program_builder.h"

namespace wits::scoring {

// A part of the text that has been compiled, and whose value is on the program's stack.
struct Term {
  Type type = Type::kNumber;
  size_t offset = 0;
  std::string_view text;
};

// Whatever returns false here has recorded an error.
class Compilation {
 public:
  explicit Compilation(Vocabulary& vocabulary) : vocabulary_(vocabulary) {}

  Vocabulary& vocabulary() { return vocabulary_; }
  ProgramBuilder& program() { return program_; }
  const CompileError& error() const { return error_; }

  // `offset` is into the text being parsed. Inside a named expression the error is placed where the
  // outermost one is used, and says which one is at fault.
  std::nullopt_t Fail(size_t offset, std::string message);

  bool Require(const Term& term, Type wanted);
  // Names go with names, and numbers and conditions with each other.
  bool RequireAlike(const Term& a, const Term& b);

  bool Descend(size_t offset);
  void Ascend() { --depth_; }

  bool EnterDefinition(std::string_view name, size_t text_size, size_t offset);
  void LeaveDefinition() { definitions_.pop_back(); }

 private:
  Vocabulary& vocabulary_;
  ProgramBuilder program_;
  CompileError error_;
  int depth_ = 0;
  std::vector<std::string_view> definitions_;  // Those being expanded, outermost first.
  size_t definition_offset_ = 0;               // Where the outermost is used.
  size_t expanded_bytes_ = 0;
};

}  // namespace wits::scoring
