// The four choices of an archetype: target, tactic, weapon and skill.
#include <algorithm>
#include <utility>

#include "absl/strings/str_cat.h"
#include "base/text.h"
#include "pack/compile/compiler.h"
#include "pack/document/schema.h"

namespace wits::pack {
namespace {

scoring::Pick PickOf(const Keys& pick) {
  return {static_cast<int32_t>(pick.Whole("top")), static_cast<float>(pick.Number("within"))};
}

// The schema lists the shapes in the order of scoring::CurveShape.
std::optional<scoring::CurveShape> ShapeNamed(const std::string& name, const Keys& curve) {
  const auto& words = document::RuleOf(curve.FieldOf("curve")).words();
  const auto found = std::ranges::find(words, name);
  if (found == words.end()) return std::nullopt;
  return static_cast<scoring::CurveShape>(found - words.begin());
}

class ChoiceCompiler {
 public:
  ChoiceCompiler(const Owner& owner, Compiler& compiler, Archetype& archetype)
      : owner_(owner), compiler_(compiler), archetype_(archetype) {}

  // `named` has the keys that `own` does not.
  scoring::Curve CurveOf(const Keys& own, const Keys& named) {
    const auto number = [&](std::string_view key) { return Read(own.Or(named, key), key); };
    scoring::Curve curve{.slope = number("slope"),
                         .exponent = number("exponent"),
                         .x_shift = number("x_shift"),
                         .y_shift = number("y_shift")};
    const Keys& drawn = own.Or(named, "points");
    for (const Keys& point : drawn.Items("points")) {
      const auto x = static_cast<float>(point.Number("x"));
      if (point.Has("x") && !curve.points.empty() && x <= curve.points.back().first) {
        compiler_.Mistake(point.place(), "the x of a curve's points must rise");
      }
      curve.points.emplace_back(x, point.Number("y"));
    }
    using enum scoring::CurveShape;
    curve.shape =
        ShapeNamed(named.Text("curve"), named).value_or(curve.points.empty() ? kLinear : kPoints);
    if (curve.shape == kPoints && curve.points.size() < 2) {
      compiler_.Mistake(drawn.PlaceOf("points"), "a curve of points needs at least two `points`");
    } else if (curve.shape != kPoints && !curve.points.empty()) {
      compiler_.Mistake(drawn.PlaceOf("points"), "only the curve `points` has points");
    }
    return curve;
  }

  int32_t AddWeapon(const Keys& keys) {
    std::vector<Weapon>& weapons = archetype_.weapons;
    const auto known = std::ranges::find(weapons, keys.Name(), &Weapon::name);
    if (known != weapons.end()) return known - weapons.begin();
    Weapon weapon{OptionOf(keys), Tune(keys, "min_range"), Tune(keys, "range"),
                  Tune(keys, "swap_time")};
    CheckBand(weapon.min_range, weapon.range, keys);
    weapons.push_back(std::move(weapon));
    return std::ssize(weapons) - 1;
  }

  void AddSkill(const Keys& keys) {
    Skill skill{OptionOf(keys)};
    skill.min_range = Tune(keys, "min_range");
    skill.range = Tune(keys, "range");
    if (const Keys* weapon = compiler_.weapons.Find(keys.Text("weapon"))) {
      skill.weapon = AddWeapon(*weapon);
      const Weapon& held = archetype_.weapons[skill.weapon];
      if (!keys.Has("range")) skill.range = held.range;
      if (!keys.Has("range") && !keys.Has("min_range")) skill.min_range = held.min_range;
    }
    CheckBand(skill.min_range, skill.range, keys);
    skill.arc = Tune(keys, "arc");
    skill.cooldown = Tune(keys, "cooldown");
    const std::string group =
        keys.Has("shared_cooldown") ? keys.Text("shared_cooldown") : skill.name;
    skill.cooldown_owner = cooldown_owners_.emplace(group, archetype_.skills.size()).first->second;
    skill.cost = Tune(keys, "cost");
    skill.charges = keys.Whole("charges");
    skill.windup = Tune(keys, "windup");
    skill.channel = Tune(keys, "channel");
    skill.recovery = Tune(keys, "recovery");
    skill.spell = keys.Flag("spell");
    skill.while_moving = keys.Flag("while_moving");
    skill.cue = keys.Text("cue");
    skill.bark = keys.Text("bark");
    if (keys.Flag("lethal") && skill.windup.column == kNone && skill.windup.constant == 0) {
      compiler_.Mistake(keys.PlaceOf("lethal"),
                        "a lethal skill needs a `windup` above 0, so that players see it coming");
    }
    archetype_.skills.push_back(std::move(skill));
  }

