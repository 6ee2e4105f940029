// An archetype's traits, mood and mutations.
#include <algorithm>
#include <cmath>
#include <utility>

#include "absl/strings/str_cat.h"
#include "base/text.h"
#include "pack/compile/builder.h"
#include "pack/compile/scripts.h"
#include "scoring/fuzzy/engine.h"

namespace wits::pack {
namespace {

constexpr size_t kMostMutations = 32;

Trait TraitOf(const Keys& keys, Compiler& compiler) {
  const auto number = [&](std::string_view key) { return static_cast<float>(keys.Number(key)); };
  Trait trait{keys.Name(), number("mean"), number("spread"), number("min"), number("max")};
  if (trait.min > trait.max) {
    compiler.Mistake(keys.PlaceOf(keys.Has("min") ? "min" : "max"),
                     absl::StrCat("`min` (", trait.min, ") is above `max` (", trait.max, ")"));
  } else if (trait.mean < trait.min || trait.mean > trait.max) {
    compiler.Mistake(keys.PlaceOf("mean"),
                     absl::StrCat("`mean` (", trait.mean, ") is not between `min` (", trait.min,
                                  ") and `max` (", trait.max, ")"));
  }
  return trait;
}

float UsualValue(const scoring::fuzzy::Output& output) {
  for (const double value : {output.default_value, output.low}) {
    if (std::isfinite(static_cast<float>(value))) return static_cast<float>(value);
  }
  return 0;
}

void DeclareMood(const Keys& keys, Builder& builder) {
  Mood mood{FindEngine(keys, builder.compiler)};
  builder.owner.has_broken_mood = mood.engine == nullptr;
  if (mood.engine == nullptr) return;
  for (const scoring::fuzzy::Output& output : mood.engine->description().outputs) {
    mood.outputs.push_back({output.name.text, UsualValue(output)});
  }
  builder.owner.moods = NamesOf(mood.outputs);
  for (const Keys& item : keys.Items("defaults")) {
    const int32_t output = IndexAmong(builder.owner.moods, item.Name());
    if (output != kNone) {
      mood.outputs[output].fallback = item.Number("value");
    } else {
      builder.compiler.Mistake(item.place(), Unknown("output", item.Name(), builder.owner.moods));
    }
  }
  builder.archetype.mood = std::move(mood);
}

void CompileMoodInputs(const Keys& keys, Builder& builder) {
  std::optional<Mood>& mood = builder.archetype.mood;
  std::vector<std::string> names;
  if (mood) {
    for (const auto& input : mood->engine->description().inputs) names.push_back(input.name.text);
    mood->inputs.resize(names.size());
  }
  std::vector<bool> given(names.size());
  std::vector<Keys> strangers;
  for (const Keys& item : keys.Items("inputs")) {
    scoring::Expression value = builder.Read(item, "value", Scope::kAgent);
    if (!mood) continue;
    const int32_t input = IndexAmong(names, item.Name());
    if (input == kNone) {
      strangers.push_back(item);
      continue;
    }
    mood->inputs[input] = std::move(value);
    given[input] = true;
  }
  std::string missing;
  for (size_t i = 0; i < names.size(); ++i) {
    if (!given[i]) absl::StrAppend(&missing, missing.empty() ? "" : ", ", Quoted(names[i]));
  }
  // An heir with an engine of its own cannot take away the inputs that were for its parent's.
  bool misspelt = false;
  for (const Keys& item : strangers) {
    const std::string complaint = Unknown("engine input", item.Name(), names);
    if (!DidYouMean(item.Name(), names).empty()) {
      builder.compiler.Mistake(item.place(), complaint);
      misspelt = true;
    } else if (item.place().source == keys.PlaceOf("engine").source) {
      builder.compiler.Warn(item.place(), complaint);
    }
  }
  if (missing.empty() || misspelt) return;
  builder.compiler.Mistake(keys.PlaceOf("engine"),
                           absl::StrCat("the engine ", Quoted(keys.Text("engine")),
                                        " needs an expression under `inputs` for ", missing));
}

std::vector<Keys> MutationsOf(const Keys& keys, Compiler& compiler) {
  std::vector<Keys> mutations = keys.Items("mutations");
  if (mutations.size() > kMostMutations) {
    compiler.Mistake(mutations[kMostMutations].place(),
                     absl::StrCat("an archetype has at most ", kMostMutations, " mutations"));
    mutations.erase(mutations.begin() + kMostMutations, mutations.end());
  }
  return mutations;
}

// Sets `bit` in each tactic and skill that `key` lists.
void Gate(const Keys& mutation, std::string_view key, uint32_t bit, uint32_t Option::* mask,
          Builder& builder) {
  const Owner& owner = builder.owner;
  const std::vector<std::string> names = mutation.Texts(key);
  for (int i = 0; i < std::ssize(names); ++i) {
    const int32_t tactic = IndexAmong(owner.tactics, names[i]);
    const int32_t skill = IndexAmong(owner.skills, names[i]);
    if (tactic != kNone) builder.archetype.tactics[tactic].*mask |= bit;
    if (skill != kNone) builder.archetype.skills[skill].*mask |= bit;
    if (tactic != kNone || skill != kNone) continue;
    std::vector<std::string> known = owner.tactics;
    known.insert(known.end(), owner.skills.begin(), owner.skills.end());
    builder.compiler.Mistake(
        mutation.PlaceOf(key, i),
        builder.compiler.skills.Find(names[i]) != nullptr
            ? Quoted(names[i]) + " is not one of the skills of " + Quoted(owner.name)
            : owner.Lacks("tactic or skill", names[i], known));
  }
}

}  // namespace

void DeclareTemper(const Keys& keys, Builder& builder) {
  for (const Keys& trait : keys.Items("traits")) {
    CheckWord(trait, "trait." + trait.Name(), builder.compiler);
    builder.archetype.traits.push_back(TraitOf(trait, builder.compiler));
  }
  builder.owner.traits = NamesOf(builder.archetype.traits);
  if (keys.Has("mood")) DeclareMood(keys.Child("mood"), builder);
  const std::vector<Keys> mutations = MutationsOf(keys, builder.compiler);
  for (const Keys& mutation : mutations) builder.owner.mutations.push_back(mutation.Name());
  for (const bool scales : {false, true}) {
    for (int32_t i = 0; i < std::ssize(mutations); ++i) {
      for (const Keys& change : mutations[i].Items(scales ? "scale" : "set")) {
        builder.changes.list.push_back({change, change.Name(), i, scales});
      }
    }
  }
}

void CompileTemper(const Keys& keys, Builder& builder) {
  CompileMoodInputs(keys.Child("mood"), builder);
  for (const Keys& item : MutationsOf(keys, builder.compiler)) {
    builder.archetype.mutations.push_back(
        {item.Name(), builder.Read(item, "rate", Scope::kAgent),
         builder.Read(item, "when", Scope::kAgent), builder.Tune(item, "duration"),
         builder.Tune(item, "cooldown"), static_cast<int32_t>(item.Whole("cap")),
         static_cast<float>(item.Number("cap_radius")), item.Flag("idle"),
         CompileList(item, "do", builder), CompileList(item, "end", builder)});
  }
}

void GateOptions(const Keys& keys, Builder& builder) {
  uint32_t bit = 1;
  for (const Keys& mutation : MutationsOf(keys, builder.compiler)) {
    Gate(mutation, "adds", bit, &Option::added_by, builder);
    Gate(mutation, "bars", bit, &Option::barred_by, builder);
    bit <<= 1;
  }
}

}  // namespace wits::pack
