// What the arena knows of one thing in its game.
#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/time.h"
#include "base/vec3.h"
#include "wits/v1/frame.pb.h"
#include "wits/v1/reply.pb.h"

namespace wits::arena {

// The part of a body that Wits never hears of.
struct Build {
  float ap = 0;
  float def = 0;
  bool fixed = false;  // Other bodies cannot push it. A box or an obstacle is always fixed.
};

// How the stretch up to a corner is covered.
enum class Leg : uint8_t { kGround, kAir, kBlink };

Leg LegOf(v1::LinkKind kind);

struct Corner {
  Vec3 place;
  Leg leg = Leg::kGround;
};

// A velocity from Wits.
struct Drive {
  Vec3 velocity;
  bool airborne = false;
  Vec3 trend;  // The velocity of late, seen from above.
};

// A move whose path the arena must find itself.
struct Quest {
  Vec3 destination;
  float range = 0;
  uint64_t target = 0;  // Whom it approaches, if anyone.
  uint32_t target_generation = 0;
  std::optional<Vec3> planned_for;  // The destination of its path, while that holds.
};

// A body has a drive or a path, never both.
struct Walk {
  std::vector<Corner> path;
  size_t next = 0;       // The corner that it is making for.
  float speed = 0;       // Metres a second.
  uint64_t command = 0;  // The move to answer on arrival, if any.
  // What it approaches, if anything. When someone stands on the path's end, any spot as near to
  // this will do: then the path ends here, and the walk `stops_short` metres before.
  std::optional<Vec3> approaching;
  float stops_short = 0;
  std::optional<Drive> drive;
  std::optional<Quest> quest;
  bool falls_short = false;  // Of its quest.

  bool done() const { return next >= path.size(); }
  bool in_the_air() const { return !done() && path[next].leg != Leg::kGround; }
  v1::Outcome outcome() const {
    return falls_short ? v1::OUTCOME_UNREACHABLE : v1::OUTCOME_ARRIVED;
  }
};

// How a walker is getting past other bodies. It outlasts a path, since a chase has many.
struct Detour {
  float side = 0;       // 1 or -1 while it keeps to one side of them.
  float seconds = 0;    // Spent going sideways of late.
  float squeezing = 0;  // Seconds left of pushing straight through.
  bool off_path = false;
};

struct Body {
  uint64_t id = 0;
  // The parts as Wits last heard them, but for the transform.
  v1::Entity parts;
  Build build;

  Vec3 position;
  Vec3 facing{1, 0, 0};
  float hp = 100;
  float max_hp = 100;
  float mp = 100;
  float max_mp = 100;

  float radius = 0.4F;  // From `parts.body`. The arena cannot see an archetype's.
  float height = 2;     // From `parts.body`.
  Vec3 box;             // From `parts.body`; zero for a round body.
  int mesh = 0;         // The terrain's mesh for its size.

  Walk walk;
  bool flying = false;  // On its last move.
  Detour detour;
  std::optional<Vec3> turning_to;
  std::optional<float> turn_rate;          // Of that turn, if Wits ordered it.
  v1::Decision decision;                   // The last that Wits sent; empty unless it is an agent.
  std::string winding_up;                  // The skill that it telegraphs, if any.
  bool aim_locked = false;                 // In that telegraph.
  std::map<std::string, float> cooldowns;  // Seconds, by skill, as its spawn command gave them.

  // For the game's own bots to obey. Wits looks after agents.
  uint64_t taunted_by = 0;
  Micros taunted_until = 0;

  std::optional<v1::Body> shape_when_shut;  // Of a door that was opened.

  bool spawned = false;  // By a spawn command, of the director's or of its owner's.
  Micros died_at = kNever;

  bool alive() const { return hp > 0; }
  bool is_box() const { return box.x > 0 && box.z > 0; }
  bool blocks_walking() const { return parts.body().blocks_walking(); }
  bool is_agent() const { return !parts.identity().archetype().empty(); }
  bool is_open() const { return shape_when_shut && !blocks_walking(); }
  bool fixed() const { return build.fixed || is_box() || blocks_walking(); }
  bool HasStatus(std::string_view name) const;
};

// In order of id, so that every run visits them alike.
using Bodies = std::map<uint64_t, Body>;

inline Vec3 FromWire(const v1::Vector3& v) { return {v.x(), v.y(), v.z()}; }
void ToWire(Vec3 v, v1::Vector3& wire);

float DistanceToSegment(Vec3 point, Vec3 a, Vec3 b);

// Where a point lies from a body's outline, seen from above.
struct Clearance {
  float metres = 0;  // Negative inside.
  Vec3 outward;      // Level, and of length 1.
};
Clearance ClearanceOf(Vec3 point, const Body& body);

// Metres between two bodies' surfaces; 0 if they overlap.
float Gap(const Body& a, const Body& b);

// Whether every other body that is alive or fixed stands more than `margin` metres from `site`.
bool IsVacant(const Body& site, const Bodies& bodies, float margin);

}  // namespace wits::arena
