// The director's stages, and what a spawned archetype must have.
#include <algorithm>
#include <utility>

#include "absl/strings/str_cat.h"
#include "base/text.h"
#include "pack/compile/compiler.h"
#include "pack/document/schema.h"

namespace wits::pack {
namespace {

scoring::Expression Read(const Keys& keys, std::string_view key, Compiler& compiler) {
  return CompileExpression(keys, key, Scope::kWorld, {}, compiler);
}

// One that only runs away, or is passive and stays put, has no use for a skill.
bool Fights(const Archetype& archetype) {
  if (archetype.aggression == Aggression::kNever || archetype.aggression == Aggression::kFlee) {
    return false;
  }
  return std::ranges::any_of(archetype.tactics, [&](const Tactic& tactic) {
    if (tactic.flees || tactic.scorer.weight.constant() == 0) return false;
    return tactic.move != Movement::kHold || archetype.aggression == Aggression::kActive;
  });
}

void CheckSpawned(int32_t index, Compiler& compiler) {
  const Archetype& archetype = compiler.pack.archetypes[index];
  const Keys& keys = compiler.archetypes.items()[index];
  const std::string spawned = "the director spawns " + Quoted(archetype.name);
  if (keys.Texts("skills").empty() && Fights(archetype)) {
    compiler.Mistake(keys.place(), spawned +
                                       ", which fights but has no skill; give it `skills`, or keep "
                                       "it out of its tier's draw with `spawn_weight: 0`");
  }
  const bool no_ap = archetype.stats.ap == 0;
  const bool no_def = archetype.stats.def == 0;
  if (no_ap || no_def) {
    compiler.Warn(keys.place(), absl::StrCat(spawned, ", which has no ", no_ap ? "AP" : "",
                                             no_ap && no_def ? " or " : "", no_def ? "DEF" : "",
                                             " in its `stats`"));
  }
}

std::vector<int32_t> ArchetypesOf(const Keys& group, Compiler& compiler) {
  if (group.Has("archetype")) {
    const int32_t index = compiler.archetypes.IndexOf(group.Text("archetype"));
    return index == kNone ? std::vector<int32_t>() : std::vector{index};
  }
  if (!group.Has("tier"))
    compiler.Mistake(group.place(), "monsters need a `tier` or an `archetype`");
  if (compiler.tiers.Find(group.Text("tier")) == nullptr) return {};
  const Symbol tier = compiler.Intern(group.Text("tier"));
  std::vector<int32_t> drawn;
  for (int32_t i = 0; i < std::ssize(compiler.pack.archetypes); ++i) {
    const Archetype& archetype = compiler.pack.archetypes[i];
    if (archetype.tier == tier && archetype.spawn_weight > 0) drawn.push_back(i);
  }
  if (drawn.empty()) {
    compiler.Mistake(group.PlaceOf("tier"), "no archetype has the tier " +
                                                Quoted(group.Text("tier")) +
                                                " and a `spawn_weight` above 0");
  }
  return drawn;
}

MonsterGroup GroupOf(const Keys& keys, Compiler& compiler) {
  MonsterGroup group{ArchetypesOf(keys, compiler), Read(keys, "count", compiler)};
  if (keys.Has("min")) group.min = Read(keys, "min", compiler);
  if (keys.Has("max")) group.max = Read(keys, "max", compiler);
  const std::optional<float> min = group.min ? group.min->constant() : std::nullopt;
  const std::optional<float> max = group.max ? group.max->constant() : std::nullopt;
  if (min && max && *min > *max) {
    compiler.Mistake(keys.PlaceOf("min"),
                     absl::StrCat("`min` (", *min, ") is above `max` (", *max, ")"));
  }
  return group;
}

StageType TypeOf(const Keys& stage) {
  if (stage.Has("type")) return stage.Choice<StageType>("type");
  const std::vector<std::string> types = document::WordsOf(*v1::StageDef::Type_descriptor());
  const auto found = std::ranges::find(types, document::Folded(stage.Name()));
  return found == types.end() ? StageType::kNormal : static_cast<StageType>(found - types.begin());
}

void CompileStages(const Keys& director, Compiler& compiler) {
  const scoring::Expression strength = Read(director, "strength", compiler);
  std::vector<bool> spawned(compiler.pack.archetypes.size());
  std::optional<std::string> always;
  for (const Keys& keys : director.Items("stages")) {
    Stage stage{keys.Name(), TypeOf(keys), Read(keys, "when", compiler),
                keys.Has("strength") ? Read(keys, "strength", compiler) : strength};
    for (const Keys& item : keys.Items("monsters")) {
      const MonsterGroup& group = stage.monsters.emplace_back(GroupOf(item, compiler));
      for (const int32_t index : group.archetypes) spawned[index] = true;
      const size_t bytes = group.archetypes.size() * sizeof(int32_t);
      if (!compiler.draft.budget.Spend(bytes, item.place(), compiler.draft.mistakes)) return;
    }
    if (always) {
      compiler.Warn(keys.place(), "the stage " + Quoted(stage.name) + " never applies, since " +
                                      Quoted(*always) + " comes first and always does");
    } else if (stage.when.constant().value_or(0) != 0) {
      always = stage.name;
    }
    compiler.pack.director.stages.push_back(std::move(stage));
  }
  for (int32_t i = 0; i < std::ssize(spawned); ++i) {
    if (spawned[i]) CheckSpawned(i, compiler);
  }
}

}  // namespace

void CompileDirector(Compiler& compiler) {
  const Keys keys = compiler.top.Child("director");
  Director& director = compiler.pack.director;
  for (const Keys& point : keys.Items("points"))
    director.points.push_back(CompilePoint(point, compiler));
  director.interval = Read(keys, "interval", compiler);
  director.pause = Read(keys, "pause", compiler);
  director.burst = Read(keys, "burst", compiler);
  director.confirm_timeout = keys.Number("confirm_timeout");
  director.retries = keys.Whole("retries");
  CompileStages(keys, compiler);
}

}  // namespace wits::pack
