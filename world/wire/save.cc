#include <algorithm>
#include <vector>

#include "base/version.h"
#include "world/entities/lifecycle.h"
#include "world/wire/convert.h"
#include "world/wire/saved.h"

namespace wits::world {
namespace {

using pack::ThreatPart;

void SaveSetup(const Setup& setup, v1::SavedWorld& saved) {
  saved.set_pack_hash(setup.pack->hash);
  saved.set_terrain_hash(setup.terrain->hash());
  saved.set_seed(setup.seed);
  saved.mutable_axes()->set_system(ToWire<v1::AxisSystem>(setup.axes.system()));
  saved.mutable_axes()->set_units_per_metre(setup.axes.units_per_metre());
  v1::SavedLimits& limits = *saved.mutable_limits();
  limits.set_max_entities(setup.limits.max_entities);
  limits.set_max_events(setup.limits.max_events);
  limits.set_max_threat_entries(setup.limits.max_threat_entries);
  limits.set_max_queued_spawns(setup.limits.max_queued_spawns);
  limits.set_max_names(setup.limits.max_names);
  limits.set_max_factions(setup.limits.max_factions);
  limits.set_max_kept_replies(setup.limits.max_kept_replies);
}

void SaveIdentity(const State& state, Row row, v1::SavedEntity& saved) {
  const Entities& entities = state.entities;
  const Names& factions = state.factions.names();
  v1::Identity& identity = *saved.mutable_identity();
  identity.set_archetype(NameAt(state.pack.archetypes, entities.archetype[row]));
  identity.set_kind(state.pack.kinds[entities.kind[row]].name);
  identity.set_faction(factions[entities.faction[row]]);
  identity.set_class_name(state.names[entities.class_name[row]]);
  for (const Symbol tag : entities.tags[row]) identity.add_tags(state.names[tag]);
  for (const Regard& regard : entities.regards[row]) {
    v1::SavedRelation& relation = *saved.add_regards();
    relation.set_faction(factions[regard.faction]);
    relation.set_relation(ToWire<v1::Relation>(regard.relation));
  }
}

void SaveFacts(const State& state, Row row, v1::SavedEntity& saved) {
  const Entities& entities = state.entities;
  Set(saved.mutable_transform()->mutable_position(), entities.position[row]);
  Set(saved.mutable_transform()->mutable_facing(), entities.facing[row]);
  saved.mutable_body()->set_radius(entities.body[row].radius);
  if (entities.body[row].is_box()) Set(saved.mutable_body()->mutable_box(), entities.body[row].box);
  saved.mutable_body()->set_height(entities.body[row].height);
  saved.mutable_body()->set_blocks_walking(entities.body[row].blocks_walking);
  saved.mutable_body()->set_blocks_sight(entities.body[row].blocks_sight);
  v1::Vitals& vitals = *saved.mutable_vitals();
  vitals.set_hp(entities.vitals[row].hp);
  vitals.set_max_hp(entities.vitals[row].max_hp);
  vitals.set_mp(entities.vitals[row].mp);
  vitals.set_max_mp(entities.vitals[row].max_mp);
  for (const Status& status : entities.statuses[row]) {
    v1::SavedStatus& message = *saved.add_statuses();
    message.set_name(state.names[status.name]);
    message.set_stacks(status.stacks);
    message.set_ends_at(status.ends_at);
  }
  saved.set_casting(state.names[entities.casting[row]]);
  for (size_t i = 0; i < entities.attributes.size(); ++i) {
    if (entities.attributes[i][row] == DefaultAttribute(state, row, i)) continue;
    v1::Attribute& attribute = *saved.add_attributes();
    attribute.set_name(state.pack.attributes[i].name);
    attribute.set_value(entities.attributes[i][row]);
  }
  for (size_t part = 0; part < pack::kEarnedParts; ++part) {
    const float scale = entities.threat_modifiers[row].scales[part];
    if (scale == 1) continue;
    v1::ThreatModifier& modifier = *saved.add_threat_modifiers();
    modifier.set_part(ToWire<v1::ThreatPart>(part));
    modifier.set_scale(scale);
  }
}

class MindSaver {
 public:
  MindSaver(const State& state, Row row)
      : state_(state), archetype_(state.pack.archetypes[state.entities.archetype[row]]) {}

