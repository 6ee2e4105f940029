#include "world/events.h"

#include <optional>
#include <variant>

#include "absl/strings/str_cat.h"
#include "base/text.h"
#include "world/behaviour/acting.h"
#include "world/director/director.h"
#include "world/entities/lifecycle.h"
#include "world/movement/moving.h"
#include "world/senses/sleep.h"

namespace wits::world {
namespace {

struct Apply {
  // The subject, if it is an agent, which then thinks in this frame.
  std::optional<Agent> TouchedAgent() const {
    if (subject == kNoRow || !state.entities.is_agent(subject)) return std::nullopt;
    Touch(state, subject);
    return Agent(state, subject, output.agents);
  }
  Row Source() const { return state.entities.Find(event.source); }

  void operator()(const event::Harm& harm) const {
    if (const auto agent = TouchedAgent()) gains.Harm(*agent, Source(), harm);
  }
  void operator()(const event::Heal& heal) const {
    gains.Heal(state, output.agents, Source(), subject, heal.effective);
  }
  void operator()(const event::Taunt& taunt) const {
    if (const auto agent = TouchedAgent()) gains.Taunt(*agent, Source(), taunt);
  }
  void operator()(const event::Death&) const { SetHp(state, subject, 0); }
  void operator()(const event::Interrupt&) const {
    if (const auto agent = TouchedAgent()) Interrupt(*agent, CancelReason::kInterrupted);
  }

  void operator()(const event::Result& result) const {
    if (event.subject == 0) ApplySpawnResult(state, result);
    if (const auto agent = TouchedAgent()) {
      ApplySkillResult(*agent, result);
      ApplySwapResult(*agent, result);
      ApplyMoveResult(*agent, result);
    }
  }

  void operator()(const event::SetCooldown& cooldown) const {
    if (const auto agent = TouchedAgent(); agent && SetCooldown(*agent, cooldown)) return;
    output.Report({ProblemCode::kUnknownName,
                   absl::StrCat("events[", event.place, "].set_cooldown.skill"),
                   absl::StrCat("entity ", event.subject, " has no skill ",
                                Quoted(state.names[cooldown.skill])),
                   event.subject});
  }

  void operator()(const event::SetRelation& change) const {
    if (change.other) {
      state.factions.Set(change.faction, *change.other, change.relation);
    } else {
      std::vector<Regard>& regards = state.entities.regards[subject];
      std::erase_if(regards,
                    [&](const Regard& regard) { return regard.faction == change.faction; });
      if (change.relation) regards.push_back({change.faction, *change.relation});
      state.factions.SingleOut(change.faction);
    }
    state.tables_stale = true;
    WakeEveryone(state);
  }

  void operator()(const event::StartStage& start) const {
    StartStage(state, start, event.place, output);
  }
  void operator()(const event::PauseDirector& pause) const { PauseDirector(state, pause.paused); }
  void operator()(const event::SetSpawnPoints& set) const {
    SetSpawnPoints(state, set.points.Of(input.points));
  }

  State& state;
  const Input& input;
  ThreatGains& gains;
  Output& output;
  const Event& event;
  Row subject;
};

}  // namespace

void ApplyEvents(State& state, const Input& input, ThreatGains& gains, Output& output) {
  gains.BeginFrame();
  for (const Event& event : input.events) {
    const Row subject = state.entities.Find(event.subject);
    // A result may well come after its agent has gone.
    if (event.subject != 0 && subject == kNoRow &&
        !std::holds_alternative<event::Result>(event.what)) {
      output.Report({ProblemCode::kUnknownEntity,
                     absl::StrCat("events[", event.place, "].", event.subject_field),
                     absl::StrCat("there is no entity ", event.subject), event.subject});
      continue;
    }
    std::visit(Apply{state, input, gains, output, event, subject}, event.what);
  }
}

}  // namespace wits::world
