#include "scoring/tokens.h"

#include <algorithm>
#include <charconv>
#include <optional>
#include <string>
#include <utility>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "base/text.h"

namespace wits::scoring {
namespace {

// Longer ones come first.
constexpr std::string_view kSymbols[] = {"<=", ">=", "==", "!=", "<", ">", "+", "-",
                                         "*",  "/",  "%",  "^",  "(", ")", ","};

struct Slip {
  std::string_view written;
  std::string_view meant;
};

// Habits from other languages, and what word processors and input methods put in.
constexpr Slip kSlips[] = {
    {"===", "=="}, {"!==", "!="}, {"&&", "and"}, {"||", "or"}, {"**", "^"},  {"<>", "!="},
    {"~=", "!="},  {"=<", "<="},  {"=>", ">="},  {"=", "=="},  {"!", "not"}, {"&", "and"},
    {"|", "or"},   {"[", "("},    {"]", ")"},    {"{", "("},   {"}", ")"},   {";", ","},
    {"≤", "<="},   {"≥", ">="},   {"≠", "!="},   {"×", "*"},   {"÷", "/"},   {"−", "-"},
    {"–", "-"},    {"—", "-"},    {"。", "."},   {"、", ","},  {"【", "("},  {"】", ")"},
    {"²", "^2"},   {"³", "^3"},
};

constexpr std::string_view kCurlyQuotes[] = {"“", "”", "‘", "’", "„", "«", "»", "「", "」"};

struct Character {
  char32_t code = 0;
  size_t size = 0;  // 0 at the end of the text, and for bytes that are not UTF-8.
};

Character FirstCharacter(std::string_view text) {
  if (text.empty()) return {};
  const auto lead = static_cast<uint8_t>(text[0]);
  if (lead < 0x80) return {lead, 1};
  const size_t size = lead >= 0xF0 ? 4 : (lead >= 0xE0 ? 3 : 2);
  if (lead < 0xC2 || lead > 0xF4 || size > text.size()) return {};
  char32_t code = lead & (0x7F >> size);
  for (const char next : text.substr(1, size - 1)) {
    if ((next & 0xC0) != 0x80) return {};
    code = code << 6 | (next & 0x3F);
  }
  return code < 0x80 ? Character() : Character{code, size};
}

// The spaces that come with pasted text count too, since nobody can see them.
bool IsSpace(char32_t code) {
  if (code < 0x80) return absl::ascii_isspace(code);
  return code == 0xA0 || (code >= 0x2000 && code <= 0x200B) || code == 0x202F || code == 0x3000 ||
         code == 0xFEFF;
}

bool IsFullWidth(char32_t code) { return code >= 0xFF01 && code <= 0xFF5E; }

// Beyond ASCII, anything but the blocks of punctuation and mathematical signs.
bool IsWordCharacter(char32_t code) {
  if (code < 0x80) return absl::ascii_isalnum(code) || code == '_';
  const bool sign = code < 0xC0 || code == 0xD7 || code == 0xF7 ||
                    (code >= 0x2000 && code <= 0x22FF) || (code >= 0x3000 && code <= 0x3004) ||
                    (code >= 0x3008 && code <= 0x301F);
  return !sign && !IsFullWidth(code) && !IsSpace(code);
}

size_t WordSize(std::string_view text) {
  size_t size = 0;
  for (;;) {
    const Character next = FirstCharacter(text.substr(size));
    if (!IsWordCharacter(next.code) && next.code != '.') return size;
    size += next.size;
  }
}

std::string Instead(std::string_view meant, std::string_view written) {
  return absl::StrCat("write ", Quoted(meant), " instead of ", Quoted(written));
}

std::string DescribeStray(std::string_view text) {
  const Character first = FirstCharacter(text);
  if (first.size == 0) return "this is not UTF-8 text; save the file as UTF-8";
  const std::string_view written = text.substr(0, first.size);
  if (std::ranges::count(kCurlyQuotes, written) > 0) {
    return absl::StrCat(Absl(written), " is a curly quote; put names in straight quotes, \" or '");
  }
  if (IsFullWidth(first.code)) {
    const std::string ascii(1, static_cast<char>(first.code - 0xFF01 + '!'));
    return absl::StrCat(Instead(ascii, written), ", which is a full-width character");
  }
  if (written == "?" || written == ":")
    return "write if(condition, a, b) instead of \"?\" and \":\"";
  return absl::StrCat(Quoted(written), " has no meaning in an expression");
}

// Each of these reads the token that `text` starts with, or says what is wrong with it.
using Scanned = std::variant<Token, std::string>;

Scanned ScanNumber(std::string_view text) {
  Token token{.kind = Token::Kind::kNumber};
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), token.number);
  token.text = text.substr(0, end - text.data());
  if (const size_t rest = WordSize(text.substr(token.text.size())); rest > 0) {
    return absl::StrCat(Quoted(text.substr(0, token.text.size() + rest)),
                        " is not a number; numbers have no units, and multiplying takes a \"*\"");
  }
  if (error != std::errc()) {
    return absl::StrCat(Quoted(token.text), " is out of range; numbers go from 1e-38 to 3e38");
  }
  return token;
}