  void Save(const ThreatTable& table, v1::SavedThreat& saved) const {
    for (const ThreatEntry& entry : table.entries) {
      v1::SavedThreatEntry& message = *saved.add_entries();
      message.set_entity(Id(entry.row));
      message.set_damage(entry.part(ThreatPart::kDamage));
      message.set_heal(entry.part(ThreatPart::kHeal));
      message.set_ability(entry.part(ThreatPart::kAbility));
      message.set_taunt(entry.taunt);
      message.set_damage_done(entry.damage_done);
      message.set_healing_done(entry.healing_done);
      Set(message.mutable_known(), entry.known);
      message.set_sensed(entry.sensed);
      message.set_vanished(entry.vanished);
      message.set_taunt_ends(entry.taunt_ends);
      message.set_listed_at(entry.listed_at);
      message.set_last_sign(entry.last_sign);
      message.set_unreachable_until(entry.unreachable_until);
    }
    for (const LiveTaunt& taunt : table.taunts) {
      v1::SavedTaunt& message = *saved.add_taunts();
      message.set_entity(Id(taunt.row));
      message.set_ends_at(taunt.ends_at);
    }
    saved.set_goal(Id(table.goal));
  }

  void Save(const Choice& choice, v1::SavedChoice& saved) const {
    saved.set_mode(ToWire<v1::Mode>(choice.mode));
    saved.set_combat_since(choice.combat_since);
    saved.set_target(Id(choice.target));
    saved.set_target_since(choice.target_since);
    saved.set_reacts_at(choice.reacts_at);
    saved.set_tactic(NameAt(archetype_.tactics, choice.tactic));
    saved.set_tactic_since(choice.tactic_since);
    for (size_t i = 0; i < choice.tactics.size(); ++i) {
      if (choice.tactics[i] == TacticState()) continue;
      v1::SavedTactic& tactic = *saved.add_tactics();
      tactic.set_name(archetype_.tactics[i].name);
      tactic.set_ready_at(choice.tactics[i].ready_at);
      tactic.set_used(choice.tactics[i].used);
    }
    saved.set_weapon(NameAt(archetype_.weapons, choice.weapon));
    saved.set_previous_weapon(NameAt(archetype_.weapons, choice.previous_weapon));
    saved.set_swap_ends(choice.swap_ends);
    saved.set_swap_retry_at(choice.swap_retry_at);
    saved.set_swap_command(choice.swap_command);
    if (choice.out_of_band_since != kNever) saved.set_out_of_band_since(choice.out_of_band_since);
  }

  void Save(const Action& action, v1::SavedAction& saved) const {
    static_assert(static_cast<v1::SavedPhase>(Phase::kEngine) == v1::SavedPhase_MAX);
    saved.set_phase(static_cast<v1::SavedPhase>(action.phase));
    saved.set_ends_at(action.ends_at);
    saved.set_skill(NameAt(archetype_.skills, action.skill));
    saved.set_target(Id(action.target));
    saved.set_command(action.command);
    for (size_t i = 0; i < action.skills.size(); ++i) {
      const SkillState& record = action.skills[i];
      if (record == SkillState()) continue;
      v1::SavedSkill& skill = *saved.add_skills();
      skill.set_name(archetype_.skills[i].name);
      skill.set_ready_at(record.ready_at);
      skill.set_retry_at(record.retry_at);
      skill.set_used_at(record.used_at);
      skill.set_uses(record.uses);
      skill.set_command(record.command);
      skill.set_paid(record.paid);
      skill.set_used_before(record.used_before);
    }
    saved.set_mp_spent(action.mp_spent);
    saved.set_spent_at(action.spent_at);
  }

  void Save(const Walk& walk, v1::SavedWalk& saved) const {
    saved.set_way(static_cast<v1::Way>(walk.intent.way));
    saved.set_target(Id(walk.intent.target));
    Set(saved.mutable_place(), walk.intent.place);
    saved.set_range(walk.intent.range);
    saved.set_speed(walk.intent.speed);
    Set(saved.mutable_destination(), walk.destination);
    saved.set_partial(walk.partial);
    saved.set_refused(walk.refused);
    saved.set_airborne(walk.airborne);
    saved.set_command(walk.command);
    for (const Vec3 point : walk.points) Set(saved.add_points(), point);
    AddLinks(walk.links, 0, saved.mutable_links());
    saved.set_next(walk.next);
    if (walk.waiting_since != kNever) saved.set_waiting_since(walk.waiting_since);
    saved.set_retry_at(walk.retry_at);
    saved.set_back_off_at(walk.back_off_at);
    saved.set_check_at(walk.check_at);
    Set(saved.mutable_checked_position(), walk.checked_position);
    saved.set_frustration(walk.frustration);
    saved.set_check_ground(walk.check_ground);
    Set(saved.mutable_velocity(), walk.velocity);
    if (walk.steering != nav::SteeringMemory()) {
      saved.mutable_steering()->Assign(walk.steering.words.begin(), walk.steering.words.end());
    }
    if (walk.spot) Set(saved.mutable_spot(), *walk.spot);
    saved.set_query_at(walk.query_at);
    Set(saved.mutable_faced(), walk.faced);
    saved.set_faced_at(walk.faced_at);
  }

