#include "scoring/expression.h"

#include <utility>
#include <vector>

#include "base/float_mode.h"
#include "scoring/compilation.h"
#include "scoring/grammar.h"
#include "scoring/parser.h"

namespace wits::scoring {

std::variant<Expression, CompileError> Compile(std::string_view text, Type wanted,
                                               Vocabulary& vocabulary) {
  constexpr size_t kMaxBytes = size_t{1} << 20;
  if (text.size() > kMaxBytes) {
    return CompileError{0, "the expression is longer than the limit of 1 MiB"};
  }
  const StandardFloatMode float_mode;  // Constants are read and folded here.
  Compilation compilation(vocabulary);
  const std::optional<Term> term = Parse(text, compilation);
  if (!term || !compilation.Require(*term, wanted)) return compilation.error();
  return std::move(compilation.program()).Finish();
}

std::span<const std::string> FunctionNames() {
  static const auto* const kNames = [] {
    auto* names = new std::vector<std::string>{"true", "false"};
    for (const Function& function : kFunctions) names->emplace_back(function.spelling);
    return names;
  }();
  return *kNames;
}

}  // namespace wits::scoring
