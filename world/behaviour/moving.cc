#include "world/behaviour/moving.h"

#include <algorithm>
#include <cmath>

#include "base/angle.h"
#include "world/behaviour/intent.h"
#include "world/behaviour/paths.h"
#include "world/choice/usable.h"
#include "world/threat/threat.h"

namespace wits::world {
namespace {

constexpr Micros kProgressCheck = 2 * kSecond;
constexpr Micros kRetry = kSecond;
// After backing off an agent stands and fights, or a pursuer would keep it from ever attacking.
constexpr Micros kStandAndFight = 2 * kSecond;
constexpr Micros kUnreachableFor = 5 * kSecond;
constexpr float kStrayed = 2;          // Metres from its path.
constexpr float kShortestWalk = 0.3F;  // Metres.
constexpr float kFacingSlack = 20;     // Degrees.

void EndPath(const Agent& agent) {
  Walk& walk = agent.walk();
  if (walk.intent.way == Way::kBackOff) walk.back_off_at = agent.now() + kStandAndFight;
  walk.path.clear();
}

void Halt(const Agent& agent) {
  if (!agent.walk().walking()) return;
  agent.Send(command::Stop{});
  EndPath(agent);
}

void MarkUnreachable(const Agent& agent) {
  if (ThreatEntry* target = FindEntry(agent, agent.walk().intent.target)) {
    target->unreachable_until = agent.now() + kUnreachableFor;
  }
}

bool IsAnotherErrand(const Intent& planned, const Intent& wanted) {
  return planned.way != wanted.way || planned.target != wanted.target;
}

// A far target must move further before a new path is worth its cost.
bool HasOutgrownPlan(const AgentView& agent, const Intent& wanted) {
  const Intent& planned = agent.walk().intent;
  if (std::abs(wanted.speed - planned.speed) > 0.05F * planned.speed) return true;
  if (wanted.way == Way::kBackOff) return false;
  const float distance = Distance(agent.position(), wanted.place);
  const float slack = wanted.away() ? 4 : std::max(0.5F, 0.15F * distance);
  return Distance(wanted.place, planned.place) > slack;
}

bool IsStuck(const Agent& agent) {
  Walk& walk = agent.walk();
  if (agent.now() < walk.check_at) return false;
  const float covered = Distance(agent.position(), walk.checked_position);
  walk.check_at = agent.now() + kProgressCheck;
  walk.checked_position = agent.position();
  return covered < 0.2F * walk.intent.speed * ToSeconds(kProgressCheck);
}

bool NeedsPlan(const Agent& agent, const Intent& wanted, float off_path) {
  const Walk& walk = agent.walk();
  if (IsAnotherErrand(walk.intent, wanted)) return true;
  if (!walk.walking()) {
    return walk.retry_at <= agent.now() || (!walk.refused && HasOutgrownPlan(agent, wanted));
  }
  if (HasOutgrownPlan(agent, wanted) || off_path > kStrayed) return true;
  // From where it planned, it would only get the same path again.
  return IsStuck(agent) && Distance(agent.position(), walk.planned_from) > 0.1F;
}

void Plan(const Agent& agent, const Intent& wanted) {
  Walk& walk = agent.walk();
  const Vec3 destination = wanted.away() ? EscapePoint(agent, wanted) : wanted.place;
  const nav::Path& path = FindPath(agent, wanted, destination);
  const bool goes = path.length >= kShortestWalk;
  if (!goes) Halt(agent);
  walk.intent = wanted;
  walk.destination = destination;
  walk.partial = path.status != nav::PathStatus::kComplete;
  walk.refused = false;
  walk.planned_from = walk.leg_start = walk.checked_position = agent.position();
  walk.check_at = agent.now() + kProgressCheck;
  walk.retry_at = agent.now() + (goes && !walk.partial ? 0 : kRetry);
  if (path.status == nav::PathStatus::kPartial && !wanted.away()) MarkUnreachable(agent);
  if (!goes) return;
  walk.path.assign(path.points.begin() + 1, path.points.end());
  walk.faced = {};
  walk.command = agent.Send(command::Move{agent.row});
}

void FaceTarget(const Agent& agent) {
  if (agent.choice().mode != Mode::kCombat || agent.affected(kHardControl)) return;
  const Row acting_on = agent.action().target;
  const ThreatEntry& target =
      *FindEntry(agent, acting_on != kNoRow ? acting_on : agent.choice().target);
  const Vec3 surface =
      NearestOnSurface(agent.state.entities.At(target.row, target.known), agent.position());
  const Vec3 direction = Normalized(Flat(surface - agent.position()), agent.facing());
  float slack = kFacingSlack;
  for (const pack::Skill& skill : agent.archetype.skills) {
    slack = std::min(slack, agent.Value(skill.arc) / 2);
  }
  if (DegreesBetween(agent.facing(), direction) <= slack) return;
  Walk& walk = agent.walk();
  const bool just_told = walk.faced != Vec3() && agent.now() - walk.faced_at < kRetry &&
                         DegreesBetween(walk.faced, direction) <= slack;
  if (just_told) return;
  walk.faced = direction;
  walk.faced_at = agent.now();
  agent.Send(command::Face{agent.state.entities.Ref(target.row), direction});
}

}  // namespace

void Move(const Agent& agent) {
  Walk& walk = agent.walk();
  float off_path = 0;
  if (walk.walking()) {
    off_path = PassCorners(walk, agent.position());
    if (HasEnded(walk, agent.position())) Halt(agent);
  }
  if (!walk.walking() && !agent.thinks()) return;
  const Intent wanted = WantedMove(agent);
  if (wanted.way == Way::kStand) {
    Stand(agent);
  } else if (agent.thinks() && NeedsPlan(agent, wanted, off_path)) {
    Plan(agent, wanted);
  }
  if (!walk.walking() && agent.living()) FaceTarget(agent);
}

void Stand(const Agent& agent) {
  Halt(agent);
  agent.walk().intent = {};
}

void ApplyMoveResult(const Agent& agent, const event::Result& result) {
  Walk& walk = agent.walk();
  if (result.command != walk.command || !walk.walking() || result.outcome == Outcome::kStarted) {
    return;
  }
  EndPath(agent);
  // If it is not there after all, asking again at once would only get the same answer.
  walk.retry_at = agent.now() + result.retry_after;
  walk.refused = result.outcome == Outcome::kRefused || result.outcome == Outcome::kUnreachable;
  if (result.outcome == Outcome::kUnreachable && !walk.intent.away()) MarkUnreachable(agent);
}

}  // namespace wits::world