  void AddTactic(const Keys& keys) {
    Tactic tactic{OptionOf(keys)};
    tactic.move = keys.Choice<Movement>("move");
    tactic.min_range = Tune(keys, "min_range");
    tactic.range = Tune(keys, "range");
    if (tactic.range.constant > 0) CheckBand(tactic.min_range, tactic.range, keys);
    tactic.flee_distance = Tune(keys, "flee_distance");
    tactic.pace = Tune(keys, "pace");
    tactic.allows = AllowedSkills(keys);
    tactic.min_time = Tune(keys, "min_time");
    tactic.cooldown = Tune(keys, "cooldown");
    tactic.once = keys.Flag("once");
    if (keys.Has("position") && !keys.Has("move")) tactic.move = Movement::kPosition;
    if (tactic.move == Movement::kPosition) tactic.position = QueryOf(keys.Child("position"));
    archetype_.tactics.push_back(std::move(tactic));
  }

  TargetRule TargetRuleOf(const Keys& keys) {
    TargetRule rule{.strict = keys.Flag("strict"), .pick = PickOf(keys.Child("pick"))};
    if (keys.Has("by") || keys.Has("when") || !keys.Items("consider").empty() ||
        rule.pick.draws()) {
      rule.scorer = ScorerOf(keys, "by");
    }
    return rule;
  }

 private:
  scoring::Expression Read(const Keys& keys, std::string_view key) {
    return CompileExpression(keys, key, scope_, owner_, compiler_);
  }

  PositionQuery QueryOf(const Keys& keys) {
    ChoiceCompiler of_spots = *this;
    of_spots.scope_ = Scope::kSpot;
    return {keys.Choice<PositionQuery::Points>("points"),
            keys.Choice<PositionQuery::Centre>("around"),
            Tune(keys, "radius"),
            Tune(keys, "spacing"),
            Tune(keys, "refresh"),
            of_spots.ScorerOf(keys, "weight")};
  }

  Tunable Tune(const Keys& keys, std::string_view key) {
    return CompileTunable(keys, key, owner_, compiler_);
  }

  scoring::Consideration ConsiderationOf(const Keys& keys) {
    const Keys* named = compiler_.curves.Find(keys.Text("curve"));
    scoring::Consideration consideration{Read(keys, "input"), Read(keys, "from"), Read(keys, "to"),
                                         CurveOf(keys, named ? named->At(keys.path()) : keys)};
    const std::optional<float> from = consideration.from.constant();
    if (from && from == consideration.to.constant()) {
      compiler_.Mistake(keys.PlaceOf(keys.Has("to") ? "to" : "from"),
                        "`from` and `to` are both " + document::NumberText(*from) +
                            "; for a threshold, use `when` or the curve `step`");
    }
    return consideration;
  }

  scoring::Scorer ScorerOf(const Keys& keys, std::string_view weight) {
    scoring::Scorer scorer{Read(keys, "when"), Read(keys, weight)};
    if (compiler_.stopped()) return scorer;
    for (const Keys& item : keys.Items("consider")) {
      scorer.considerations.push_back(ConsiderationOf(item));
    }
    return scorer;
  }

  Option OptionOf(const Keys& keys) {
    // Each archetype has a copy of its own, which the limit on a pack's size must count.
    compiler_.draft.budget.Spend(keys.message().SpaceUsedLong(), keys.place(),
                                 compiler_.draft.mistakes);
    return {keys.Name(), compiler_.Intern(keys.Name()), static_cast<int32_t>(keys.Whole("rank")),
            ScorerOf(keys, "weight")};
  }

