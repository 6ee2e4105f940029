// What the arena must know to time skills itself, for archetypes with `timing: engine`. A real
// engine has this in its own assets.
#pragma once

#include <map>
#include <string>

namespace wits::pack {
struct Pack;
}

namespace wits::arena {

// Seconds.
struct SkillTiming {
  float animation = 0;  // On average, after any channel. Each is from half to 1.5 times as long.
  float cooldown = 0;
};

// By archetype, and then by skill.
using SkillTimings = std::map<std::string, std::map<std::string, SkillTiming>>;

// For the pack's archetypes that leave timing to the engine. An animation stands in for the
// skill's recovery. A number that is an expression counts as its key's default.
SkillTimings SkillTimingsOf(const pack::Pack& pack);

}  // namespace wits::arena
