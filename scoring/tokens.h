// Splits an expression's text into tokens, and explains the mistakes that show at that level.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>
#include <variant>
#include <vector>

#include "scoring/expression.h"

namespace wits::scoring {

struct Token {
  enum class Kind : uint8_t { kNumber, kQuoted, kWord, kSymbol, kEnd };

  Kind kind = Kind::kEnd;
  float number = 0;
  size_t offset = 0;
  std::string_view text;  // As written, quotes included.

  // Whether it is this symbol, or this word in any letter case.
  bool Is(std::string_view spelling) const;
  size_t end() const { return offset + text.size(); }
  std::string_view unquoted() const { return text.substr(1, text.size() - 2); }
};

// The last token is kEnd, and the brackets are balanced.
std::variant<std::vector<Token>, CompileError> Tokenize(std::string_view text);

}  // namespace wits::scoring
