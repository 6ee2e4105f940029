// Turns a walker's intent into a velocity that keeps clear of other bodies and of walls.
#pragma once

#include "nav/mesh/mesh.h"
#include "nav/steering/follow.h"
#include "nav/steering/neighbours.h"
#include "nav/steering/recall.h"

namespace wits::nav::steering {

struct Situation {
  const Mesh& mesh;
  const Disc& self;
  const Intent& intent;
  const Neighbours& neighbours;
  float top_speed;
  float seconds;  // For which the command will hold.
  float lead;     // Seconds until it takes effect.
};

// How far from its rim a walker needs to know of other bodies, in metres.
float Reach(float top_speed, float seconds);

Vec2 Avoid(const Situation& situation, Recall& recall);

}  // namespace wits::nav::steering
