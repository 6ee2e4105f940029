#include "scoring/compilation.h"

#include <algorithm>
#include <utility>

#include "absl/strings/str_cat.h"
#include "base/text.h"

namespace wits::scoring {
namespace {

constexpr int kMaxNesting = 64;
constexpr size_t kMaxExpandedKiB = 64;

const char* Describe(Type type) {
  if (type == Type::kNumber) return "a number";
  return type == Type::kCondition ? "a condition" : "a name";
}

std::string Describe(const Term& term) {
  std::string_view text = term.text;
  // A name in quotes needs no second pair.
  if ((text.front() == '"' || text.front() == '\'') && text.find(text[0], 1) == text.size() - 1) {
    text = text.substr(1, text.size() - 2);
  }
  return absl::StrCat(Quoted(text), " is ", Describe(term.type));
}

}  // namespace

std::nullopt_t Compilation::Fail(size_t offset, std::string message) {
  if (definitions_.empty()) {
    error_ = {offset, std::move(message)};
    return std::nullopt;
  }
  const std::string through =
      definitions_.size() > 1 ? absl::StrCat(", reached through ", Quoted(definitions_[0])) : "";
  error_ = {definition_offset_, absl::StrCat("in the named expression ",
                                             Quoted(definitions_.back()), through, ": ", message)};
  return std::nullopt;
}

bool Compilation::Require(const Term& term, Type wanted) {
  if (term.type == wanted || (term.type == Type::kCondition && wanted == Type::kNumber))
    return true;
  std::string message = absl::StrCat(Describe(term), ", but ", Describe(wanted), " is wanted here");
  if (term.type == Type::kName) {
    message += "; names can only be compared, with == or !=";
  } else if (wanted == Type::kCondition) {
    message += "; compare it with something, such as \"> 0\"";
  }
  Fail(term.offset, std::move(message));
  return false;
}

bool Compilation::RequireAlike(const Term& a, const Term& b) {
  if ((a.type == Type::kName) == (b.type == Type::kName)) return true;
  Fail(b.offset, absl::StrCat(Describe(a), " and ", Describe(b),
                              "; a name goes only with another name, such as one in quotes"));
  return false;
}

bool Compilation::Descend(size_t offset) {
  if (depth_++ <= kMaxNesting) return true;
  Fail(offset, absl::StrCat("the expression is nested more than ", kMaxNesting, " deep"));
  return false;
}

bool Compilation::EnterDefinition(std::string_view name, size_t text_size, size_t offset) {
  if (auto step = std::ranges::find(definitions_, name); step != definitions_.end()) {
    std::string circle;
    for (; step != definitions_.end(); ++step) absl::StrAppend(&circle, Quoted(*step), " -> ");
    Fail(offset, absl::StrCat(Quoted(name), " is defined by itself: ", circle, Quoted(name)));
    return false;
  }
  expanded_bytes_ += text_size;
  if (expanded_bytes_ > kMaxExpandedKiB * 1024) {
    Fail(offset, absl::StrCat("named expressions expand to more than the limit of ",
                              kMaxExpandedKiB, " KiB"));
    return false;
  }
  if (definitions_.empty()) definition_offset_ = offset;
  definitions_.push_back(name);
  return true;
}

}  // namespace wits::scoring
