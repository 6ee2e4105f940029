// An archetype, but for its choices.
#include <algorithm>
#include <utility>

#include "absl/strings/str_cat.h"
#include "base/text.h"
#include "pack/compile/compiler.h"

namespace wits::pack {
namespace {

// Those of its skills that exist, each once.
std::vector<std::string> SkillsOf(const Keys& keys, Compiler& compiler) {
  std::vector<std::string> skills;
  absl::flat_hash_set<std::string> seen;
  const std::vector<std::string> written = keys.Texts("skills");
  for (int i = 0; i < std::ssize(written); ++i) {
    if (!seen.insert(written[i]).second) {
      compiler.Mistake(keys.PlaceOf("skills", i), Quoted(written[i]) + " is listed twice");
    } else if (compiler.skills.Find(written[i]) != nullptr) {
      skills.push_back(written[i]);
    }
  }
  return skills;
}

class ArchetypeCompiler {
 public:
  ArchetypeCompiler(const Keys& keys, Compiler& compiler, Archetype& archetype)
      : keys_(keys.At("")),
        compiler_(compiler),
        archetype_(archetype),
        skills_(SkillsOf(keys, compiler)),
        owner_{keys.Name(), skills_, &archetype.columns} {}

  void Compile() {
    CompileIdentity();
    CompileSpawning();
    CompileBody();
    CompileThreat(keys_.Child("threat"), archetype_.threat);
    CompileLeash(keys_.Child("leash"), archetype_.leash);
    CompileTravel(keys_, compiler_, archetype_);
    CompileTiming();
    archetype_.momentum = Tune(keys_, "momentum");
    archetype_.weapon_margin = Tune(keys_, "weapon_margin");
    archetype_.weapon_patience = Tune(keys_, "weapon_patience");
    CompileChoices(keys_, owner_, compiler_, archetype_);
  }

 private:
  Tunable Tune(const Keys& keys, std::string_view key, int index = document::kWhole) {
    return CompileTunable(keys, key, owner_, compiler_, index);
  }

  // A key that overrides `usual`, which is another key's value.
  Tunable Override(Tunable usual, const Keys& keys, std::string_view key) {
    return CompileTunable(keys, key, owner_, compiler_, document::kWhole, usual.constant);
  }

  Symbol SymbolOf(std::string_view key) { return compiler_.Intern(keys_.Text(key)); }

  void CompileIdentity() {
    archetype_.name = keys_.Name();
    archetype_.symbol = SymbolOf("name");
    archetype_.id = keys_.Whole("id");
    archetype_.tier = SymbolOf("tier");
    archetype_.race = SymbolOf("race");
    archetype_.class_name = SymbolOf("class");
    for (const std::string& tag : keys_.Texts("tags"))
      archetype_.tags.push_back(compiler_.Intern(tag));
    archetype_.kind = compiler_.kinds.IndexOf(keys_.Text("kind"));
    archetype_.faction = keys_.Text("faction");
    compiler_.Intern(archetype_.faction);
    for (const Attribute& attribute : compiler_.pack.attributes) {
      archetype_.attributes.push_back(attribute.fallback);
    }
    for (const Keys& own : keys_.Items("attributes")) {
      const int32_t index = compiler_.attributes.IndexOf(own.Name());
      if (index != kNone) archetype_.attributes[index] = own.Number("value");
    }
  }

  void CompileSpawning() {
    const Keys stats = keys_.Child("stats");
    archetype_.stats = {stats.Number("hp"), stats.Number("ap"), stats.Number("def"),
                        stats.Number("mp")};
    archetype_.spawn_weight = keys_.Number("spawn_weight");
    const Keys* tier = compiler_.tiers.Find(keys_.Text("tier"));
    if (tier == nullptr) return;
    const auto with = [&](std::string_view key) { return keys_.Or(*tier, key); };
    archetype_.boss = with("boss").Flag("boss");
    Appearance& appearance = archetype_.appearance;
    appearance.asset = with("asset").Text("asset");
    appearance.scale = with("scale").Number("scale");
    appearance.mirror = with("mirror").Flag("mirror");
    appearance.collision_group = with("collision_group").Text("collision_group");
    if (appearance.collision_group.empty()) appearance.collision_group = archetype_.faction;
    appearance.delay_collider = with("delay_collider").Flag("delay_collider");
  }

  void CompileBody() {
    archetype_.radius = keys_.Number("radius");
    archetype_.height = keys_.Number("height");
    archetype_.speed = Tune(keys_, "speed");
    const Keys goal = keys_.Child("goal");
    archetype_.goal_kind = compiler_.kinds.IndexOf(goal.Text("kind"));
    if (goal.Has("point")) archetype_.goal_point = CompilePoint(goal.Child("point"), compiler_);
    archetype_.aggression = keys_.Choice<Aggression>("aggression");
    const Keys senses = keys_.Child("senses");
    archetype_.senses = {Tune(senses, "radius"), Tune(senses, "memory")};
  }

