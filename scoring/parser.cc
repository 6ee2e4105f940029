#include "scoring/parser.h"

#include <algorithm>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "absl/functional/function_ref.h"
#include "absl/strings/str_cat.h"
#include "base/text.h"
#include "scoring/grammar.h"
#include "scoring/tokens.h"

namespace wits::scoring {
namespace {

using Kind = Token::Kind;
using Parsed = std::optional<Term>;

template <typename Entry, size_t kSize>
const Entry* Find(const Entry (&table)[kSize], const Token& token) {
  const Entry* entry =
      std::ranges::find_if(table, [&](const Entry& e) { return token.Is(e.spelling); });
  return entry != std::end(table) ? entry : nullptr;
}

bool StartsValue(const Token& token) {
  if (token.Is("(") || token.Is("-") || token.Is("+")) return true;
  return token.kind != Kind::kEnd && token.kind != Kind::kSymbol && !Find(kOperators, token);
}

// Precedence climbing: a chain of operators is a loop, and only nesting recurses.
class Parser {
 public:
  Parser(std::string_view text, std::span<const Token> tokens, Compilation& compilation)
      : text_(text), tokens_(tokens), compilation_(compilation), program_(compilation.program()) {}

  Parsed Whole() {
    if (Peek().kind == Kind::kEnd) return compilation_.Fail(0, "the expression is empty");
    const Parsed term = Nested(Level::kOr);
    return !term || Peek().kind == Kind::kEnd ? term : Unexpected();
  }

 private:
  const Token& Peek() const { return tokens_[next_]; }
  const Token& Previous() const { return tokens_[next_ - 1]; }
  const Token& Take() { return tokens_[next_++]; }
  bool Accept(std::string_view spelling) {
    if (!Peek().Is(spelling)) return false;
    ++next_;
    return true;
  }

  // All that has been read from `offset` on.
  Term Since(size_t offset, Type type) const {
    return {type, offset, text_.substr(offset, Previous().end() - offset)};
  }

  Parsed Nested(Level loosest) {
    if (!compilation_.Descend(Peek().offset)) return std::nullopt;
    const Parsed term = Chain(loosest);
    compilation_.Ascend();
    return term;
  }

  // Values joined by operators that bind at least as tightly as `loosest`.
  Parsed Chain(Level loosest) {
    Parsed left = Prefixed(loosest);
    bool compared = false;
    while (left) {
      const Operator* infix = Find(kOperators, Peek());
      if (infix == nullptr || infix->level < loosest) break;
      if (std::exchange(compared, infix->level == Level::kComparison) && compared) {
        return compilation_.Fail(Peek().offset,
                                 "comparisons cannot be chained; write \"a < b and b < c\"");
      }
      if (AtPercentage()) {
        return compilation_.Fail(Peek().offset,
                                 "\"%\" is the remainder, as in \"stage % 10\"; write a percentage "
                                 "as a share of 1, such as 0.2 for 20%");
      }
      Take();
      // "^" groups from the right, and its exponent may have a sign.
      const Parsed right = infix->level == Level::kPower
                               ? Nested(Level::kSign)
                               : Chain(static_cast<Level>(static_cast<int>(infix->level) + 1));
      left = right ? Join(*infix, *left, *right) : std::nullopt;
    }
    return left;
  }

  Parsed Join(const Operator& infix, const Term& left, const Term& right) {
    const Type takes = infix.level < Level::kNot ? Type::kCondition : Type::kNumber;
    const bool typed =
        infix.op == Op::kEqual || infix.op == Op::kNotEqual
            ? compilation_.RequireAlike(left, right)
            : compilation_.Require(left, takes) && compilation_.Require(right, takes);
    if (!typed) return std::nullopt;
    program_.Operate(infix.op, 2);
    return Since(left.offset, infix.level <= Level::kComparison ? Type::kCondition : Type::kNumber);
  }

