// The expression language of packs, compiled once to operations over columns.
#pragma once

#include <cstddef>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <variant>

#include "scoring/inputs.h"

namespace wits::scoring {

struct Program;

// Immutable, cheap to copy, and safe to share between threads.
class Expression {
 public:
  explicit Expression(float constant = 0) : constant_(constant) {}
  explicit Expression(std::shared_ptr<const Program> program) : program_(std::move(program)) {}

  // Its value, when that depends on no input.
  std::optional<float> constant() const {
    return program_ == nullptr ? std::optional(constant_) : std::nullopt;
  }
  const Program* program() const { return program_.get(); }

 private:
  float constant_ = 0;
  std::shared_ptr<const Program> program_;
};

struct CompileError {
  size_t offset = 0;  // Bytes into the text.
  std::string message;
};

// A condition may stand where a number is wanted, as 0 or 1; nothing else converts.
std::variant<Expression, CompileError> Compile(std::string_view text, Type wanted,
                                               Vocabulary& vocabulary);

// The language's own functions and constants, such as "min" and "true", for suggestions.
std::span<const std::string> FunctionNames();

}  // namespace wits::scoring