  void CompileThreat(const Keys& keys, ThreatRules& threat) {
    const Keys weights = keys.Child("weights");
    threat.weights = {Tune(weights, "damage"), Tune(weights, "heal"), Tune(weights, "ability")};
    threat.decay = Tune(keys, "decay");
    threat.heal_factor = Tune(keys, "heal_factor");
    threat.heal_split = keys.Flag("heal_split");
    threat.goal = Tune(keys, "goal");
    threat.distance_k = Tune(keys, "distance_k");
    threat.distance_floor = Tune(keys, "distance_floor");
    threat.priorities = Priorities(keys);
    threat.melee_range = Tune(keys, "melee_range");
    threat.switch_melee = Tune(keys, "switch_melee");
    threat.switch_ranged = Tune(keys, "switch_ranged");
    threat.switch_out_of_reach = Tune(keys, "switch_out_of_reach");
    threat.taunt_duration = Tune(keys, "taunt_duration");
    threat.taunt_bonus = Tune(keys, "taunt_bonus");
    threat.taunt_fade = Tune(keys, "taunt_fade");
    threat.taunt_keeps = keys.Flag("taunt_keeps");
    threat.taunt_immunity = keys.Choice<TauntImmunity>("taunt_immunity");
    threat.taunt_top = keys.Whole("taunt_top");
  }

  std::vector<Tunable> Priorities(const Keys& threat) {
    std::vector<Tunable> priorities;
    for (const Keys& kind : compiler_.kinds.items()) priorities.push_back(Tune(kind, "priority"));
    for (const Keys& own : threat.Items("priorities")) {
      const int32_t kind = compiler_.kinds.IndexOf(own.Name());
      if (kind != kNone) priorities[kind] = Override(priorities[kind], own, "value");
    }
    return priorities;
  }

  void CompileLeash(const Keys& keys, LeashRules& leash) {
    leash.from = keys.Choice<LeashRules::Anchor>("from");
    leash.radius = {leash.from == LeashRules::Anchor::kCombatStart ? 50.0F : 30.0F};
    if (archetype_.boss && !keys.Has("from")) leash.radius = {0};
    if (keys.Has("radius")) leash.radius = Override(leash.radius, keys, "radius");
    leash.when_alone = keys.Flag("when_alone");
    leash.when_unreachable = keys.Flag("when_unreachable");
  }

  void CompileTiming() {
    archetype_.think = Tune(keys_, "think");
    archetype_.timing = keys_.Or(compiler_.top, "timing").Choice<Timing>("timing");
    archetype_.timing_timeout = Tune(compiler_.top, "timing_timeout");
    if (keys_.Has("timing_timeout")) {
      archetype_.timing_timeout = Override(archetype_.timing_timeout, keys_, "timing_timeout");
    }
    const size_t values = keys_.Texts("reaction").size();
    const Tunable min = Tune(keys_, "reaction", values > 0 ? 0 : document::kWhole);
    const Tunable max = values > 1 ? Tune(keys_, "reaction", 1) : min;
    if (values > 2) {
      compiler_.Mistake(keys_.PlaceOf("reaction"),
                        "`reaction` is one value or [min, max]; write a decimal comma as a point");
    } else if (min.column == kNone && max.column == kNone && min.constant > max.constant) {
      compiler_.Mistake(keys_.PlaceOf("reaction"),
                        "`reaction` is [min, max], with the lesser first");
    }
    archetype_.reaction_min = min;
    archetype_.reaction_max = max;
  }

  const Keys keys_;
  Compiler& compiler_;
  Archetype& archetype_;
  const std::vector<std::string> skills_;
  const Owner owner_;
};

// Whether the tables that each archetype has of the whole pack still fit its limit.
bool HasRoomFor(const Keys& keys, Compiler& compiler) {
  const size_t bytes = compiler.pack.kinds.size() * sizeof(Tunable) +
                       compiler.pack.attributes.size() * sizeof(float) +
                       keys.Items("tactics").size() * keys.Texts("skills").size();
  return compiler.draft.budget.Spend(bytes, keys.place(), compiler.draft.mistakes);
}

}  // namespace

void CompileArchetypes(Compiler& compiler) {
  Pack& pack = compiler.pack;
  pack.archetypes.resize(compiler.archetypes.items().size());
  absl::flat_hash_map<int64_t, std::string> by_id;
  for (size_t i = 0; i < pack.archetypes.size(); ++i) {
    const Keys& keys = compiler.archetypes.items()[i];
    if (compiler.stopped() || !HasRoomFor(keys, compiler)) break;
    Archetype& archetype = pack.archetypes[i];
    ArchetypeCompiler(keys, compiler, archetype).Compile();
    const auto [first, is_new] = by_id.emplace(archetype.id, archetype.name);
    if (archetype.id != 0 && !is_new) {
      compiler.Warn(keys.PlaceOf("id"),
                    absl::StrCat(Quoted(first->second), " has the id ", archetype.id, " too"));
    }
  }
  pack.fallback = compiler.archetypes.IndexOf(compiler.top.Text("fallback"));
}

}  // namespace wits::pack
