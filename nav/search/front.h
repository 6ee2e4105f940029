// The obstacles that part an agent's ground from its goal.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "nav/mesh/scratch_table.h"
#include "nav/search/goals.h"
#include "nav/search/passage.h"

namespace wits::nav {

class Front {
 public:
  // Returns whether a goal can be reached, through obstacles or not.
  bool Find(Passage& passage, PolygonRef start, std::span<const Goal> goals);

  // The indices of those that the agent can touch, and that have something new behind them on the
  // way to a goal: ground, another obstacle, or the goal. Some come more than once. A tower that
  // stands free or leans on a wall has nothing new behind it, and nor has a spur of wall.
  std::span<const int32_t> obstacles() const { return obstacles_; }

 private:
  static constexpr int32_t kOwn = 0;     // Reached without breaking anything.
  static constexpr int32_t kBeyond = 1;  // Leads to a goal without a return to the agent's ground.

  void FloodOwnGround(Passage& passage, int32_t start);
  void FloodFromGoals(Passage& passage);
  bool Touchable(int32_t obstacle) const {
    return touchable_.Get(obstacle) != ScratchTable::kEmpty;
  }
  bool IsNew(const Region& region) const;

  ScratchTable side_;       // By region.
  ScratchTable touchable_;  // By obstacle.
  std::vector<int32_t> flooded_;
  std::vector<int32_t> obstacles_;
};

}  // namespace wits::nav
