// Where a skill is aimed, and how fast an agent comes round.
#pragma once

#include "world/agent.h"

namespace wits::world {

// The entry for `other`; for one who is not listed, such as a friend, one that has its true place.
ThreatEntry EntryFor(const AgentView& agent, Row other);

// Where the target is, or will be when a projectile that leaves after `delay` meets it.
Vec3 TrueAim(const AgentView& agent, const pack::Skill& skill, const ThreatEntry& target,
             Micros delay);

// Moves `aim` off for a warning shot or a failed roll of accuracy, and says whether it did.
bool SpoilAim(const Agent& agent, const pack::Skill& skill, Row target, Vec3& aim);

// In every frame: Choice::heading follows the engine's facing at the turn rate.
void Turn(const Agent& agent);

}  // namespace wits::world
