#include "pack/compile/vocabulary.h"

#include <algorithm>
#include <map>
#include <utility>

#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "base/hash.h"
#include "base/status.h"
#include "base/text.h"
#include "scoring/expression.h"

namespace wits::pack {
namespace {

constexpr std::string_view kSelf = "self.";
constexpr std::string_view kTarget = "target.";

struct Meaning {
  const InputSpec* spec = nullptr;
  bool of_target = false;
};

const std::map<std::string, Meaning>& BuiltInInputs() {
  static const auto* const kByName = [] {
    auto* by_name = new std::map<std::string, Meaning>;
    for (const InputSpec& spec : Inputs()) {
      const std::string name(spec.name);
      if (name.starts_with('.')) {
        (*by_name)["self" + name] = {&spec, false};
        (*by_name)["target" + name] = {&spec, true};
      } else {
        (*by_name)[name] = {&spec, false};
      }
    }
    return by_name;
  }();
  return *kByName;
}

scoring::Input InputOf(InputId id, bool of_target, int32_t index) {
  return {static_cast<uint16_t>(static_cast<uint16_t>(id) | (of_target ? kOfTarget : 0)), index};
}

absl::Status Mistake(const std::string& message) { return absl::InvalidArgumentError(message); }

}  // namespace

Vocabulary::Vocabulary(Scope scope, const Owner& owner, const std::string& path,
                       document::Place place, Compiler& compiler)
    : scope_(scope),
      owner_(owner),
      path_key_(Mix(HashName(owner.name), HashName(path))),
      place_(std::move(place)),
      compiler_(compiler) {}

bool Vocabulary::IsBuiltIn(const std::string& name) {
  const std::string lower = absl::AsciiStrToLower(name);
  return BuiltInInputs().contains(lower) ||
         std::ranges::count(scoring::FunctionNames(), lower) > 0 || lower == "and" ||
         lower == "or" || lower == "not";
}

absl::StatusOr<scoring::ResolvedInput> Vocabulary::Resolve(
    std::string_view written, std::span<const scoring::Argument> arguments) {
  const std::string name(written);
  const std::string lower = absl::AsciiStrToLower(name);
  if (const auto found = BuiltInInputs().find(lower); found != BuiltInInputs().end()) {
    const auto& [spec, of_target] = found->second;
    WITS_RETURN_IF_ERROR(CheckScope(name, of_target ? Scope::kTarget : spec->scope));
    WITS_ASSIGN_OR_RETURN(const int32_t index, IndexFor(*spec, name, arguments));
    scoring::ResolvedInput resolved{InputOf(spec->id, of_target, index), spec->type, spec->costly};
    if (spec->id == InputId::kRandom) resolved.input.key = Mix(path_key_, draws_++);
    return resolved;
  }
  const bool of_target = lower.starts_with(kTarget);
  if (!of_target && !lower.starts_with(kSelf)) return Unknown(name);
  const int32_t attribute = compiler_.attributes.IndexOf(name.substr(name.find('.') + 1));
  if (attribute == kNone) return Unknown(name);
  WITS_RETURN_IF_ERROR(CheckScope(name, of_target ? Scope::kTarget : Scope::kAgent));
  if (!arguments.empty()) return Mistake(Quoted(name) + " takes nothing in brackets");
  return scoring::ResolvedInput{InputOf(InputId::kAttribute, of_target, attribute)};
}

std::optional<std::string_view> Vocabulary::Definition(std::string_view name) {
  const int32_t index = compiler_.expressions.IndexOf(std::string(name));
  if (index == kNone || IsBuiltIn(std::string(name))) return std::nullopt;
  definitions_.emplace_back(name);
  const std::string& text = compiler_.draft.definition.expressions(index).value();
  compiler_.draft.budget.Spend(std::ssize(text), place_, compiler_.draft.mistakes);
  return text;
}

int32_t Vocabulary::Intern(std::string_view name) { return compiler_.Intern(std::string(name)); }

absl::Status Vocabulary::Unknown(const std::string& name) const {
  std::vector<std::string> known = compiler_.expressions.names();
  for (const auto& [input, meaning] : BuiltInInputs()) known.push_back(input);
  for (const std::string& attribute : compiler_.attributes.names()) {
    known.push_back(absl::StrCat(Absl(kSelf), attribute));
    known.push_back(absl::StrCat(Absl(kTarget), attribute));
  }
  known.insert(known.end(), scoring::FunctionNames().begin(), scoring::FunctionNames().end());
  // The right word with the wrong owner, or none, is the likeliest slip.
  const auto last_word = [](const std::string& text) { return text.substr(text.rfind('.') + 1); };
  const auto same = std::ranges::find(known, last_word(name), last_word);
  std::string hint = same != known.end() && *same != name ? "; did you mean " + Quoted(*same) + "?"
                                                          : DidYouMean(name, known);
  if (hint.empty()) {
    hint = name.find('.') != std::string::npos
               ? "; a number of the game's own is declared under `attributes`"
               : "; a name, such as a class, goes in quotes";
  }
  return Mistake("unknown input " + Quoted(name) + hint);
}

absl::Status Vocabulary::CheckScope(const std::string& name, Scope needed) const {
  if (needed <= scope_) return absl::OkStatus();
  if (needed == Scope::kSpot) {
    return Mistake(Quoted(name) + " cannot be used here: only a tactic's `position` scores spots");
  }
  return Mistake(
      Quoted(name) +
      (scope_ == Scope::kWorld
           ? " cannot be used here: the director has no agent and no target"
           : " cannot be used here: this number is worked out before a target is chosen; "
             "only `when`, `weight`, `by` and considerations see the target"));
}

absl::StatusOr<int32_t> Vocabulary::IndexFor(const InputSpec& spec, const std::string& name,
                                             std::span<const scoring::Argument> arguments) {
  if (spec.parameter == Parameter::kNone || spec.parameter == Parameter::kEmpty) {
    if (arguments.empty()) return 0;
    return Mistake(Quoted(name) + " takes nothing in brackets");
  }
  if (spec.parameter == Parameter::kNumber) {
    if (arguments.size() == 1 && arguments[0].type != scoring::Type::kName) return 0;
    return Mistake(absl::StrCat(Quoted(name), " takes one number, as in ", name, "(5)"));
  }
  if (arguments.size() != 1 || !arguments[0].quoted) {
    return Mistake(
        absl::StrCat(Quoted(name), " takes one name in quotes, as in ", name, "(\"x\")"));
  }
  const std::string& quoted = *arguments[0].quoted;
  if (spec.parameter == Parameter::kSkill) return SkillIndex(quoted);
  // A game may send any status, so only a near miss of a known one is worth a word.
  if (spec.id != InputId::kTagged && std::ranges::count(compiler_.statuses, quoted) == 0) {
    if (const std::string hint = DidYouMean(quoted, compiler_.statuses); !hint.empty()) {
      compiler_.Warn(place_, "the status " + Quoted(quoted) + " is not under `statuses`" + hint);
    }
  }
  return compiler_.Intern(quoted);
}

absl::StatusOr<int32_t> Vocabulary::SkillIndex(const std::string& skill) const {
  const auto found = std::ranges::find(owner_.skills, skill);
  if (found != owner_.skills.end()) return static_cast<int32_t>(found - owner_.skills.begin());
  if (compiler_.skills.Find(skill) != nullptr) {
    return Mistake(Quoted(skill) + " is not one of the skills of " + Quoted(owner_.name));
  }
  return Mistake("unknown skill " + Quoted(skill) + DidYouMean(skill, compiler_.skills.names()));
}

}  // namespace wits::pack
