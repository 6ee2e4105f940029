#include "world/threat/threat.h"

#include <tuple>

namespace wits::world {
namespace {

void DropTheLowest(const Agent& agent) {
  const ThreatTable& table = agent.threat();
  const auto rank = [&](const ThreatEntry& entry) {
    const bool kept = entry.row == agent.choice().target || entry.row == table.goal ||
                      entry.taunt_ends > agent.now();
    return std::tuple(kept, RawThreat(agent, entry), entry.last_sign);
  };
  const ThreatEntry& lowest = *std::ranges::min_element(table.entries, {}, rank);
  if (std::get<bool>(rank(lowest))) return;
  DropEntries(agent, [row = lowest.row](const ThreatEntry& entry) { return entry.row == row; });
}

void LetGo(const Agent& agent, Row other) {
  for (Row* held : {&agent.threat().goal, &agent.choice().target, &agent.action().target}) {
    if (*held != other) continue;
    *held = kNoRow;
    agent.state.attention.thinks[agent.row] = 1;
  }
  if (agent.walk().intent.target == other) agent.walk().intent.target = kNoRow;
  std::erase_if(agent.threat().taunts, [&](const LiveTaunt& taunt) { return taunt.row == other; });
}

}  // namespace

ThreatEntry& List(const Agent& agent, Row other) {
  std::vector<ThreatEntry>& entries = agent.threat().entries;
  ThreatEntry* entry = FindEntry(agent, other);
  if (entry == nullptr) {
    if (std::ssize(entries) >= agent.state.setup.limits.max_threat_entries) DropTheLowest(agent);
    entry = &*entries.insert(EntryPlace(agent, other), {.row = other, .listed_at = agent.now()});
  }
  NoteSign(agent, *entry);
  return *entry;
}

void NoteSign(const AgentView& agent, ThreatEntry& entry) {
  entry.known = agent.state.entities.position[entry.row];
  entry.last_sign = agent.now();
  entry.vanished = false;
}

void DropEntries(const Agent& agent, absl::FunctionRef<bool(const ThreatEntry&)> unwanted) {
  std::erase_if(agent.threat().entries, [&](const ThreatEntry& entry) {
    if (!unwanted(entry)) return false;
    LetGo(agent, entry.row);
    return true;
  });
}

void DropTheGone(const Agent& agent) {
  const State& state = agent.state;
  DropEntries(agent, [&](const ThreatEntry& entry) {
    if (!state.entities.living(entry.row)) return true;
    const Relation relation = RelationBetween(state, agent.row, entry.row);
    if (entry.row != agent.threat().goal) return relation == Relation::kFriendly;
    return relation != Relation::kHostile ||
           state.entities.kind[entry.row] != agent.archetype.goal_kind;
  });
}

void ClearThreat(const Agent& agent) {
  ThreatTable& table = agent.threat();
  DropEntries(agent, [&](const ThreatEntry& entry) { return entry.row != table.goal; });
  table.taunts.clear();
  for (ThreatEntry& goal : table.entries) {
    goal.earned = {};
    goal.taunt = goal.damage_done = goal.healing_done = 0;
  }
}

void Decay(const Agent& agent) {
  ThreatTable& table = agent.threat();
  if (table.entries.empty()) return;
  const float loss =
      agent.Value(agent.archetype.threat.decay) * ToSeconds(agent.now() - agent.state.before);
  for (ThreatEntry& entry : table.entries) {
    const float total = entry.earned_total();
    if (total == 0) continue;
    // In double, or a small loss from a large total would round away in every frame.
    const double kept = std::max(0.0, 1 - static_cast<double>(loss) / total);
    for (float& part : entry.earned) part = static_cast<float>(part * kept);
  }
  // Kept through the frame in which they end, for IsDueToThink to see.
  std::erase_if(table.taunts,
                [&](const LiveTaunt& taunt) { return taunt.ends_at <= agent.state.before; });
}

float TauntPart(const AgentView& agent, const ThreatEntry& entry) {
  if (entry.taunt == 0 || agent.now() < entry.taunt_ends) return entry.taunt;
  const float fade = agent.Value(agent.archetype.threat.taunt_fade);
  const float since = ToSeconds(agent.now() - entry.taunt_ends);
  return since < fade ? entry.taunt * (1 - since / fade) : 0;
}

float GoalPart(const AgentView& agent, const ThreatEntry& entry) {
  return entry.row == agent.threat().goal ? agent.Value(agent.archetype.threat.goal) : 0;
}

float RawThreat(const AgentView& agent, const ThreatEntry& entry) {
  return entry.earned_total() + TauntPart(agent, entry) + GoalPart(agent, entry);
}

float Priority(const AgentView& agent, Row other) {
  return agent.Value(agent.archetype.threat.priorities[agent.state.entities.kind[other]]);
}

float DistanceFactor(const AgentView& agent, const ThreatEntry& entry) {
  const pack::ThreatRules& rules = agent.archetype.threat;
  const float floor = std::max(agent.Value(rules.distance_floor), 1e-3F);
  return 1 + agent.Value(rules.distance_k) / std::max(agent.DistanceTo(entry), floor);
}

float FinalThreat(const AgentView& agent, const ThreatEntry& entry) {
  const float product = std::max(RawThreat(agent, entry), 1.0F) * Priority(agent, entry.row) *
                        DistanceFactor(agent, entry);
  return std::min(product, 1e30F);
}

const char* WhyNoTarget(const AgentView& agent, const ThreatEntry& entry) {
  if (Priority(agent, entry.row) <= 0) return "its kind has priority 0";
  if (entry.row == agent.threat().goal) return nullptr;
  if (agent.state.entities.affected(entry.row, pack::kStealthed)) return "it is stealthed";
  if (RoleOf(agent.state, entry.row) == pack::KindRole::kBarrier) return "it is a barrier";
  return nullptr;
}

}  // namespace wits::world
