#include "world/movement/doors.h"

#include "nav/breach.h"
#include "world/movement/moving.h"
#include "world/movement/paths.h"

namespace wits::world {
namespace {

constexpr float kAtTheDoor = 1;  // Metres.
constexpr int32_t kMostKnocks = 3;
constexpr Micros kBetweenKnocks = kSecond;
constexpr Micros kLockedFor = 10 * kSecond;

Intent LeaveDoor(const Agent& agent, const Intent& wanted, Micros next_try) {
  Walk& walk = agent.walk();
  walk.door = {};
  walk.knocks = 0;
  walk.knock_at = next_try;
  return wanted;
}

}  // namespace

bool FindDoor(const Agent& agent, const Errand& errand) {
  const State& state = agent.state;
  Walk& walk = agent.walk();
  if (!agent.archetype.opens_doors || state.obstacles.empty() || errand.intent.away() ||
      state.entities.Find(walk.door) != kNoRow || walk.knock_at > agent.now()) {
    return false;
  }
  const nav::Breach way = nav::FindBreach(
      state.ground, QueryFor(agent, errand), nav::BreachRule::kCheapest, [&](nav::ObstacleId id) {
        return RoleOf(state, state.obstacles.at(id)) == pack::KindRole::kDoor ? 1 : nav::kBarred;
      });
  if (way.blocker) walk.door = state.entities.HandleOf(state.obstacles.at(*way.blocker));
  walk.knocks = 0;
  return way.blocker.has_value();
}

Intent MindDoor(const Agent& agent, const Intent& wanted) {
  const Entities& entities = agent.state.entities;
  Walk& walk = agent.walk();
  const Row door = entities.Find(walk.door);
  if (door == kNoRow) return wanted;
  if (wanted.way == Way::kStand || wanted.away() || !entities.living(door) ||
      !entities.body[door].blocks_walking) {
    return LeaveDoor(agent, wanted, 0);
  }
  const Intent approach = {Way::kGo, door, entities.position[door], kAtTheDoor / 2, wanted.speed};
  if (agent.GapFrom(agent.position(), door, approach.place) > kAtTheDoor + agent.archetype.radius) {
    return HasGoneAsFarAsItCan(agent, approach) ? LeaveDoor(agent, wanted, agent.now() + kLockedFor)
                                                : approach;
  }
  if (walk.knock_at > agent.now()) return {};
  if (walk.knocks++ == kMostKnocks) return LeaveDoor(agent, wanted, agent.now() + kLockedFor);
  walk.knock_at = agent.now() + kBetweenKnocks;
  agent.Send(command::Operate{entities.Ref(door), "open"});
  return {};
}

}  // namespace wits::world
