// Where an agent has been told to go and to look.
#pragma once

#include <cstdint>
#include <vector>

#include "base/time.h"
#include "base/vec3.h"
#include "world/entities/row.h"

namespace wits::world {

enum class Way : uint8_t { kStand, kMarch, kChase, kBackOff, kFlee };

// What an agent wants of its legs.
struct Intent {
  Way way = Way::kStand;
  Row target = kNoRow;
  Vec3 place;       // Of the target, or the point.
  float range = 0;  // The gap to close in to, or to get away to.
  float speed = 0;

  bool away() const { return way == Way::kBackOff || way == Way::kFlee; }
};

struct Walk {
  Intent intent;  // As last planned. It outlasts a path that ended short.
  Vec3 destination;
  Vec3 planned_from;
  bool partial = false;
  bool refused = false;  // By the engine: then even a target that moves waits for `retry_at`.
  uint64_t command = 0;

  std::vector<Vec3> path;  // Corners still ahead; empty when it stands.
  Vec3 leg_start;          // The corner last passed.

  Micros check_at = 0;  // When to see whether it has got anywhere since `checked_position`.
  Vec3 checked_position;
  Micros retry_at = 0;     // No new path before this, unless the intent changes.
  Micros back_off_at = 0;  // It stands and fights until then.

  Vec3 faced;  // The direction last commanded.
  Micros faced_at = 0;

  bool walking() const { return !path.empty(); }
};

}  // namespace wits::world
