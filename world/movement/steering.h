// With `steering: velocity`, turns every walk into this frame's velocity.
#pragma once

#include <vector>

#include "base/parallel.h"
#include "nav/steering/crowd.h"
#include "world/output.h"
#include "world/state.h"

namespace wits::world {

// Holds scratch memory only.
class Steering {
 public:
  // Sets the walks' velocities, and lists their rows in `output.steered`.
  void Steer(State& state, Output& output, Parallel& parallel);

 private:
  void Gather(State& state, std::vector<Row>& steered);

  nav::Crowd crowd_;
  std::vector<nav::Body> bodies_;
  std::vector<nav::Walker> walkers_;
  std::vector<nav::SteeringStep> steps_;
};

}  // namespace wits::world
