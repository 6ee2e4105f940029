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
  size_t next = 0;  // The corner that it is making for.
  float speed = 0;  // Metres a second.

  bool done() const { return next >= path.size(); }
};

struct Body {
  uint64_t id = 0;
  // The parts last put, but for the transform and the vitals, which are the fields below.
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

// The point of a body's outline that is nearest to `point`, seen from above; `point` if inside.
Vec3 NearestOn(const Body& body, Vec3 point);

// Metres between two bodies' surfaces; 0 if they overlap.
float Gap(const Body& a, const Body& b);

}  // namespace wits::arena
