// What the arena knows of one thing in its game.
#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <optional>
#include <string>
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
  bool fixed = false;  // Other bodies cannot push it. A box is always fixed.
};

struct Walk {
  std::vector<Vec3> path;
  size_t next = 0;       // The corner that it is making for.
  float speed = 0;       // Metres a second.
  uint64_t command = 0;  // The move to answer on arrival, if any.
  // What it approaches, if anything. When someone stands on the path's end, any spot as near to
  // this will do: then the path ends here, and the walk `stops_short` metres before.
  std::optional<Vec3> approaching;
  float stops_short = 0;

  bool done() const { return next >= path.size(); }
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
  Vec3 box;             // From `parts.body`; zero for a round body.
  int mesh = 0;         // The terrain's mesh for its radius.

  Walk walk;
  Detour detour;
  std::optional<Vec3> turning_to;
  v1::Decision decision;   // The last that Wits sent; empty unless it is an agent.
  std::string winding_up;  // The skill that it telegraphs, if any.

  bool spawned = false;  // By a spawn command.
  Micros died_at = kNever;

  bool alive() const { return hp > 0; }
  bool is_box() const { return box.x > 0 && box.z > 0; }
  bool fixed() const { return build.fixed || is_box(); }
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

}  // namespace wits::arena