  void CheckBand(Tunable min, Tunable max, const Keys& keys) {
    if (!keys.Has("min_range") || min.column != kNone || max.column != kNone) return;
    if (min.constant <= max.constant) return;
    compiler_.Mistake(
        keys.PlaceOf("min_range"),
        absl::StrCat("`min_range` (", min.constant, ") is above `range` (", max.constant, ")"));
  }

  std::vector<uint8_t> AllowedSkills(const Keys& tactic) {
    std::vector<uint8_t> allows(owner_.skills.size(), tactic.Has("skills") ? 0 : 1);
    const std::vector<std::string> names = tactic.Texts("skills");
    for (int i = 0; i < std::ssize(names); ++i) {
      if (const auto skill = std::ranges::find(owner_.skills, names[i]);
          skill != owner_.skills.end()) {
        allows[skill - owner_.skills.begin()] = 1;
      } else if (compiler_.skills.Find(names[i]) != nullptr) {
        compiler_.Mistake(tactic.PlaceOf("skills", i),
                          Quoted(names[i]) + " is not one of the skills of " + Quoted(owner_.name));
      }
    }
    return allows;
  }

  const Owner& owner_;
  Compiler& compiler_;
  Archetype& archetype_;
  Scope scope_ = Scope::kTarget;
  absl::flat_hash_map<std::string, int32_t> cooldown_owners_;
};

void CompileOpening(const Keys& keys, Compiler& compiler, Archetype& archetype) {
  if (!keys.Has("opening")) return;
  const std::string opening = keys.Text("opening");
  std::vector<std::string> names;
  for (const Tactic& tactic : archetype.tactics) {
    if (tactic.name == opening) archetype.opening = std::ssize(names);
    names.push_back(tactic.name);
  }
  if (archetype.opening != kNone) return;
  compiler.Mistake(keys.PlaceOf("opening"),
                   "unknown tactic " + Quoted(opening) + DidYouMean(opening, names));
}

}  // namespace

void CheckUnusedChoices(Compiler& compiler) {
  Archetype scratch;
  const Owner anyone{.skills = compiler.skills.names(), .columns = &scratch.columns};
  ChoiceCompiler choices(anyone, compiler, scratch);
  for (const Keys& curve : compiler.curves.items()) {
    if (ShapeNamed(curve.Name(), curve)) {
      compiler.Mistake(curve.place(), Quoted(curve.Name()) + " is built in; choose another name");
    }
    choices.CurveOf(curve, curve);
  }
  for (const Keys& weapon : compiler.weapons.items()) choices.AddWeapon(weapon);
  for (const Keys& skill : compiler.skills.items()) choices.AddSkill(skill);
  for (const Keys& kind : compiler.kinds.items())
    CompileTunable(kind, "priority", anyone, compiler);
  CompileTunable(compiler.top, "timing_timeout", anyone, compiler);
}

void CompileChoices(const Keys& keys, const Owner& owner, Compiler& compiler,
                    Archetype& archetype) {
  ChoiceCompiler choices(owner, compiler, archetype);
  archetype.target = choices.TargetRuleOf(keys.Child("target"));
  for (const std::string& skill : owner.skills) choices.AddSkill(*compiler.skills.Find(skill));
  for (const Keys& tactic : keys.Items("tactics")) choices.AddTactic(tactic);
  if (archetype.tactics.empty()) {
    Tactic& fight = archetype.tactics.emplace_back(Tactic{{"fight", compiler.Intern("fight")}});
    fight.allows.assign(archetype.skills.size(), 1);
  }
  CompileOpening(keys, compiler, archetype);
  const Keys picks = keys.Child("pick");
  const auto pick = [&](std::string_view key) {
    return PickOf(picks.Has(key) ? picks.Child(key) : picks);
  };
  archetype.tactic_pick = pick("tactic");
  archetype.weapon_pick = pick("weapon");
  archetype.skill_pick = pick("skill");
}

}  // namespace wits::pack
