// Skills that choose their own targets, among enemies, friends or the agent itself.
#pragma once

#include <optional>

#include "world/agent.h"

namespace wits::world {

// The best of those that the skill could be used on now, or with `anywhere` wherever they stand.
std::optional<ThreatEntry> PickSkillTarget(const AgentView& agent, const pack::Skill& skill,
                                           bool anywhere = false);

}  // namespace wits::world