  Parsed Prefixed(Level loosest) {
    const Token& prefix = Peek();
    const bool negation = prefix.Is("not");
    if (!negation && !prefix.Is("-") && !prefix.Is("+")) return Value();
    if (negation && loosest > Level::kNot) {
      return compilation_.Fail(prefix.offset, "put \"not\" and its condition in brackets here");
    }
    Take();
    const Type type = negation ? Type::kCondition : Type::kNumber;
    const Parsed term = Nested(negation ? Level::kNot : Level::kSign);
    if (!term || !compilation_.Require(*term, type)) return std::nullopt;
    if (!prefix.Is("+")) program_.Operate(negation ? Op::kNot : Op::kNegate, 1);
    return Since(prefix.offset, type);
  }

  Parsed Value() {
    if (!StartsValue(Peek())) return MissingValue();
    const Token& token = Take();
    if (token.kind == Kind::kNumber) return Literal(token.number, Type::kNumber);
    if (token.kind == Kind::kQuoted) {
      return Literal(compilation_.vocabulary().Intern(token.unquoted()), Type::kName);
    }
    if (token.Is("true")) return Literal(1, Type::kCondition);
    if (token.Is("false")) return Literal(0, Type::kCondition);
    if (token.kind == Kind::kWord) return Named(token);
    const Parsed inner = Nested(Level::kOr);
    if (!inner) return std::nullopt;
    return Accept(")") ? Parsed(Since(token.offset, inner->type)) : Unexpected();
  }

  Term Literal(float value, Type type) {
    program_.Constant(value);
    return Since(Previous().offset, type);
  }

  Parsed Named(const Token& name) {
    if (Peek().Is("(")) {
      const Function* function = Find(kFunctions, name);
      return function != nullptr ? Call(name, *function) : Load(name);
    }
    const auto definition = compilation_.vocabulary().Definition(name.text);
    if (!definition) return Load(name);
    if (!compilation_.EnterDefinition(name.text, definition->size(), name.offset)) {
      return std::nullopt;
    }
    // A copy, since the vocabulary need not keep its text through later calls.
    const std::string text(*definition);
    const Parsed term = Parse(text, compilation_);
    compilation_.LeaveDefinition();
    return term ? Parsed(Since(name.offset, term->type)) : std::nullopt;
  }

  // Reads a list in brackets, if there is one.
  bool Arguments(absl::FunctionRef<bool()> read_one) {
    if (!Accept("(") || Accept(")")) return true;
    do {
      if (!read_one()) return false;
    } while (Accept(","));
    if (Accept(")")) return true;
    Unexpected();
    return false;
  }

  Parsed Call(const Token& name, const Function& function) {
    const size_t first_token = next_;
    std::vector<Term> terms;
    const bool read = Arguments([&] {
      const Parsed term = Nested(Level::kOr);
      if (!term) return false;
      if (function.op != Op::kIf && !compilation_.Require(*term, Type::kNumber)) return false;
      terms.push_back(*term);
      if (function.takes_more && terms.size() > 1) program_.Operate(function.op, 2);
      return true;
    });
    if (!read) return std::nullopt;
    if (terms.size() < function.arguments ||
        (terms.size() > function.arguments && !function.takes_more)) {
      return WrongCount(name, function, terms.size(), first_token);
    }
    const std::optional<Type> type = function.op == Op::kIf ? TypeOfIf(terms) : Type::kNumber;
    if (!type) return std::nullopt;
    if (!function.takes_more) program_.Operate(function.op, function.arguments);
    return Since(name.offset, *type);
  }

  std::optional<Type> TypeOfIf(const std::vector<Term>& terms) {
    if (!compilation_.Require(terms[0], Type::kCondition)) return std::nullopt;
    if (!compilation_.RequireAlike(terms[1], terms[2])) return std::nullopt;
    return terms[1].type == terms[2].type ? terms[1].type : Type::kNumber;
  }

