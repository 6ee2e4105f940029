// Half-planes of permitted velocities, and the velocity among them that is nearest to a wish. The
// method is ORCA (van den Berg, Guy, Lin and Manocha, "Reciprocal n-body collision avoidance").
#pragma once

#include <span>

#include "nav/steering/neighbours.h"
#include "nav/steering/vec2.h"

namespace wits::nav::steering {

// Permits the velocities v for which Along(v, normal) >= least.
struct Limit {
  Vec2 normal;  // Of length 1.
  float least;
};

struct Encounter {
  Vec2 offset;    // From the walker to the other body; not zero.
  Vec2 closing;   // The walker's velocity less the other's.
  float radius;   // Of the two together.
  float horizon;  // Seconds for which they must not touch.
  float parting;  // Seconds in which to undo an overlap.
  float share;    // Of the change of velocity, that falls to the walker.
};

Limit LimitFor(const Encounter& encounter, Vec2 velocity);

// `limits` come most important first. One that cannot be met along with those before it is eased
// until it permits standing still, or else is dropped.
Vec2 NearestPermitted(Vec2 wish, float top_speed, std::span<const Limit> limits);

inline constexpr int kMostLimits = 19;

}  // namespace wits::nav::steering
