#include "world/movement/intent.h"

#include <algorithm>
#include <cmath>
#include <limits>

#include "world/choice/usable.h"
#include "world/movement/paths.h"
#include "world/senses/sensing.h"
#include "world/threat/threat.h"

namespace wits::world {
namespace {

// In metres. An agent sets off again only beyond the second, so that a nudge does not move it.
constexpr float kArrived = 0.5F;
constexpr float kStillThere = 1.5F;
constexpr float kOnSpot = 0.6F;
// With no sign of its target for this long, an agent goes to look.
constexpr Micros kSearchAfter = 2 * kSecond;

// The gaps at which an agent wants to stand.
struct Band {
  float nearest = 0;
  float furthest = std::numeric_limits<float>::infinity();
};

// The band of the shortest of the skills that `counts` accepts.
template <typename Counts>
std::optional<Band> SkillBand(const AgentView& agent, Counts counts) {
  std::optional<Band> band;
  for (int32_t index = 0; index < std::ssize(agent.archetype.skills); ++index) {
    const pack::Skill& skill = agent.archetype.skills[index];
    const float range = agent.Value(skill.range);
    if (counts(index, skill) && (!band || range < band->furthest)) {
      band = {std::min(agent.Value(skill.min_range), range), range};
    }
  }
  return band;
}

bool CanUse(const AgentView& agent, int32_t index, const pack::Skill& skill) {
  return FitsWeapon(agent, skill) && WhyNotViable(agent, index) == nullptr;
}

// A chaser closes in until its shortest skill works. With none that it can use now, it waits
// where they would.
Band ChaseBand(const AgentView& agent) {
  const auto usable = [&](int32_t i, const pack::Skill& skill) { return CanUse(agent, i, skill); };
  if (const std::optional<Band> band = SkillBand(agent, usable)) return *band;
  return SkillBand(agent, [](int32_t, const pack::Skill&) { return true; })
      .value_or(Band{0, kStillThere});
}

// One that keeps its range stays where its ranged skills work, and comes closer only when it has
// none left.
Band KeptBand(const AgentView& agent, const pack::Tactic& tactic) {
  const float melee_range = agent.Value(agent.archetype.threat.melee_range);
  Band band = SkillBand(agent, [&](int32_t index, const pack::Skill& skill) {
                return CanUse(agent, index, skill) && agent.Value(skill.range) > melee_range;
              }).value_or(ChaseBand(agent));
  if (const float range = agent.Value(tactic.range); range > 0) band.furthest = range;
  if (const float min_range = agent.Value(tactic.min_range); min_range > 0) {
    band.nearest = min_range;
    if (agent.Value(tactic.range) == 0) band.furthest = std::max(band.furthest, min_range + 2);
  } else if (band.furthest > melee_range) {
    band.nearest = std::max(band.nearest, band.furthest / 3);
  }
  band.nearest = std::min(band.nearest, band.furthest);
  return band;
}

// It stops a little inside the band, so that the target's next step does not start it again.
float Inset(const Band& band) {
  return std::min(std::clamp(0.1F * band.furthest, 0.4F, 2.0F), (band.furthest - band.nearest) / 2);
}

Intent StayInBand(const AgentView& agent, const ThreatEntry& target, const Band& band, Way closing,
                  float speed) {
  const Walk& walk = agent.walk();
  const auto is_on = [&](Way way) { return walk.walking() && walk.intent.way == way; };
  const float gap = agent.GapTo(target);
  if (target.vanished || (!target.sensed && agent.now() - target.last_sign >= kSearchAfter)) {
    return gap > 0 ? Intent{closing, target.row, target.known, 0, speed} : Intent();
  }
  const float stop = band.furthest - Inset(band);
  const bool closing_in = is_on(Way::kChase) || is_on(Way::kMarch);
  if (gap > (closing_in ? stop : band.furthest) || !HasClearLine(agent, target)) {
    return {closing, target.row, target.known, stop, speed};
  }
  const float room = band.nearest + Inset(band);
  if (is_on(Way::kBackOff) ? gap < room : gap < band.nearest && walk.back_off_at <= agent.now()) {
    return {Way::kBackOff, target.row, target.known, room, speed};
  }
  return {};
}

Intent Flee(const AgentView& agent, const ThreatEntry& target, float distance, float speed) {
  const bool fleeing = agent.walk().walking() && agent.walk().intent.way == Way::kFlee;
  if (agent.GapTo(target) >= (fleeing ? distance : 0.8F * distance)) return {};
  return {Way::kFlee, target.row, target.known, distance, speed};
}

// An agent that has arrived is not set off again by a nudge.
Intent GoTo(const AgentView& agent, Way way, Vec3 point, float speed, float still_there) {
  const Vec3 left = point - agent.position();
  const float arrived = agent.walk().walking() ? std::min(kArrived, still_there / 3) : still_there;
  if (Length(Flat(left)) <= arrived && std::abs(left.y) <= agent.archetype.height) return {};
  return {way, kNoRow, point, kArrived, speed};
}

Intent Fight(const AgentView& agent, const ThreatEntry& target, float speed) {
  if (agent.choice().tactic == kNone) return {};
  const pack::Tactic& tactic = agent.archetype.tactics[agent.choice().tactic];
  speed *= agent.Value(tactic.pace);
  switch (tactic.move) {
    case pack::Movement::kHold:
      break;
    case pack::Movement::kPosition:
      if (agent.walk().spot)
        return GoTo(agent, Way::kTakePosition, *agent.walk().spot, speed, kOnSpot);
      [[fallthrough]];
    case pack::Movement::kChase:
      return StayInBand(agent, target, ChaseBand(agent), Way::kChase, speed);
    case pack::Movement::kKeepRange:
      return StayInBand(agent, target, KeptBand(agent, tactic), Way::kChase, speed);
    case pack::Movement::kFlee:
      return Flee(agent, target, agent.Value(tactic.flee_distance), speed);
  }
  return {};
}

Intent March(const AgentView& agent, const ThreatEntry* goal, float speed) {
  if (goal != nullptr) {
    const Band band = {0, agent.archetype.skills.empty() ? kStillThere : Reach(agent)};
    return StayInBand(agent, *goal, band, Way::kMarch, speed);
  }
  if (!agent.archetype.goal_point) return {};
  return GoTo(agent, Way::kMarch, *agent.archetype.goal_point, speed, kStillThere);
}

bool CanMove(const AgentView& agent) {
  const Action& action = agent.action();
  return agent.living() && !agent.affected(kHardControl | pack::kRooted | pack::kDisplaced) &&
         !agent.state.entities.body[agent.row].blocks_walking &&
         (!action.busy() || agent.archetype.skills[action.skill].while_moving);
}

}  // namespace

Intent WantedMove(const AgentView& agent) {
  if (!CanMove(agent)) return {};
  const float speed = agent.Value(agent.archetype.speed);
  if (agent.choice().mode == Mode::kReturn) {
    return speed > 0 ? Intent{Way::kReturn, kNoRow, agent.leash().anchor, kArrived, speed}
                     : Intent();
  }
  const ThreatEntry* target = FindEntry(agent, agent.choice().target);
  const Intent intent = agent.choice().mode == Mode::kCombat ? Fight(agent, *target, speed)
                                                             : March(agent, target, speed);
  return intent.speed > 0 ? intent : Intent();
}

Intent WantedFooting(const Agent& agent) {
  Walk& walk = agent.walk();
  const bool regaining = walk.intent.way == Way::kRegainGround && walk.walking();
  if (!(walk.check_ground || regaining) || !CanMove(agent)) return {};
  walk.check_ground = false;
  const float speed = agent.Value(agent.archetype.speed);
  if (speed == 0 || agent.archetype.flies || agent.state.engine_navigates()) return {};
  const std::optional<Vec3> ground = NearestFooting(agent);
  // The mesh keeps a radius from every wall, and standing nearer to one than that is no harm.
  const float allowed =
      regaining ? 0.1F : agent.state.pack.bake.sizes[agent.archetype.mesh].radius + 0.2F;
  if (!ground || Length(Flat(*ground - agent.position())) <= allowed) return {};
  walk.check_ground = true;
  return {Way::kRegainGround, kNoRow, *ground, 0, speed};
}

}  // namespace wits::world