  Parsed Load(const Token& name) {
    std::vector<Argument> arguments;
    uint8_t columns = 0;
    const bool read = Arguments([&] {
      if (arguments.size() == kMaxArguments) {
        compilation_.Fail(Peek().offset,
                          absl::StrCat(Quoted(name.text), " has too many arguments"));
        return false;
      }
      if (Peek().kind == Kind::kQuoted &&
          (tokens_[next_ + 1].Is(",") || tokens_[next_ + 1].Is(")"))) {
        arguments.push_back({Type::kName, std::string(Take().unquoted())});
        return true;
      }
      const Parsed term = Nested(Level::kOr);
      if (!term) return false;
      arguments.push_back({term->type});
      ++columns;
      return true;
    });
    if (!read) return std::nullopt;
    const auto input = compilation_.vocabulary().Resolve(name.text, arguments);
    if (!input.ok()) {
      const Function* function = Find(kFunctions, name);
      return compilation_.Fail(
          name.offset,
          function != nullptr
              ? absl::StrCat(Quoted(name.text), " needs brackets: ", Absl(function->usage))
              : std::string(input.status().message()));
    }
    program_.Load(*input, columns);
    return Since(name.offset, input->type);
  }

  // "20%" followed by a space or by no value, unlike "20 % 3" and "20%3".
  bool AtPercentage() const {
    if (!Peek().Is("%") || Previous().kind != Kind::kNumber) return false;
    const Token& after = tokens_[next_ + 1];
    return !StartsValue(after) ||
           (Previous().end() == Peek().offset && Peek().end() < after.offset);
  }

  // Advice if token `at` is a comma with digits hard against both sides.
  std::string DecimalCommaAdvice(size_t at) const {
    if (!tokens_[at].Is(",")) return "";
    const Token& whole = tokens_[at - 1];
    const Token& part = tokens_[at + 1];
    if (whole.kind != Kind::kNumber || part.kind != Kind::kNumber ||
        whole.end() + 1 != part.offset) {
      return "";
    }
    return absl::StrCat("; numbers have a decimal point and no commas: did you mean ",
                        Quoted(absl::StrCat(Absl(whole.text), ".", Absl(part.text))), "?");
  }

  Parsed WrongCount(const Token& name, const Function& function, size_t given, size_t first_token) {
    std::string advice;
    for (size_t at = first_token; at < next_ && given > function.arguments; ++at) {
      if (advice.empty()) advice = DecimalCommaAdvice(at);
    }
    return compilation_.Fail(
        name.offset, absl::StrCat(Absl(function.usage), " takes ", int{function.arguments},
                                  function.takes_more ? " or more" : "",
                                  function.arguments == 1 ? " argument" : " arguments", ", not ",
                                  given, advice));
  }

  Parsed MissingValue() {
    return compilation_.Fail(
        Peek().offset, Peek().kind == Kind::kEnd
                           ? absl::StrCat("a value is missing after ", Quoted(Previous().text))
                           : absl::StrCat("a value is missing before ", Quoted(Peek().text)));
  }

  // A complete value is followed by something that cannot continue it.
  Parsed Unexpected() {
    if (Peek().Is(",")) {
      return compilation_.Fail(Peek().offset, absl::StrCat("a comma belongs only between arguments",
                                                           DecimalCommaAdvice(next_)));
    }
    return compilation_.Fail(
        Peek().offset, absl::StrCat("an operator is missing between ", Quoted(Previous().text),
                                    " and ", Quoted(Peek().text)));
  }

  std::string_view text_;
  std::span<const Token> tokens_;
  size_t next_ = 0;
  Compilation& compilation_;
  ProgramBuilder& program_;
};

}  // namespace

std::optional<Term> Parse(std::string_view text, Compilation& compilation) {
  auto tokens = Tokenize(text);
  if (auto* error = std::get_if<CompileError>(&tokens)) {
    return compilation.Fail(error->offset, std::move(error->message));
  }
  return Parser(text, std::get<std::vector<Token>>(tokens), compilation).Whole();
}

}  // namespace wits::scoring
