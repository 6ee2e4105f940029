// The arena's physics: bodies walk their paths, step round each other, turn, and are pushed apart.
// One that Wits steers by velocity does just as it is told. Every step on the ground slides along
// it, so nothing passes through a wall.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "base/vec3.h"
#include "clients/arena/body.h"
#include "nav/navigator.h"

namespace wits::arena {

struct Arrival {
  uint64_t body = 0;
  uint64_t command = 0;
  v1::Outcome outcome = v1::OUTCOME_ARRIVED;
};

class Movement {
 public:
  // `turn_rate` is in degrees a second.
  Movement(const nav::Navigator& ground, float turn_rate)
      : ground_(ground), turn_rate_(turn_rate) {}

  // Sets a body on a path. One that comes late is joined where the body has got to.
  void Begin(Body& body, Walk walk) const;

  // Returns the commanded walks that ended, which last until the next call.
  std::span<const Arrival> Advance(Bodies& bodies, float seconds);

 private:
  struct Place {
    float x = 0;
    Body* body = nullptr;
  };

  // False once everything is at rest.
  bool Step(float seconds);
  void FindNeighbours(const Body& body);
  void Act(Body& body, float seconds);
  void WalkOn(Body& body, float seconds);
  void Push(Body& body, Vec3 offset) const;
  void GiveUpTakenEnd(Body& body) const;
  bool CanLeaveCorner(const Body& body) const;
  void RegainPath(Body& body);
  Vec3 Steer(Body& body, Vec3 wanted, float look, float seconds) const;
  std::optional<Vec3> WayRound(const Body& body, Vec3 wanted, float look, float side) const;
  const Body* Blocker(const Body& body, Vec3 direction, float look) const;
  Vec3 Shove(const Body& body, float seconds) const;
  void KeepOutOfFixed(Body& body) const;
  void Turn(Body& body, Vec3 direction, float seconds) const;

  const nav::Navigator& ground_;
  float turn_rate_;
  std::vector<Place> loose_;  // The living bodies that can be pushed, in order of x.
  float widest_loose_ = 0;
  std::vector<Body*> fixed_;             // But for obstacles, which are part of the ground.
  std::vector<const Body*> neighbours_;  // Of the body in hand.
  std::vector<Vec3> shoves_;             // For each of `loose_`.
  std::vector<Arrival> arrivals_;
  nav::Path path_;
};

}  // namespace wits::arena
