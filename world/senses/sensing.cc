#include "world/senses/sensing.h"

#include <algorithm>
#include <limits>
#include <tuple>
#include <vector>

#include "world/senses/sight.h"
#include "world/threat/threat.h"

namespace wits::world {
namespace {

constexpr float kTrackingMargin = 1.2F;

bool InRadius(const AgentView& agent, Vec3 place, float margin) {
  const float radius = agent.Value(agent.archetype.senses.radius) * margin;
  return radius > 0 && DistanceSquared(agent.position(), place) <= radius * radius;
}

void FindGoal(const Agent& agent) {
  const State& state = agent.state;
  if (agent.archetype.goal_kind == kNone || agent.threat().goal != kNoRow) return;
  const Row goal = NearestGoal(state, agent.archetype.goal_kind, agent.position(), [&](Row other) {
    return RelationBetween(state, agent.row, other) == Relation::kHostile;
  });
  if (goal == kNoRow) return;
  List(agent, goal);
  agent.threat().goal = goal;
}

bool CanSeeWhereItWas(const AgentView& agent, const ThreatEntry& entry) {
  if (!InRadius(agent, entry.known, 1)) return false;
  if (agent.state.pack.sight == pack::Provider::kWits)
    return SeesPlace(agent, entry.row, entry.known);
  // The engine answers for entities, not for places, so the agent must go and stand there.
  return agent.GapTo(entry) <= 0.5F && agent.now() - entry.last_sign >= kSecond;
}

void Track(const Agent& agent, ThreatEntry& entry) {
  const Entities& entities = agent.state.entities;
  entry.sensed = entry.row == agent.threat().goal || CanSense(agent, entry.row, entry.sensed);
  if (entry.sensed) {
    NoteSign(agent, entry);
    return;
  }
  if (entities.affected(entry.row, pack::kStealthed)) {
    entry.part(pack::ThreatPart::kDamage) = 0;
    entry.part(pack::ThreatPart::kAbility) = 0;
  }
  entry.vanished = entry.vanished || CanSeeWhereItWas(agent, entry);
}

void Notice(const Agent& agent) {
  const State& state = agent.state;
  const Entities& entities = state.entities;
  thread_local std::vector<Row> noticed;
  noticed.clear();
  const auto may_be_hostile = [&, own = entities.faction[agent.row]](Faction other) {
    return state.factions.MayBe(Relation::kHostile, own, other);
  };
  const float radius = agent.Value(agent.archetype.senses.radius);
  state.index.ForEachNear(agent.position(), radius, may_be_hostile, [&](Row other) {
    if (InRadius(agent, entities.position[other], 1) && entities.living(other) &&
        RoleOf(state, other) != pack::KindRole::kBarrier &&
        RelationBetween(state, agent.row, other) == Relation::kHostile &&
        FindEntry(agent, other) == nullptr) {
      noticed.push_back(other);
    }
  });
  // Nearest first, for when the table has no room for all. Being noticed ousts nobody.
  std::ranges::sort(noticed, {}, [&](Row other) {
    return std::tuple(DistanceSquared(agent.position(), entities.position[other]),
                      entities.id[other]);
  });
  for (const Row other : noticed) {
    if (std::ssize(agent.threat().entries) >= state.setup.limits.max_threat_entries) break;
    if (CanSense(agent, other)) List(agent, other).sensed = true;
  }
}

}  // namespace

bool CanSense(const AgentView& agent, Row other, bool tracks) {
  const Entities& entities = agent.state.entities;
  return !entities.affected(other, pack::kStealthed) &&
         InRadius(agent, entities.position[other], tracks ? kTrackingMargin : 1) &&
         SeesPlace(agent, other, entities.position[other]);
}

bool HasClearLine(const AgentView& agent, const ThreatEntry& entry) {
  // Sensing has just cast this ray, unless the entry is the goal, which is sensed through anything.
  if (entry.sensed && entry.row != agent.threat().goal) return true;
  return SeesPlace(agent, entry.row, entry.known);
}

void Sense(const Agent& agent) {
  FindGoal(agent);
  for (ThreatEntry& entry : agent.threat().entries) Track(agent, entry);
  if (agent.archetype.aggression == pack::Aggression::kActive && !agent.affected(kHardControl)) {
    Notice(agent);
  }
  DropEntries(agent, [&](const ThreatEntry& entry) {
    return entry.last_sign < agent.now() && entry.taunt_ends <= agent.now() &&
           agent.now() - entry.last_sign >= agent.Duration(agent.archetype.senses.memory);
  });
}

void RefreshGoals(State& state) {
  if (!state.goals_stale) return;
  state.goals_stale = false;
  for (std::vector<Row>& rows : state.goals) rows.clear();
  for (Row row = 0; row < state.entities.size(); ++row) {
    const int32_t kind = state.entities.kind[row];
    if (state.entities.present(row) && state.is_goal_kind[kind] != 0) {
      state.goals[kind].push_back(row);
    }
  }
}

Row NearestGoal(const State& state, int32_t kind, Vec3 from, absl::FunctionRef<bool(Row)> wanted) {
  const Entities& entities = state.entities;
  Row nearest = kNoRow;
  std::tuple<float, uint64_t> least = {std::numeric_limits<float>::infinity(), 0};
  for (const Row row : state.goals[kind]) {
    const std::tuple key(DistanceSquared(from, entities.position[row]), entities.id[row]);
    if (key < least && entities.living(row) && wanted(row)) {
      least = key;
      nearest = row;
    }
  }
  return nearest;
}

int CountWithin(const State& state, Row self, Relation relation, float radius) {
  if (!(radius > 0)) return 0;
  const Entities& entities = state.entities;
  const Vec3 centre = entities.position[self];
  const auto may_be = [&](Faction other) {
    return state.factions.MayBe(relation, entities.faction[self], other);
  };
  int count = 0;
  state.index.ForEachNear(centre, radius, may_be, [&](Row other) {
    count += other != self &&
             DistanceSquared(centre, entities.position[other]) <= radius * radius &&
             entities.living(other) && RoleOf(state, other) != pack::KindRole::kBarrier &&
             RelationBetween(state, self, other) == relation &&
             (relation == Relation::kFriendly || !entities.affected(other, pack::kStealthed));
  });
  return count;
}

}  // namespace wits::world
