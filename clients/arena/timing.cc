#include "clients/arena/timing.h"

#include <algorithm>

#include "pack/pack.h"

namespace wits::arena {

SkillTimings SkillTimingsOf(const pack::Pack& pack) {
  constexpr float kShortestAnimation = 0.2F;
  SkillTimings timings;
  for (const pack::Archetype& archetype : pack.archetypes) {
    if (archetype.timing != pack::Timing::kEngine) continue;
    for (const pack::Skill& skill : archetype.skills) {
      timings[archetype.name][skill.name] = {
          .animation = std::max(skill.recovery.constant, kShortestAnimation),
          .cooldown = skill.cooldown.constant};
    }
  }
  return timings;
}

}  // namespace wits::arena
