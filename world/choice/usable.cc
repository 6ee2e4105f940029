#include "world/choice/usable.h"

#include <algorithm>

#include "base/angle.h"
#include "world/senses/sensing.h"

namespace wits::world {
namespace {

// A target placed exactly at a range is in it, whichever way the floats round.
constexpr float kRangeAllowance = 1e-4F;

}  // namespace

bool Aim::InClearLine(const AgentView& agent) {
  if (!clear_) clear_ = HasClearLine(agent, *target_);
  return *clear_;
}

bool Aim::InArc(const AgentView& agent, float arc) {
  const Vec3 surface =
      NearestOnSurface(agent.state.entities.At(target_->row, target_->known), agent.position());
  const Vec3 towards = surface - agent.position();
  if (arc >= 180 && Dot(agent.facing(), towards) >= 0) return true;
  return DegreesBetween(agent.facing(), towards) <= arc / 2 + 0.01F;
}

float Reach(const AgentView& agent) {
  float reach = 0;
  for (const pack::Skill& skill : agent.archetype.skills) {
    reach = std::max(reach, agent.Value(skill.range));
  }
  return reach;
}

const char* WhyNotTactic(const AgentView& agent, int32_t tactic) {
  if (tactic == agent.choice().tactic) return nullptr;
  const TacticState& history = agent.choice().tactics[tactic];
  if (history.used && agent.archetype.tactics[tactic].once) return "already used in this fight";
  return history.ready_at > agent.now() ? "on cooldown" : nullptr;
}

const char* WhyNotWeapon(const AgentView& agent, int32_t weapon) {
  const std::vector<pack::Skill>& skills = agent.archetype.skills;
  for (int32_t skill = 0; skill < std::ssize(skills); ++skill) {
    if (skills[skill].weapon == weapon && WhyNotViable(agent, skill) == nullptr) return nullptr;
  }
  return "no skill that it could use needs it";
}

const char* WhyNotViable(const AgentView& agent, int32_t index) {
  const pack::Skill& skill = agent.archetype.skills[index];
  const int32_t tactic = agent.choice().tactic;
  if (tactic != kNone && agent.archetype.tactics[tactic].allows[index] == 0) {
    return "not one of the tactic's skills";
  }
  if (skill.spell && agent.affected(pack::kSilenced)) return "silenced";
  if (skill.charges > 0 && agent.action().skills[index].uses >= skill.charges) {
    return "no charges left";
  }
  return agent.Value(skill.cost) > agent.mp() ? "not enough MP" : nullptr;
}

const char* WhyNotAct(const AgentView& agent) {
  if (agent.affected(kHardControl)) return "stunned or asleep";
  if (agent.choice().tactic == kNone) return "it has no tactic";
  if (agent.action().busy()) return "busy with a skill";
  if (agent.choice().reacts_at > agent.now()) return "still reacting";
  return agent.choice().swap_ends > agent.now() ? "swapping weapons" : nullptr;
}

const char* WhyNotSkill(const AgentView& agent, int32_t index, Aim& aim) {
  const pack::Skill& skill = agent.archetype.skills[index];
  const std::vector<SkillState>& states = agent.action().skills;
  if (states[skill.cooldown_owner].ready_at > agent.now()) return "on cooldown";
  if (states[index].retry_at > agent.now()) return "the engine refused it a moment ago";
  if (const char* reason = WhyNotViable(agent, index)) return reason;
  if (!FitsWeapon(agent, skill)) return "needs another weapon";
  if (aim.gap() > agent.Value(skill.range) + kRangeAllowance) return "out of range";
  if (aim.gap() < agent.Value(skill.min_range) - kRangeAllowance) return "too close";
  if (aim.target().vanished) return "nobody is where the target was";
  if (!aim.InArc(agent, agent.Value(skill.arc))) return "outside its arc";
  return aim.InClearLine(agent) ? nullptr : "no clear line";
}

Micros SkillDueAt(const AgentView& agent, int32_t skill) {
  const Action& action = agent.action();
  return std::max({action.skills[agent.archetype.skills[skill].cooldown_owner].ready_at,
                   action.skills[skill].retry_at, action.ends_at, agent.choice().reacts_at,
                   agent.choice().swap_ends});
}

}  // namespace wits::world
