// What runs an archetype's scripts: triggers, its life, tasks and phases.
#include <algorithm>
#include <initializer_list>
#include <utility>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "base/hash.h"
#include "base/text.h"
#include "pack/compile/builder.h"
#include "pack/compile/scripts.h"
#include "pack/document/schema.h"

namespace wits::pack {
namespace {

constexpr uint32_t Events(std::initializer_list<TriggerEvent> events) {
  uint32_t bits = 0;
  for (const TriggerEvent event : events) bits |= BitOf(event);
  return bits;
}

struct EventKey {
  const char* key;
  uint32_t events;  // Those that it belongs to.
};

std::vector<EventKey> EventKeys() {
  using enum TriggerEvent;
  return {{"name",
           Events({kSighted, kHeard, kAttacked, kCritTaken, kTimer, kTargetCasting, kStatusGained,
                   kStatusLost, kWaypoint, kObjectSeen, kSignal, kTaskStarted, kTaskEnded})},
          {"below", Events({kHpBelow})},
          {"step", Events({kHpStep})},
          {"first", Events({kCombatTimer, kIdleTimer})},
          {"every", Events({kCombatTimer, kIdleTimer, kTimer})},
          {"within", Events({kSighted, kRange, kAllyHurt, kAllyDied, kObjectSeen})},
          {"beyond", Events({kRange})},
          {"of", Events({kSighted})}};
}

void CheckKeysOfEvent(const Keys& keys, TriggerEvent event, Compiler& compiler) {
  const std::vector<std::string> words = document::WordsOf(*v1::TriggerDef::Event_descriptor());
  const std::string& own = words[static_cast<size_t>(event)];
  for (const auto& [key, events] : EventKeys()) {
    if (!keys.Has(key) || (events & BitOf(event)) != 0) continue;
    std::vector<std::string> homes;
    for (size_t i = 0; i < words.size(); ++i) {
      if (((events >> i) & 1) != 0) homes.push_back(words[i]);
    }
    compiler.Mistake(keys.PlaceOf(key),
                     absl::StrCat("`", key, "` does not belong to the event `", own,
                                  "`; it is for ", absl::StrJoin(homes, ", ")));
  }
  const bool is_timer = event == TriggerEvent::kCombatTimer || event == TriggerEvent::kIdleTimer;
  if (is_timer && keys.Count("first") + keys.Count("every") == 0 && !keys.HasUnreadKey()) {
    compiler.Mistake(keys.PlaceOf("event"), absl::StrCat("`", own, "` needs `first` or `every`"));
  }
}

Symbol TriggerName(const Keys& keys, TriggerEvent event, Builder& builder) {
  if (!keys.Has("name")) return 0;
  std::string name = keys.Text("name");
  if (event == TriggerEvent::kTaskStarted || event == TriggerEvent::kTaskEnded) {
    const int32_t task = builder.Find(keys, "name", "task", builder.owner.tasks);
    if (task != kNone) name = builder.owner.tasks[task];
  } else if (event == TriggerEvent::kStatusGained || event == TriggerEvent::kStatusLost) {
    builder.compiler.CheckStatus(name, keys.PlaceOf("name"));
  } else if (event == TriggerEvent::kHeard) {
    builder.compiler.CheckNearMiss("sound", name, builder.compiler.sounds.names(), "sounds",
                                   keys.PlaceOf("name"));
  }
  return builder.compiler.Intern(name);
}

void CompileBounds(const Keys& keys, Builder& builder, Trigger& trigger) {
  trigger.below = builder.Tune(keys, "below");
  trigger.step = keys.Number("step");
  if (keys.Count("first") > 0) trigger.first = builder.ReadSpan(keys, "first", Scope::kAgent);
  if (keys.Count("every") > 0) trigger.every = builder.ReadSpan(keys, "every", Scope::kAgent);
  if (keys.Has("within")) trigger.within = builder.Tune(keys, "within");
  trigger.beyond = builder.Tune(keys, "beyond");
  trigger.of = keys.Choice<Trigger::Side>("of");
  if (trigger.within && trigger.within->column == kNone && trigger.beyond.column == kNone &&
      trigger.beyond.constant > trigger.within->constant) {
    builder.compiler.Mistake(keys.PlaceOf("beyond"),
                             absl::StrCat("`beyond` (", trigger.beyond.constant,
                                          ") is above `within` (", trigger.within->constant, ")"));
  }
}

Trigger TriggerOf(const Keys& keys, Builder& builder) {
  Trigger trigger{keys.Choice<TriggerEvent>("event")};
  if (keys.Has("event")) CheckKeysOfEvent(keys, trigger.event, builder.compiler);
  trigger.name = TriggerName(keys, trigger.event, builder);
  trigger.when = builder.Read(keys, "when", Scope::kScript);
  trigger.chance = builder.Read(keys, "chance", Scope::kScript);
  trigger.count = keys.Whole("count");
  trigger.once = keys.Flag("once");
  trigger.cooldown = builder.Read(keys, "cooldown", Scope::kScript);
  for (int i = 0; i < keys.Count("phase"); ++i) {
    trigger.phases.push_back(builder.Find(keys, "phase", "phase", builder.owner.phases, i));
  }
  CompileBounds(keys, builder, trigger);
  ScriptBuilder script(keys.PathOf("do"), builder);
  script.Open(action::Composite{}, keys.PathOf("do"));
  script.AddActions(keys, "do");
  script.Close();
  // Its place in the list is no part of its name, so a trigger can be added before it.
  trigger.script = std::move(script).Finish(absl::StrCat(HashOfDefinition(keys, builder.compiler)));
  trigger.fingerprint = builder.archetype.scripts[trigger.script].fingerprint;
  return trigger;
}

Task TaskOf(const Keys& keys, const Keys& archetype, Builder& builder) {
  ScriptBuilder script(keys.path(), builder);
  script.Open(action::Composite{action::Order::kSequence}, keys.path());
  script.AddActions(keys, "do");
  script.Close();
  return {keys.Name(),
          builder.compiler.Intern(keys.Name()),
          std::move(script).Finish(keys.path()),
          keys.Or(archetype, "resumes").Flag("resumes"),
          keys.Or(archetype, "aggression").Choice<Aggression>("aggression"),
          keys.Or(archetype, "unattackable").Flag("unattackable"),
          CompileList(keys, "success", builder),
          CompileList(keys, "failure", builder)};
}

}  // namespace

void CompileBrains(const Keys& keys, Builder& builder) {
  Archetype& archetype = builder.archetype;
  for (const Keys& item : keys.Items("triggers")) {
    if (!builder.compiler.Spend(sizeof(Trigger) + sizeof(Node), item.place())) break;
    archetype.triggers.push_back(TriggerOf(item, builder));
    archetype.listens |= BitOf(archetype.triggers.back().event);
  }
  archetype.life = CompileList(keys, "life", builder);
  if (archetype.life != kNone) archetype.scripts[archetype.life].nodes[0].repeat = 0;
  archetype.resumes = keys.Flag("resumes");
  archetype.resume_after = builder.Tune(keys, "resume_after");
  for (const Keys& task : keys.Items("tasks")) {
    archetype.tasks.push_back(TaskOf(task, keys, builder));
  }
  for (const Keys& phase : keys.Items("phases")) {
    archetype.phases.push_back({.name = phase.Name(),
                                .symbol = builder.compiler.Intern(phase.Name()),
                                .enter = CompileList(phase, "enter", builder)});
  }
}

void CheckTimers(const Keys& keys, Builder& builder) {
  const std::vector<Trigger>& triggers = builder.archetype.triggers;
  const std::vector<Keys> written = keys.Items("triggers");
  for (size_t i = 0; i < triggers.size(); ++i) {
    const bool is_started = triggers[i].name == 0
                                ? !builder.started_timers.empty()
                                : builder.started_timers.contains(triggers[i].name);
    if (triggers[i].event != TriggerEvent::kTimer || is_started) continue;
    builder.compiler.Warn(
        written[i].PlaceOf("event"),
        "no `timer` action of " + Quoted(builder.owner.name) +
            " starts this timer; `combat_timer` and `idle_timer` start by themselves");
  }
}

void CompilePhases(const Keys& keys, Builder& builder) {
  const std::vector<Keys> phases = keys.Items("phases");
  const size_t written = std::max(keys.Count("tactics"), 1);
  for (size_t i = 0; i < phases.size(); ++i) {
    FightPhase& phase = builder.archetype.phases[i];
    phase.allows_skill = builder.ListedSkills(phases[i]);
    phase.allows_tactic = builder.ListedTactics(phases[i]);
    std::fill(phase.allows_tactic.begin() + written, phase.allows_tactic.end(), 1);
  }
}

}  // namespace wits::pack
