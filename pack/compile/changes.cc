#include "pack/compile/changes.h"

#include <algorithm>
#include <utility>

#include "absl/strings/str_cat.h"
#include "base/text.h"
#include "pack/compile/builder.h"
#include "pack/document/schema.h"
#include "scoring/program_builder.h"

namespace wits::pack {
namespace {

void Splice(const scoring::Expression& expression, scoring::ProgramBuilder& program) {
  if (const std::optional<float> constant = expression.constant()) {
    return program.Constant(*constant);
  }
  for (const scoring::Instruction& step : expression.program()->code) {
    if (step.op == scoring::Op::kConstant) {
      program.Constant(step.constant);
    } else if (step.op == scoring::Op::kLoad) {
      program.Load({.input = step.input, .costly = expression.program()->costly}, step.operands);
    } else {
      program.Operate(step.op, step.operands);
    }
  }
}

scoring::Expression During(int32_t mutation, const scoring::Expression& then,
                           const scoring::Expression& otherwise) {
  scoring::ProgramBuilder program;
  program.Load({{static_cast<uint16_t>(InputId::kMutation), mutation}}, 0);
  Splice(then, program);
  Splice(otherwise, program);
  program.Operate(scoring::Op::kIf, 3);
  return std::move(program).Finish();
}

// A name may have dots, as "std.strike" does, so "*" takes all between the pattern's two ends.
bool NamesPath(std::string_view pattern, std::string_view path) {
  const size_t star = pattern.find('*');
  if (star == std::string_view::npos) return pattern == path;
  return path.size() >= pattern.size() && path.starts_with(pattern.substr(0, star)) &&
         path.ends_with(pattern.substr(star + 1));
}

// "skills.*.cooldown" is not meant for the cooldown of an action within a skill.
bool StarIsOneName(std::string_view pattern, std::string_view path, const Builder& builder) {
  const size_t star = pattern.find('*');
  if (star == std::string_view::npos) return true;
  const std::string name(path.substr(star, path.size() - pattern.size() + 1));
  return name.find('.') == std::string::npos || builder.compiler.skills.Find(name) != nullptr ||
         builder.compiler.weapons.Find(name) != nullptr ||
         std::ranges::count(builder.owner.tactics, name) > 0;
}

void CheckConstant(const Changes::Change& change, float value, const document::Field& field,
                   Compiler& compiler) {
  const document::Place place = change.keys.PlaceOf("value");
  if (!change.scales) {
    const std::optional<std::string> problem = document::RangeProblem(field, value);
    if (problem) compiler.Mistake(place, Quoted(change.path) + *problem);
  } else if (!(value >= 0) && document::RangeOf(field).min >= 0) {
    compiler.Mistake(place, Quoted(change.path) + " cannot be negative, so neither can its scale");
  }
}

}  // namespace

scoring::Expression Changed(scoring::Expression value, const Keys& keys, std::string_view key,
                            int index, Scope scope, Builder& builder) {
  Changes& changes = builder.changes;
  if (changes.list.empty() || builder.compiler.stopped()) return value;
  const document::Field& field = keys.FieldOf(key);
  if (document::RuleOf(field).expression() != v1::EXPRESSION_KIND_NUMBER) return value;
  std::vector<std::string> paths = {keys.PathOf(key)};
  if (index != document::kWhole) paths.push_back(keys.PathOf(key, index));
  if (document::RuleOf(field).bare()) paths.push_back(absl::StrCat(keys.path(), ".", Absl(key)));
  changes.paths.insert(paths.begin(), paths.end());
  for (Changes::Change& change : changes.list) {
    const auto is_named = [&](const std::string& path) {
      return NamesPath(change.path, path) && StarIsOneName(change.path, path, builder);
    };
    if (std::ranges::none_of(paths, is_named)) continue;
    change.used = true;
    ++changes.applied;
    const scoring::Expression operand =
        CompileExpression(change.keys, "value", scope, builder.owner, builder.compiler);
    if (operand.constant()) CheckConstant(change, *operand.constant(), field, builder.compiler);
    value = change.scales ? Product(value, During(change.mutation, operand, scoring::Expression(1)))
                          : During(change.mutation, operand, value);
    if (const scoring::Program* program = value.program();
        program && !builder.compiler.Spend(program->code.size() * sizeof(scoring::Instruction),
                                           change.keys.place())) {
      break;
    }
  }
  return value;
}

void CheckChanges(Builder& builder) {
  const Changes& changes = builder.changes;
  const std::vector<std::string> paths(changes.paths.begin(), changes.paths.end());
  for (const Changes::Change& change : changes.list) {
    if (change.used || builder.compiler.stopped()) continue;
    // "skills.*.cooldown" is no mistake in an archetype that has no skills.
    const size_t star = change.path.find('*');
    const std::string start = change.path.substr(0, star);
    const bool of_none = (start == "skills." && builder.archetype.skills.empty()) ||
                         (start == "weapons." && builder.archetype.weapons.empty());
    if (star != std::string::npos && of_none) continue;
    const std::string hint = DidYouMean(change.path, paths);
    builder.compiler.Mistake(
        change.keys.place(),
        absl::StrCat(
            Quoted(builder.owner.name), " has no number ", Quoted(change.path),
            " for a mutation to change",
            hint.empty() ? "; it must be a key that takes an expression, such as `speed`" : hint));
  }
}

scoring::Expression Product(const scoring::Expression& a, const scoring::Expression& b) {
  if (a.constant() == 0) return a;  // A weight of 0 must stay a constant: see Skill::attacks.
  if (a.constant() == 1) return b;
  scoring::ProgramBuilder program;
  Splice(a, program);
  Splice(b, program);
  program.Operate(scoring::Op::kMultiply, 2);
  return std::move(program).Finish();
}

}  // namespace wits::pack
