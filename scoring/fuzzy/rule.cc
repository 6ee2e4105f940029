#include "scoring/fuzzy/rule.h"

#include <algorithm>
#include <cmath>
#include <string_view>
#include <utility>

#include "absl/strings/str_cat.h"
#include "base/text.h"

namespace wits::scoring::fuzzy {
namespace {

// In the order of the enum.
constexpr std::string_view kHedgeNames[] = {"any",    "extremely", "not",
                                            "seldom", "somewhat",  "very"};

std::optional<Hedge> FindHedge(std::string_view word) {
  const auto* name =
      std::ranges::find_if(kHedgeNames, [&](std::string_view n) { return SameWord(n, word); });
  if (name == std::end(kHedgeNames)) return std::nullopt;
  return static_cast<Hedge>(name - kHedgeNames);
}

// Whatever returns false here has reported a fault of grammar.
class RuleReader {
 public:
  RuleReader(const Critic& critic, VariableNames variables,
             std::span<const std::vector<std::string>> terms)
      : critic_(critic), variables_(variables), terms_(terms), words_(SplitWords(critic.text())) {}

  std::optional<Rule> Read() {
    if (!Expect("if") || !Either(0) || !Expect("then", "\"and\", \"or\" or ")) return std::nullopt;
    do {
      if (!ReadProposition(/*concludes=*/true, rule_.conclusions.emplace_back())) {
        return std::nullopt;
      }
    } while (Accept("and"));
    if (!ReadEnding() || !named_well_) return std::nullopt;
    return std::move(rule_);
  }

 private:
  std::string_view Peek(size_t ahead = 0) const {
    return next_ + ahead < words_.size() ? words_[next_ + ahead] : critic_.end();
  }

  bool Accept(std::string_view word) {
    const bool found = SameWord(Peek(), word);
    next_ += found ? 1 : 0;
    return found;
  }

  bool Missing(const std::string& wanted) {
    critic_.Fail(Peek(), absl::StrCat("expected ", wanted,
                                      next_ > 0 ? " after " + Quoted(words_[next_ - 1]) : "",
                                      Peek().empty() ? "" : ", but found " + Quoted(Peek())));
    return false;
  }

  bool Expect(std::string_view word, const char* others = "") {
    return Accept(word) || Missing(others + Quoted(word));
  }

  static bool EndsProposition(std::string_view word) {
    constexpr std::string_view kEndings[] = {"", "and", "or", "then", "with", "(", ")"};
    return std::ranges::any_of(kEndings, [&](auto ending) { return SameWord(word, ending); });
  }

  bool Either(int depth) {
    if (!Both(depth)) return false;
    while (Accept("or")) {
      if (!Both(depth)) return false;
      rule_.condition.push_back({Clause::Kind::kOr});
    }
    return true;
  }

  bool Both(int depth) {
    if (!Single(depth)) return false;
    while (Accept("and")) {
      if (!Single(depth)) return false;
      rule_.condition.push_back({Clause::Kind::kAnd});
    }
    return true;
  }

  bool Single(int depth) {
    constexpr int kDeepest = 64;
    if (Peek() != "(") {
      return ReadProposition(/*concludes=*/false, rule_.condition.emplace_back().proposition);
    }
    if (depth == kDeepest) {
      critic_.Fail(Peek(), absl::StrCat("brackets are nested more than ", kDeepest, " deep"));
      return false;
    }
    ++next_;
    return Either(depth + 1) && Expect(")", "\"and\", \"or\" or ");
  }

  bool ReadProposition(bool concludes, Proposition& proposition) {
    if (EndsProposition(Peek())) return Missing(concludes ? "an output" : "a variable");
    const std::string_view name = words_[next_++];
    const std::optional<uint32_t> variable = FindVariable(name, concludes);
    if (!Expect("is")) return false;
    proposition.variable = variable.value_or(0);
    // The last word may be a term that is named like a hedge.
    const auto at_term = [&] {
      return EndsProposition(Peek(1)) && variable && FindName(Peek(), terms_[*variable]);
    };
    while (FindHedge(Peek()) && !at_term()) {
      proposition.hedges.push_back(*FindHedge(words_[next_++]));
      if (!concludes && proposition.hedges.back() == Hedge::kAny) return true;
    }
    if (EndsProposition(Peek())) return Missing("a term of " + Quoted(name));
    if (variable) proposition.term = FindTerm(name, terms_[*variable]);
    ++next_;
    return true;
  }

  std::optional<uint32_t> FindVariable(std::string_view name, bool concludes) {
    const std::optional<uint32_t> variable = FindName(name, variables_.names);
    const size_t first = concludes ? variables_.inputs : 0;
    if (variable && *variable >= first) return variable;
    named_well_ = false;
    return critic_.Fail(
        name, variable ? Quoted(name) + " is an input; only an output can follow \"then\""
                       : absl::StrCat(Quoted(name),
                                      concludes ? " is not an output" : " is not a variable",
                                      Choices(name, variables_.names.subspan(first))));
  }

  uint32_t FindTerm(std::string_view variable, std::span<const std::string> terms) {
    if (const std::optional<uint32_t> term = FindName(Peek(), terms)) return *term;
    named_well_ = false;
    if (EndsProposition(Peek(2)) && FindName(Peek(1), terms)) {
      const std::vector<std::string> hedges(std::begin(kHedgeNames), std::end(kHedgeNames));
      critic_.Fail(Peek(),
                   absl::StrCat(Quoted(Peek()), " is not a hedge", Choices(Peek(), hedges)));
      ++next_;
    } else {
      critic_.Fail(Peek(), absl::StrCat(Quoted(Peek()), " is not a term of ", Quoted(variable),
                                        Choices(Peek(), terms)));
    }
    return 0;
  }

  bool ReadEnding() {
    if (Peek().empty()) return true;
    if (!Expect("with", "\"and\" or ")) return false;
    if (Peek().empty()) return Missing("a weight");
    const std::optional<double> weight = critic_.Number(Peek());
    if (!weight) return false;
    if (!std::isfinite(*weight) || *weight < 0) {
      critic_.Fail(Peek(), "a weight must be finite and not negative");
      return false;
    }
    rule_.weight = *weight;
    ++next_;
    return Peek().empty() || Missing("the end of the rule");
  }

  const Critic& critic_;
  VariableNames variables_;
  std::span<const std::vector<std::string>> terms_;
  std::vector<std::string_view> words_;
  size_t next_ = 0;
  Rule rule_;
  bool named_well_ = true;
};

}  // namespace

std::optional<Rule> ReadRule(const Critic& critic, VariableNames variables,
                             std::span<const std::vector<std::string>> terms) {
  return RuleReader(critic, variables, terms).Read();
}

}  // namespace wits::scoring::fuzzy
