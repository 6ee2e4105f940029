#include "world/movement/moving.h"

#include <algorithm>
#include <cmath>

#include "base/angle.h"
#include "world/movement/intent.h"
#include "world/movement/paths.h"
#include "world/senses/sensing.h"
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
  walk.points.clear();
  walk.links.clear();
  walk.next = 1;
  walk.frustration = 0;
  walk.velocity = {};
  walk.steering = {};
}

void Halt(const Agent& agent) {
  if (!agent.walk().walking()) return;
  agent.Send(command::Stop{});
  EndPath(agent);
}

void NoteReachable(const Agent& agent, bool reachable) {
  const Intent& intent = agent.walk().intent;
  if (ThreatEntry* target = FindEntry(agent, intent.target); target != nullptr && !intent.away()) {
    target->unreachable_until = reachable ? 0 : agent.now() + kUnreachableFor;
  }
}

// A far target must move further before a new path is worth its cost.
bool HasOutgrownPlan(const AgentView& agent, const Intent& wanted) {
  const Intent& planned = agent.walk().intent;
  if (std::abs(wanted.speed - planned.speed) > 0.05F * planned.speed) return true;
  if (wanted.way == Way::kBackOff) return false;
  if (wanted.way == Way::kTakePosition) return wanted.place != planned.place;
  const float distance = Distance(agent.position(), wanted.place);
  const float slack = wanted.away() ? 4 : std::max(0.5F, 0.15F * distance);
  return Distance(wanted.place, planned.place) > slack;
}

// One that queues for a door is stuck only after a minute and a half; one on its own, after three
// checks.
int32_t FrustrationOfACheck(const AgentView& agent) {
  const float reach = 2 * agent.state.entities.body[agent.row].radius + 1;
  const bool queuing = CountWithin(agent.state, agent.row, Relation::kFriendly, reach) > 0;
  return queuing ? 1 : Walk::kFrustrationWhenStuck / 3;
}

// True when a check is due and the agent has covered too little since the last.
bool FailsProgressCheck(const Agent& agent) {
  Walk& walk = agent.walk();
  if (agent.now() < walk.check_at) return false;
  const float covered = Distance(agent.position(), walk.checked_position);
  const bool failed = covered < 0.1F * walk.intent.speed * ToSeconds(kProgressCheck);
  walk.frustration =
      failed ? std::min(walk.frustration + FrustrationOfACheck(agent), Walk::kFrustrationWhenStuck)
             : 0;
  walk.check_at = agent.now() + kProgressCheck;
  walk.checked_position = agent.position();
  return failed;
}

void WantNewPath(const Agent& agent) {
  agent.walk().waiting_since = std::min(agent.walk().waiting_since, agent.now());
}

void MindObstacles(const Agent& agent) {
  const nav::Changes& changes = *agent.state.ground_changes;
  const Walk& walk = agent.walk();
  if (changes.empty() || walk.airborne || agent.state.engine_navigates()) return;
  thread_local std::vector<Vec3> ahead;
  ahead.assign(walk.points.begin() + walk.next - 1, walk.points.end());
  ahead.front() = agent.position();
  if (changes.Blocks(ahead) || changes.CouldShorten(ahead) ||
      (walk.partial && !changes.opened.empty())) {
    WantNewPath(agent);
  }
}

// Follows the agent's progress along its path, and notes when the path no longer serves.
void TrackProgress(const Agent& agent) {
  Walk& walk = agent.walk();
  const State& state = agent.state;
  if (!state.steers() && PassCorners(walk, agent.position()) > kStrayed &&
      !state.engine_navigates()) {
    WantNewPath(agent);
  }
  if (HasEnded(walk, agent.position())) {
    // One whose target has moved on takes the next path in its stride, with no stop between.
    return walk.partial || walk.intent.way == Way::kBackOff ? Halt(agent) : WantNewPath(agent);
  }
  // From where it planned, it would only get the same path again.
  if (FailsProgressCheck(agent) && Distance(agent.position(), walk.points.front()) > 0.1F) {
    WantNewPath(agent);
  }
  MindObstacles(agent);
}

