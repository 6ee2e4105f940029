#include "world/behaviour/leash.h"

#include <algorithm>
#include <cmath>

#include "world/behaviour/acting.h"
#include "world/choice/target.h"
#include "world/movement/moving.h"
#include "world/threat/threat.h"

namespace wits::world {
namespace {

constexpr float kAtAnchor = 1;  // Metres.
constexpr Micros kLongestReturn = 15 * kSecond;
constexpr Micros kLongestFutility = 5 * kSecond;

// An anchor may hang a little above the ground, as spawn points do.
bool IsAtAnchor(const AgentView& agent) {
  const Vec3 offset = agent.position() - agent.leash().anchor;
  return Length(Flat(offset)) <= kAtAnchor && std::abs(offset.y) <= agent.archetype.height;
}

bool HasBrokenLeash(const AgentView& agent) {
  const float radius = agent.Value(agent.archetype.leash.radius);
  if (radius == 0 || agent.choice().target == agent.threat().goal ||
      agent.affected(pack::kDisplaced)) {
    return false;
  }
  const float reach = std::clamp(agent.leash().stretch, radius, 2 * radius);
  return DistanceSquared(agent.position(), agent.leash().anchor) > reach * reach;
}

// A marcher is never healed, or heroes could not wear it down on its way.
void ResumeLife(const Agent& agent) {
  AbandonReturn(agent);
  agent.choice().mode = Mode::kLife;
  agent.state.attention.thinks[agent.row] = 1;
  if (agent.archetype.marches()) return;
  agent.Send(command::Reset{});
  std::ranges::fill(agent.action().skills, SkillState());
  std::ranges::fill(agent.choice().tactics, TacticState());
  agent.action().mp_spent = 0;
}

}  // namespace

void SetAnchor(const Agent& agent) {
  Leash& leash = agent.leash();
  const bool from_home =
      agent.archetype.leash.from == pack::LeashRules::Anchor::kHome && !agent.archetype.marches();
  leash.anchor = from_home ? *leash.home : agent.position();
  const Row target = agent.choice().target;
  leash.stretch =
      target == agent.threat().goal ? 0 : Distance(leash.anchor, FindEntry(agent, target)->known);
  leash.futile_since = kNever;
}

void CheckLeash(const Agent& agent) {
  Leash& leash = agent.leash();
  if (!leash.home) leash.home = agent.position();
  const Mode mode = agent.choice().mode;
  if (mode == Mode::kCombat && HasBrokenLeash(agent)) StartReturn(agent);
  if (mode != Mode::kReturn) return;
  if (IsAtAnchor(agent)) {
    ResumeLife(agent);
  } else if (agent.now() - leash.returning_since >= kLongestReturn) {
    Stand(agent);
    agent.Send(command::Teleport{leash.anchor});
    ResumeLife(agent);
  }
}

void CheckFutility(const Agent& agent, bool futile) {
  Micros& since = agent.leash().futile_since;
  since = futile ? std::min(since, agent.now()) : kNever;
  if (futile && agent.archetype.leash.when_unreachable && agent.now() - since >= kLongestFutility) {
    StartReturn(agent);
  }
}

void StartReturn(const Agent& agent) {
  Interrupt(agent, CancelReason::kTargetLost);
  FreeFromSkill(agent);
  LeaveCombat(agent);
  agent.choice().target = kNoRow;
  agent.state.attention.thinks[agent.row] = 1;
  if (IsAtAnchor(agent)) return ResumeLife(agent);
  agent.choice().mode = Mode::kReturn;
  agent.leash().returning_since = agent.now();
  agent.leash().command = agent.Send(command::SetInvulnerable{true});
}

void AbandonReturn(const Agent& agent) {
  if (agent.choice().mode == Mode::kReturn) agent.Send(command::SetInvulnerable{false});
}

}  // namespace wits::world
