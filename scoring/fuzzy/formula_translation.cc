// FLL's formulas have five operators that mean something else in an expression, or nothing: "~"
// negates and binds tighter than "^", "%" keeps the dividend's sign, and "!", "and" and "or" work
// on numbers, of which only 1 is true.

#include <string>

#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "base/text.h"
#include "scoring/fuzzy/formula.h"

namespace wits::scoring::fuzzy {
namespace {

// Copies the text, and finds no mistakes: they are left for the compiler.
class Translator {
 public:
  explicit Translator(std::string_view text) : rest_(text) {}

  std::optional<std::string> Whole() {
    std::string text = Either();
    if (!rewrote_ || malformed_ || !Peek().empty()) return std::nullopt;
    return text;
  }

 private:
  static bool InWord(char letter) {
    return absl::ascii_isalnum(letter) || letter == '_' || letter == '.' || (letter & 0x80) != 0;
  }

  // A word, a number or a sign. Empty at the end.
  std::string_view Peek() {
    rest_ = Std(absl::StripLeadingAsciiWhitespace(Absl(rest_)));
    const bool number = !rest_.empty() && (absl::ascii_isdigit(rest_[0]) || rest_[0] == '.');
    const auto in_exponent = [&](size_t i) {
      return number && (rest_[i] == '-' || rest_[i] == '+') &&
             SameWord(rest_.substr(i - 1, 1), "e");
    };
    size_t size = 0;
    while (size < rest_.size() && (InWord(rest_[size]) || in_exponent(size))) ++size;
    if (size == 0) size = rest_.size() > 1 && rest_[1] == '=' && rest_[0] != ')' ? 2 : 1;
    return rest_.substr(0, size);
  }

  std::string Take() {
    const std::string_view token = Peek();
    rest_.remove_prefix(token.size());
    return std::string(token);
  }

  bool Accept(std::string_view token) { return SameWord(Peek(), token) && !Take().empty(); }

  bool Rewrites(std::string_view token) {
    const bool found = Accept(token);
    rewrote_ |= found;
    return found;
  }

  bool AtEndOfValue() {
    const std::string_view next = Peek();
    return next.empty() || next == ")" || next == "," || SameWord(next, "and") ||
           SameWord(next, "or");
  }

  std::string Junction(const char* word, std::string (Translator::*part)()) {
    std::string text = (this->*part)();
    if (!SameWord(Peek(), word)) return text;
    text = absl::StrCat("eq(", text, ", 1) > 0");
    while (Rewrites(word)) absl::StrAppend(&text, " ", word, " eq(", (this->*part)(), ", 1) > 0");
    return text;
  }

  std::string Either() { return Junction("or", &Translator::Both); }
  std::string Both() { return Junction("and", &Translator::Sum); }

  // Comparisons too.
  std::string Sum() {
    std::string text = Product();
    while (!AtEndOfValue()) {
      absl::StrAppend(&text, " ", Take(), " ");
      text += Product();
    }
    return text;
  }

  std::string Product() {
    std::string text = Power();
    for (;;) {
      if (Rewrites("%")) {
        text = absl::StrCat("fmod(", text, ", ", Power(), ")");
      } else if (Peek() == "*" || Peek() == "/") {
        text += Take();
        text += Power();
      } else {
        return text;
      }
    }
  }

  std::string Power() {
    std::string text = Operand();
    while (Accept("^")) absl::StrAppend(&text, "^", Operand());
    return text;
  }

  std::string Operand() {
    constexpr int kDeepest = 64;
    if (AtEndOfValue() || depth_ == kDeepest) {
      malformed_ = true;
      rest_ = {};
      return "";
    }
    ++depth_;
    std::string text = Prefixed();
    --depth_;
    return text;
  }

  std::string Prefixed() {
    if (Rewrites("~")) return absl::StrCat("(-", Operand(), ")");
    if (Rewrites("!")) return absl::StrCat("neq(", Operand(), ", 1)");
    std::string text = Peek() == "(" ? "" : Take();
    if (text == "-" || text == "+" || SameWord(text, "not")) return text + " " + Operand();
    if (!Accept("(")) return text;
    absl::StrAppend(&text, "(", Either());
    while (Accept(",")) absl::StrAppend(&text, ", ", Either());
    malformed_ |= !Accept(")");
    return text + ")";
  }

  std::string_view rest_;
  int depth_ = 0;
  bool rewrote_ = false;
  bool malformed_ = false;
};

}  // namespace

std::optional<std::string> TranslateFormula(std::string_view text) {
  return Translator(text).Whole();
}

}  // namespace wits::scoring::fuzzy