bool NeedsPlan(const AgentView& agent, const Intent& wanted) {
  const Walk& walk = agent.walk();
  if (walk.waiting_since != kNever) return true;
  if (!agent.thinks()) return false;
  if (walk.intent.way != wanted.way || walk.intent.target != wanted.target) return true;
  if (walk.walking()) return HasOutgrownPlan(agent, wanted);
  return walk.retry_at <= agent.now() || (!walk.refused && HasOutgrownPlan(agent, wanted));
}

}  // namespace

void ReviewWalk(const Agent& agent) {
  Walk& walk = agent.walk();
  if (walk.walking()) TrackProgress(agent);
  if (!walk.walking() && !agent.thinks() && walk.waiting_since == kNever) return;
  // There is no stopping or turning in the middle of a jump.
  if (walk.on_link() && walk.frustration == 0 && !agent.affected(pack::kDisplaced)) return;
  Intent wanted = WantedMove(agent);
  if (wanted.way == Way::kStand) wanted = WantedFooting(agent);
  if (wanted.way == Way::kStand) return Stand(agent);
  if (!NeedsPlan(agent, wanted)) return;
  WantNewPath(agent);
  agent.out.errands.push_back(
      {agent.row, wanted, wanted.away() ? EscapePoint(agent, wanted) : wanted.place});
}

void SetOff(const Agent& agent, const Errand& errand, const nav::Path& path, bool airborne) {
  Walk& walk = agent.walk();
  const bool goes = path.length >= kShortestWalk;
  if (!goes) Halt(agent);
  if (!walk.walking()) {
    walk.checked_position = agent.position();
    walk.check_at = agent.now() + kProgressCheck;
  }
  walk.intent = errand.intent;
  walk.destination = errand.destination;
  walk.partial = path.status != nav::PathStatus::kComplete;
  walk.refused = false;
  walk.airborne = airborne;
  walk.waiting_since = kNever;
  walk.retry_at = agent.now() + (goes && !walk.partial ? 0 : kRetry);
  // The engine's own answers say what it can reach.
  if (!agent.state.engine_navigates()) NoteReachable(agent, !walk.partial);
  if (!goes) return;
  walk.points = path.points;
  walk.links = path.links;
  walk.next = 1;
  walk.faced = {};
  walk.command = agent.Send(command::Move{agent.row});
}

void FaceTarget(const Agent& agent) {
  Walk& walk = agent.walk();
  if (agent.choice().mode != Mode::kCombat || walk.walking() || !agent.thinks() ||
      agent.affected(kHardControl)) {
    return;
  }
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
  const bool just_told = walk.faced != Vec3() && agent.now() - walk.faced_at < kRetry &&
                         DegreesBetween(walk.faced, direction) <= slack;
  if (just_told) return;
  walk.faced = direction;
  walk.faced_at = agent.now();
  agent.Send(command::Face{agent.state.entities.Ref(target.row), direction});
}

void Stand(const Agent& agent) {
  Halt(agent);
  agent.walk().intent = {};
  agent.walk().waiting_since = kNever;
}

void ApplyMoveResult(const Agent& agent, const event::Result& result) {
  Walk& walk = agent.walk();
  if (result.command != walk.command || !walk.walking() || result.outcome == Outcome::kStarted) {
    return;
  }
  EndPath(agent);
  // If it is not there after all, asking again at once would only get the same answer.
  walk.retry_at = agent.now() + result.retry_after;
  walk.waiting_since = kNever;
  walk.refused = result.outcome == Outcome::kRefused || result.outcome == Outcome::kUnreachable;
  if (result.outcome != Outcome::kRefused) NoteReachable(agent, !walk.refused && !walk.partial);
}

}  // namespace wits::world
