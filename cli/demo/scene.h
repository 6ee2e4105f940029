// What the demo's two pictures, the text map and the SVG, have in common.
#pragma once

#include <string>
#include <vector>

#include "base/vec3.h"
#include "clients/arena/siege/siege.h"

namespace wits::cli {

// The part of a level where the fight is, seen from above.
struct Scene {
  Vec3 low;
  Vec3 high;
  std::vector<std::vector<Vec3>> ground;  // Convex polygons.
  std::vector<Vec3> spawn_points;

  float width() const { return high.x - low.x; }
  float depth() const { return high.z - low.z; }
};

Scene SceneOf(const arena::Siege& siege);
Scene SceneOf(const nav::Terrain& whole_level);

// A monster's archetype, a hero's class, or a building's kind.
const std::string& NameOf(const arena::Body& body);

// The corners of a box, seen from above.
std::vector<Vec3> OutlineOf(const arena::Body& box);

// Such as "1:05".
std::string ClockText(Micros time);
// Such as "@ knight  80%  priest 100%", and "archer 2  grunt 5".
std::string PlayersLine(const arena::Arena& arena);
std::string AgentsLine(const arena::Arena& arena);

}  // namespace wits::cli
