#include "world/threat/gains.h"

#include <algorithm>

#include "world/senses/sensing.h"
#include "world/senses/sleep.h"
#include "world/threat/threat.h"

namespace wits::world {
namespace {

using pack::ThreatPart;

// Far below the largest float, so that no sum or product of parts overflows.
constexpr float kMostThreat = 1e15F;
constexpr float kWidestTracking = 1.25F;

void Add(float& total, float amount) { total = std::min(total + amount, kMostThreat); }

bool EarnsThreat(const State& state, Row source) {
  return RoleOf(state, source) == pack::KindRole::kCombatant;
}

void Gain(const AgentView& agent, ThreatEntry& entry, ThreatPart part, float amount) {
  if (!EarnsThreat(agent.state, entry.row)) return;
  const auto index = static_cast<size_t>(part);
  Add(entry.part(part), amount * agent.state.entities.threat_modifiers[entry.row].scales[index] *
                            agent.Value(agent.archetype.threat.weights[index]));
}

// One that was attacked earlier in this frame has not yet thought, but is in the fight.
bool IsEngaged(const AgentView& agent) {
  return agent.living() && agent.choice().mode != Mode::kReturn &&
         (agent.archetype.marches() ||
          std::ranges::any_of(agent.threat().entries, [&](const ThreatEntry& entry) {
            return WhyNoTarget(agent, entry) == nullptr;
          }));
}

bool Obeys(const AgentView& agent, const ThreatEntry& taunter, bool area) {
  const pack::ThreatRules& rules = agent.archetype.threat;
  if (WhyNoTarget(agent, taunter) != nullptr || !EarnsThreat(agent.state, taunter.row))
    return false;
  if (rules.taunt_immunity == pack::TauntImmunity::kAll) return false;
  if (rules.taunt_immunity == pack::TauntImmunity::kArea && area) return false;
  const auto outranks = [&, own = RawThreat(agent, taunter)](const ThreatEntry& entry) {
    return RawThreat(agent, entry) > own;
  };
  return rules.taunt_top == 0 ||
         std::ranges::count_if(agent.threat().entries, outranks) < rules.taunt_top;
}

}  // namespace

void ThreatGains::BeginFrame() {
  for (const Lister& lister : listers_) first_lister_[lister.listed] = kNone;
  listers_.clear();
  indexed_ = false;
}

ThreatEntry* ThreatGains::Provoke(const Agent& agent, Row source) {
  State& state = agent.state;
  Touch(state, agent.row);
  if (source == kNoRow || !agent.living() || agent.choice().mode == Mode::kReturn ||
      !state.entities.living(source) || RoleOf(state, source) == pack::KindRole::kBarrier ||
      RelationBetween(state, agent.row, source) == Relation::kFriendly) {
    return nullptr;
  }
  if (indexed_ && FindEntry(agent, source) == nullptr) AddLister(agent, source);
  return &List(agent, source);
}

void ThreatGains::Harm(const Agent& agent, Row source, const event::Harm& harm) {
  ThreatEntry* entry = Provoke(agent, source);
  if (entry == nullptr) return;
  Gain(agent, *entry, harm.part, harm.amount);
  if (harm.part == ThreatPart::kDamage) Add(entry->damage_done, harm.amount);
}

void ThreatGains::Taunt(const Agent& agent, Row source, const event::Taunt& taunt) {
  ThreatEntry* entry = Provoke(agent, source);
  if (entry == nullptr || !Obeys(agent, *entry, taunt.area)) return;
  const pack::ThreatRules& rules = agent.archetype.threat;
  ThreatTable& table = agent.threat();
  const float highest =
      std::ranges::max(table.entries, {}, &ThreatEntry::earned_total).earned_total();
  if (rules.taunt_keeps) {
    Add(entry->part(ThreatPart::kAbility), highest - entry->earned_total());
  } else {
    entry->taunt = highest + agent.Value(rules.taunt_bonus);
  }
  const Micros ends_at =
      agent.now() + (taunt.duration > 0 ? taunt.duration : agent.Duration(rules.taunt_duration));
  entry->taunt_ends = std::max(entry->taunt_ends, ends_at);
  std::erase_if(table.taunts, [&](const LiveTaunt& earlier) {
    return earlier.row == source && earlier.ends_at <= ends_at;
  });
  if (std::ssize(table.taunts) >= agent.state.setup.limits.max_threat_entries) {
    table.taunts.erase(table.taunts.begin());
  }
  table.taunts.push_back({source, ends_at});
}

void ThreatGains::Heal(State& state, Outbox& out, Row healer, Row healed, float effective) {
  Touch(state, healed);
  if (healer == kNoRow || effective <= 0 || !state.entities.living(healer)) return;
  FindWitnesses(state, out, healer, healed);
  const auto sharers = static_cast<float>(std::ranges::count_if(
      witnesses_, [&](Row row) { return !state.entities.affected(row, kHardControl); }));
  for (const Row row : witnesses_) {
    const Agent agent(state, row, out);
    ThreatEntry* entry = Provoke(agent, healer);
    if (entry == nullptr || agent.affected(kHardControl)) continue;
    const pack::ThreatRules& rules = agent.archetype.threat;
    const float share = rules.heal_split ? effective / sharers : effective;
    Gain(agent, *entry, ThreatPart::kHeal, share * agent.Value(rules.heal_factor));
    Add(entry->healing_done, effective);
  }
}

void ThreatGains::IndexListers(State& state, Outbox& out) {
  indexed_ = true;
  widest_radius_ = 0;
  first_lister_.resize(state.entities.size(), kNone);
  for (const Row row : AwakeAgents(state)) {
    const AgentView agent(state, row, out);
    for (const ThreatEntry& entry : agent.threat().entries) AddLister(agent, entry.row);
    if (agent.archetype.marches()) AddLister(agent, kNoRow);
  }
}

void ThreatGains::AddLister(const AgentView& agent, Row listed) {
  widest_radius_ = std::max(widest_radius_, agent.Value(agent.archetype.senses.radius));
  if (listed == kNoRow) return;
  listers_.push_back({listed, agent.row, first_lister_[listed]});
  first_lister_[listed] = static_cast<int32_t>(listers_.size()) - 1;
}

void ThreatGains::FindWitnesses(State& state, Outbox& out, Row healer, Row healed) {
  if (!indexed_) IndexListers(state, out);
  const Entities& entities = state.entities;
  const auto minds = [&](const AgentView& agent) {
    return RelationBetween(state, agent.row, healer) == Relation::kHostile && IsEngaged(agent);
  };
  witnesses_.clear();
  for (int32_t i = first_lister_[healed]; i != kNone; i = listers_[i].next) {
    const AgentView agent(state, listers_[i].agent, out);
    if (FindEntry(agent, healed) != nullptr && minds(agent)) witnesses_.push_back(agent.row);
  }
  const auto may_be_hostile = [&](Faction other) {
    return state.factions.MayBe(Relation::kHostile, entities.faction[healer], other);
  };
  const Vec3 centre = entities.position[healer];
  const float reach = widest_radius_ * kWidestTracking;
  state.index.ForEachNear(centre, reach, may_be_hostile, [&](Row row) {
    if (!entities.is_agent(row) ||
        DistanceSquared(centre, entities.position[row]) > reach * reach) {
      return;
    }
    const AgentView agent(state, row, out);
    if (FindEntry(agent, healed) != nullptr || !minds(agent)) return;
    const ThreatEntry* known = FindEntry(agent, healer);
    if (CanSense(agent, healer, known != nullptr && known->sensed)) witnesses_.push_back(row);
  });
  std::ranges::sort(witnesses_);
  witnesses_.erase(std::ranges::unique(witnesses_).begin(), witnesses_.end());
}

}  // namespace wits::world
