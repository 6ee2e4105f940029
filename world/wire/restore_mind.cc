#include "world/threat/threat.h"
#include "world/wire/restorer.h"

namespace wits::world {
namespace {

// Everything else that an agent holds on to must be on its table.
Row Listed(const Agent& agent, uint64_t id, Restorer& in) {
  const Row row = in.Entity(id);
  return in.Check(row == kNoRow || FindEntry(agent, row) != nullptr, "target") ? row : kNoRow;
}

void RestoreThreat(const v1::SavedThreat& saved, const Agent& agent, Restorer& in) {
  ThreatTable& table = agent.threat();
  for (const v1::SavedThreatEntry& entry : saved.entries()) {
    const Row row = in.Entity(entry.entity());
    // Rows were given out in order of birth.
    const bool in_order = table.entries.empty() || table.entries.back().row < row;
    if (!in.Check(row != kNoRow && in_order, "threat table")) return;
    table.entries.push_back({
        .row = row,
        .earned = {in.Amount(entry.damage()), in.Amount(entry.heal()), in.Amount(entry.ability())},
        .taunt = in.Amount(entry.taunt()),
        .damage_done = in.Amount(entry.damage_done()),
        .healing_done = in.Amount(entry.healing_done()),
        .known = in.Point(entry.known()),
        .sensed = entry.sensed(),
        .vanished = entry.vanished(),
        .taunt_ends = in.Time(entry.taunt_ends()),
        .listed_at = in.Time(entry.listed_at()),
        .last_sign = in.Time(entry.last_sign()),
        .unreachable_until = in.Time(entry.unreachable_until()),
    });
  }
  for (const v1::SavedTaunt& taunt : saved.taunts()) {
    table.taunts.push_back({Listed(agent, taunt.entity(), in), in.Time(taunt.ends_at())});
    in.Check(taunt.entity() != 0, "taunt");
  }
  table.goal = Listed(agent, saved.goal(), in);
}

void RestoreChoice(const v1::SavedChoice& saved, const Agent& agent, Restorer& in) {
  const pack::Archetype& archetype = agent.archetype;
  Choice& choice = agent.choice();
  choice.mode = in.Enum<Mode>(saved.mode(), v1::Mode_MAX);
  choice.combat_since = in.Time(saved.combat_since());
  choice.target = Listed(agent, saved.target(), in);
  in.Check(choice.mode != Mode::kCombat || choice.target != kNoRow, "mode");
  choice.target_since = in.Time(saved.target_since());
  choice.reacts_at = in.Time(saved.reacts_at());
  choice.tactic = IndexNamed(archetype.tactics, saved.tactic());
  choice.tactic_since = in.Time(saved.tactic_since());
  for (const v1::SavedTactic& tactic : saved.tactics()) {
    const int32_t index = IndexNamed(archetype.tactics, tactic.name());
    if (index != kNone) choice.tactics[index] = {in.Time(tactic.ready_at()), tactic.used()};
  }
  const int32_t weapon = IndexNamed(archetype.weapons, saved.weapon());
  if (weapon != kNone) choice.weapon = weapon;
  choice.previous_weapon = IndexNamed(archetype.weapons, saved.previous_weapon());
  choice.swap_ends = in.Time(saved.swap_ends());
  choice.swap_retry_at = in.Time(saved.swap_retry_at());
  choice.swap_command = saved.swap_command();
  if (saved.has_out_of_band_since()) choice.out_of_band_since = in.Time(saved.out_of_band_since());
}

void RestoreAction(const v1::SavedAction& saved, const Agent& agent, Restorer& in) {
  Action& action = agent.action();
  if (!in.Check(v1::SavedPhase_IsValid(saved.phase()), "phase")) return;
  action.phase = static_cast<Phase>(saved.phase());
  action.ends_at = in.Time(saved.ends_at());
  action.skill = IndexNamed(agent.archetype.skills, saved.skill());
  action.target = Listed(agent, saved.target(), in);
  action.command = saved.command();
  if (action.busy() && action.skill == kNone) {
    action.phase = Phase::kFree;
    action.ends_at = agent.now();
    action.target = kNoRow;
  }
  for (const v1::SavedSkill& skill : saved.skills()) {
    const int32_t index = IndexNamed(agent.archetype.skills, skill.name());
    if (index == kNone) continue;
    in.Check(skill.uses() >= 0, "count of charges");
    action.skills[index] = {.ready_at = in.Time(skill.ready_at()),
                            .retry_at = in.Time(skill.retry_at()),
                            .used_at = in.Time(skill.used_at()),
                            .uses = skill.uses(),
                            .command = skill.command(),
                            .paid = in.Amount(skill.paid()),
                            .used_before = in.Time(skill.used_before())};
  }
  action.mp_spent = in.Amount(saved.mp_spent());
  action.spent_at = in.Time(saved.spent_at());
}

void RestoreWalk(const v1::SavedWalk& saved, const Agent& agent, Restorer& in) {
  Walk& walk = agent.walk();
  if (!in.Check(v1::Way_IsValid(saved.way()), "way")) return;
  walk.intent = {.way = static_cast<Way>(saved.way()),
                 .target = Listed(agent, saved.target(), in),
                 .place = in.Point(saved.place()),
                 .range = in.Amount(saved.range()),
                 .speed = in.Amount(saved.speed())};
  walk.destination = in.Point(saved.destination());
  walk.planned_from = in.Point(saved.planned_from());
  walk.partial = saved.partial();
  walk.refused = saved.refused();
  walk.command = saved.command();
  for (const v1::Vector3& corner : saved.path()) walk.path.push_back(in.Point(corner));
  walk.leg_start = in.Point(saved.leg_start());
  walk.check_at = in.Time(saved.check_at());
  walk.checked_position = in.Point(saved.checked_position());
  walk.retry_at = in.Time(saved.retry_at());
  walk.back_off_at = in.Time(saved.back_off_at());
  walk.faced = in.Point(saved.faced());
  walk.faced_at = in.Time(saved.faced_at());
}

}  // namespace

void RestoreMind(const v1::SavedEntity& saved, Row row, Restorer& restorer) {
  Outbox unused;
  const Agent agent(restorer.state(), row, unused);
  RestoreThreat(saved.threat(), agent, restorer);
  RestoreChoice(saved.choice(), agent, restorer);
  RestoreAction(saved.action(), agent, restorer);
  RestoreWalk(saved.walk(), agent, restorer);
}

}  // namespace wits::world