  static void Save(const Leash& leash, v1::SavedLeash& saved) {
    if (leash.home) Set(saved.mutable_home(), *leash.home);
    Set(saved.mutable_anchor(), leash.anchor);
    saved.set_stretch(leash.stretch);
    if (leash.futile_since != kNever) saved.set_futile_since(leash.futile_since);
    saved.set_returning_since(leash.returning_since);
    saved.set_command(leash.command);
  }

 private:
  uint64_t Id(Row row) const { return state_.entities.Ref(row).id; }

  const State& state_;
  const pack::Archetype& archetype_;
};

void SaveEntity(const State& state, Row row, v1::SavedEntity& saved) {
  saved.set_id(state.entities.id[row]);
  saved.set_generation(state.entities.generation[row]);
  saved.set_serial(state.entities.serial[row]);
  SaveIdentity(state, row, saved);
  SaveFacts(state, row, saved);
  saved.set_commands_issued(state.minds.commands_issued[row]);
  if (!state.entities.is_agent(row)) return;
  const MindSaver mind(state, row);
  mind.Save(state.minds.threat[row], *saved.mutable_threat());
  mind.Save(state.minds.choice[row], *saved.mutable_choice());
  mind.Save(state.minds.action[row], *saved.mutable_action());
  mind.Save(state.minds.walk[row], *saved.mutable_walk());
  MindSaver::Save(state.minds.leash[row], *saved.mutable_leash());
  for (const Handle& seen : state.minds.in_sight[row]) {
    if (seen.Holds(state.entities)) saved.add_in_sight(state.entities.id[seen.row]);
  }
}

void SaveWaves(const State& state, v1::SavedWaves& saved) {
  const Waves& waves = state.waves;
  const auto save_monster = [&](const QueuedMonster& monster, v1::SavedMonster* message) {
    message->set_archetype(state.pack.archetypes[monster.archetype].name);
    message->set_level(monster.level);
    message->set_strength(monster.strength);
  };
  saved.set_stage(waves.stage);
  saved.set_level(waves.level);
  saved.set_stages_started(waves.stages_started);
  for (const QueuedMonster& monster : waves.queue) save_monster(monster, saved.add_queue());
  saved.set_interval(waves.interval);
  saved.set_pause(waves.pause);
  saved.set_burst(waves.burst);
  saved.set_next_spawn_at(waves.next_spawn_at);
  saved.set_spawned_in_burst(waves.spawned_in_burst);
  if (waves.paused_at != kNever) saved.set_paused_at(waves.paused_at);
  for (const Vec3 point : waves.points) Set(saved.add_points(), point);
  saved.set_next_point(waves.next_point);
  for (const auto& [number, ticket] : waves.tickets) {
    v1::SavedTicket& message = *saved.add_tickets();
    message.set_number(number);
    save_monster(ticket.monster, message.mutable_monster());
    message.set_point(ticket.point);
    Set(message.mutable_position(), ticket.position);
    Set(message.mutable_facing(), ticket.facing);
    message.set_attempts(ticket.attempts);
    message.set_retry_at(ticket.retry_at);
  }
  saved.set_next_ticket(waves.next_ticket);
}

}  // namespace

void SaveState(const State& state, v1::SavedWorld& saved) {
  saved.set_format(kSavedFormat);
  saved.set_build(std::string(Version()));
  SaveSetup(state.setup, saved);
  saved.set_frames(state.frame);
  saved.set_time_us(state.now);
  for (const std::string& name : state.names.added()) saved.add_names(name);
  for (const std::string& name : state.factions.names().added()) saved.add_factions(name);
  for (const auto& [pair, relation] : state.factions.changes()) {
    v1::SavedRelation& message = *saved.add_relations();
    message.set_faction(pair.first);
    message.set_other_faction(pair.second);
    message.set_relation(ToWire<v1::Relation>(relation));
  }
  std::vector<Row> rows;
  for (Row row = 0; row < state.entities.size(); ++row) {
    if (state.entities.present(row)) rows.push_back(row);
  }
  std::ranges::sort(rows, {}, [&](Row row) { return state.entities.serial[row]; });
  for (const Row row : rows) SaveEntity(state, row, *saved.add_entities());
  saved.set_next_serial(state.entities.next_serial);
  SaveWaves(state, *saved.mutable_waves());
}

}  // namespace wits::world
