// Finds paths for a frame's errands, within the frame's budget.
#pragma once

#include <vector>

#include "base/parallel.h"
#include "nav/planner.h"
#include "world/agent.h"

namespace wits::world {

// Holds scratch memory only.
class Planning {
 public:
  // Takes the errands in `out`. Those who have waited longest come first, so nobody starves; the
  // rest ask again in the next frame.
  void Plan(State& state, Outbox& out, Parallel& parallel);

 private:
  nav::Planner planner_;
  std::vector<nav::PathQuery> queries_;
  std::vector<nav::Path> paths_;
  nav::Path direct_;
};

}  // namespace wits::world
