// Which tactics, weapons and skills an agent may choose. Each function gives the reason against an
// option, or null, so that choosing and explaining cannot disagree.
#pragma once

#include <cstdint>
#include <optional>

#include "world/agent.h"

namespace wits::world {

// An agent's target as it lies at this think. What is costly is worked out when first wanted.
class Aim {
 public:
  Aim(const AgentView& agent, const ThreatEntry& target)
      : target_(&target), gap_(agent.GapTo(target)) {}

  const ThreatEntry& target() const { return *target_; }
  float gap() const { return gap_; }
  bool InClearLine(const AgentView& agent);
  bool InArc(const AgentView& agent, float arc);

 private:
  const ThreatEntry* target_;
  float gap_;
  std::optional<bool> clear_;
};

// Its longest attack range.
float Reach(const AgentView& agent);

const char* WhyNotTactic(const AgentView& agent, int32_t tactic);
const char* WhyNotWeapon(const AgentView& agent, int32_t weapon);

// Reasons that neither waiting a moment nor moving would mend.
const char* WhyNotViable(const AgentView& agent, int32_t skill_index);
// Reasons that hold for every skill.
const char* WhyNotAct(const AgentView& agent);
const char* WhyNotSkill(const AgentView& agent, int32_t skill_index, Aim& aim);

inline bool FitsWeapon(const AgentView& agent, const pack::Skill& skill) {
  return skill.weapon == kNone || skill.weapon == agent.choice().weapon;
}

// When the last of the timers that hold a skill back ends.
Micros SkillDueAt(const AgentView& agent, int32_t skill);

}  // namespace wits::world