Scanned ScanQuoted(std::string_view text) {
  const size_t close = text.find(text[0], 1);
  if (close != std::string_view::npos) {
    return Token{.kind = Token::Kind::kQuoted, .text = text.substr(0, close + 1)};
  }
  const bool curly = std::ranges::any_of(kCurlyQuotes, [&](std::string_view quote) {
    return text.find(quote) != std::string_view::npos;
  });
  return curly ? "this quote is never closed; a curly quote does not close it"
               : "this quote is never closed";
}

Scanned ScanWord(std::string_view text) {
  const std::string_view word = text.substr(0, WordSize(text));
  if (word.ends_with('.') || word.find("..") != std::string_view::npos) {
    return absl::StrCat(Quoted(word), " needs a name after each dot");
  }
  return Token{.kind = Token::Kind::kWord, .text = word};
}

Scanned ScanSymbol(std::string_view text) {
  const auto* symbol =
      std::ranges::find_if(kSymbols, [&](std::string_view s) { return text.starts_with(s); });
  const size_t size = symbol != std::end(kSymbols) ? symbol->size() : 0;
  for (const Slip& slip : kSlips) {
    if (slip.written.size() > size && text.starts_with(slip.written)) {
      return Instead(slip.meant, slip.written);
    }
  }
  if (size == 0) return DescribeStray(text);
  return Token{.kind = Token::Kind::kSymbol, .text = text.substr(0, size)};
}

Scanned Scan(std::string_view text) {
  const size_t digit = text[0] == '.' && text.size() > 1 ? 1 : 0;
  if (absl::ascii_isdigit(text[digit])) return ScanNumber(text);
  if (text[0] == '"' || text[0] == '\'') return ScanQuoted(text);
  if (IsWordCharacter(FirstCharacter(text).code)) return ScanWord(text);
  return ScanSymbol(text);
}

std::optional<CompileError> CheckBrackets(const std::vector<Token>& tokens) {
  std::vector<size_t> open;
  for (const Token& token : tokens) {
    if (token.Is("(")) open.push_back(token.offset);
    if (!token.Is(")")) continue;
    if (open.empty()) return CompileError{token.offset, "this \")\" has no \"(\" before it"};
    open.pop_back();
  }
  if (open.empty()) return std::nullopt;
  return CompileError{open.back(), "this \"(\" is never closed"};
}

}  // namespace

bool Token::Is(std::string_view spelling) const {
  return text.size() == spelling.size() && absl::EqualsIgnoreCase(Absl(text), Absl(spelling));
}

std::variant<std::vector<Token>, CompileError> Tokenize(std::string_view text) {
  std::vector<Token> tokens;
  for (size_t offset = 0; offset < text.size();) {
    if (const Character next = FirstCharacter(text.substr(offset)); IsSpace(next.code)) {
      offset += next.size;
      continue;
    }
    Scanned scanned = Scan(text.substr(offset));
    if (auto* message = std::get_if<std::string>(&scanned)) {
      return CompileError{offset, std::move(*message)};
    }
    tokens.push_back(std::get<Token>(scanned));
    tokens.back().offset = offset;
    offset = tokens.back().end();
  }
  if (std::optional<CompileError> error = CheckBrackets(tokens)) return *std::move(error);
  tokens.push_back({.offset = text.size()});
  return tokens;
}

}  // namespace wits::scoring
