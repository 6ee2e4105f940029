#include <algorithm>
#include <utility>
#include <variant>

#include "absl/strings/ascii.h"
#include "base/text.h"
#include "pack/compile/compiler.h"
#include "pack/compile/vocabulary.h"
#include "pack/document/scalars.h"
#include "pack/document/schema.h"

namespace wits::pack {
namespace {

using scoring::CompileError;
using scoring::Expression;

// The bound text has lost the blanks that the written one starts with.
document::Place PlaceOf(const CompileError& error, const Keys& keys, std::string_view key,
                        int index) {
  const document::NodePtr node = keys.NodeOf(key, index);
  if (node == nullptr) return keys.place();
  const size_t blanks = node->text.size() - absl::StripLeadingAsciiWhitespace(node->text).size();
  return node->PlaceAt(blanks + error.offset);
}

struct Failure {
  const Keys* expression;
  CompileError error;
  std::vector<std::string> reached;
};

std::optional<Failure> TryNamed(const Keys& named, const Owner& anyone, Compiler& compiler) {
  Vocabulary vocabulary(Scope::kAny, anyone, named.path(), named.PlaceOf("value"), compiler);
  const std::string text = named.Text("value");
  auto result = scoring::Compile(text, scoring::Type::kNumber, vocabulary);
  if (std::holds_alternative<Expression>(result) ||
      std::holds_alternative<Expression>(
          scoring::Compile(text, scoring::Type::kName, vocabulary))) {
    return std::nullopt;
  }
  return Failure{&named, std::get<CompileError>(std::move(result)), vocabulary.definitions()};
}

// Absent after a mistake.
std::optional<Expression> CompileAs(scoring::Type type, const Keys& keys, std::string_view key,
                                    int index, Scope scope, const Owner& owner,
                                    Compiler& compiler) {
  Vocabulary vocabulary(scope, owner, keys.PathOf(key, index), keys.PlaceOf(key, index), compiler);
  auto result = scoring::Compile(keys.Text(key, index), type, vocabulary);
  const auto* error = std::get_if<CompileError>(&result);
  if (error == nullptr) return std::get<Expression>(std::move(result));
  const auto is_broken = [&](auto& name) { return compiler.broken_expressions.contains(name); };
  if (std::ranges::none_of(vocabulary.definitions(), is_broken)) {
    compiler.Mistake(PlaceOf(*error, keys, key, index), error->message);
  }
  return std::nullopt;
}

}  // namespace

float DefaultOf(const document::Field& field) {
  const std::string& text = document::RuleOf(field).default_();
  return document::PlainNumber(text).value_or(text == "true" ? 1 : 0);
}

void CheckWord(const Keys& thing, const std::string& as_read, Compiler& compiler) {
  const std::string name = thing.Name();
  const bool is_word = std::ranges::all_of(name, [](char letter) {
    return absl::ascii_isalnum(letter) || letter == '_' || letter == '.' || (letter & 0x80) != 0;
  });
  if (!is_word || absl::ascii_isdigit(as_read[0])) {
    compiler.Mistake(thing.place(), Quoted(name) +
                                        " cannot be written in an expression; start with a letter, "
                                        "and use only letters, digits and \"_\"");
  } else if (Vocabulary::IsBuiltIn(as_read)) {
    compiler.Mistake(thing.place(), Quoted(as_read) + " is built in; choose another name");
  }
}

void CheckNamedExpressions(Compiler& compiler) {
  for (const Keys& attribute : compiler.attributes.items()) {
    CheckWord(attribute, "self." + attribute.Name(), compiler);
    CheckWord(attribute, "target." + attribute.Name(), compiler);
  }
  const Owner anyone{.is_anyone = true, .skills = compiler.skills.names()};
  std::vector<Failure> failures;
  for (const Keys& named : compiler.expressions.items()) {
    if (compiler.stopped() || failures.size() == document::Mistakes::kMost) break;
    CheckWord(named, named.Name(), compiler);
    std::optional<Failure> failure = TryNamed(named, anyone, compiler);
    if (!failure) continue;
    compiler.broken_expressions.insert(named.Name());
    if (named.Has("value")) failures.push_back(*std::move(failure));
  }
  // One that fails through another is not at fault, and of a cycle the first written is.
  absl::flat_hash_set<std::string> reported;
  for (const auto& [named, error, reached] : failures) {
    const bool in_cycle = std::ranges::count(reached, named->Name()) > 0;
    const auto& excuses = in_cycle ? reported : compiler.broken_expressions;
    if (std::ranges::any_of(reached, [&](auto& name) { return excuses.contains(name); })) continue;
    reported.insert(named->Name());
    compiler.Mistake(PlaceOf(error, *named, "value", document::kWhole), error.message);
  }
}

Expression CompileExpression(const Keys& keys, std::string_view key, Scope scope,
                             const Owner& owner, Compiler& compiler, int index) {
  const document::Field& field = keys.FieldOf(key);
  const std::string text = keys.Text(key, index);
  Expression usual(DefaultOf(field));
  const bool is_condition = document::RuleOf(field).expression() == v1::EXPRESSION_KIND_CONDITION;
  if (text.empty() || compiler.stopped()) return usual;
  if (const std::optional<double> number = document::PlainNumber(text); number && !is_condition) {
    return Expression(*number);  // Its range was checked when it was read.
  }
  const scoring::Type type = is_condition ? scoring::Type::kCondition : scoring::Type::kNumber;
  const std::optional<Expression> expression =
      CompileAs(type, keys, key, index, scope, owner, compiler);
  if (!expression) return usual;
  if (const std::optional<float> constant = expression->constant()) {
    if (const auto problem = document::RangeProblem(field, *constant)) {
      compiler.Mistake(keys.PlaceOf(key, index),
                       document::LabelOf(keys.message(), field) + *problem);
      return usual;
    }
  }
  return *expression;
}

Assignment CompileValue(const Keys& keys, std::string_view key, std::optional<bool> is_name,
                        Scope scope, const Owner& owner, Compiler& compiler) {
  if (!keys.Has(key) || compiler.stopped()) return {.value = Expression()};
  if (!is_name) {
    Vocabulary trial(scope, owner, keys.PathOf(key), keys.PlaceOf(key), compiler);
    is_name = std::holds_alternative<Expression>(
        scoring::Compile(keys.Text(key), scoring::Type::kName, trial));
  }
  if (!*is_name) return {.value = CompileExpression(keys, key, scope, owner, compiler)};
  return {
      .value = CompileAs(scoring::Type::kName, keys, key, document::kWhole, scope, owner, compiler)
                   .value_or(Expression()),
      .is_name = true};
}

}  // namespace wits::pack
