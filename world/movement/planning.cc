#include "world/movement/planning.h"

#include <algorithm>
#include <tuple>

#include "world/movement/doors.h"
#include "world/movement/moving.h"
#include "world/movement/paths.h"

namespace wits::world {

void Planning::Plan(State& state, Outbox& out, Parallel& parallel) {
  std::vector<Errand>& errands = out.errands;
  const auto set_off = [&](const Agent& agent, const Errand& errand, nav::Path& path, bool flies) {
    if (!agent.state.engine_navigates() && !flies && path.status == nav::PathStatus::kComplete &&
        !Reaches(agent, errand.intent, path)) {
      path.status = nav::PathStatus::kPartial;
    }
    ++out.work.paths;
    if (path.status != nav::PathStatus::kComplete && FindDoor(agent, errand)) return;
    EndBeside(agent, errand.intent, path);
    SetOff(agent, errand, path, flies);
  };
  std::erase_if(errands, [&](const Errand& errand) {
    const Agent agent(state, errand.row, out);
    if (!FindDirectPath(agent, errand, direct_)) return false;
    set_off(agent, errand, direct_, agent.archetype.flies);
    return true;
  });
  if (errands.empty()) return;

  std::ranges::sort(errands, {}, [&](const Errand& errand) {
    return std::tuple(state.minds.walk[errand.row].waiting_since, state.entities.id[errand.row]);
  });
  queries_.clear();
  for (const Errand& errand : errands) {
    queries_.push_back(QueryFor({state, errand.row, out}, errand));
  }
  paths_.resize(std::max(paths_.size(), errands.size()));
  planner_.Plan(state.ground, queries_, state.pack.path_budget,
                std::span(paths_).first(errands.size()), parallel);
  for (size_t i = 0; i < errands.size(); ++i) {
    const Agent agent(state, errands[i].row, out);
    if (paths_[i].status == nav::PathStatus::kOutOfBudget) {
      ++out.work.paths_deferred;
      continue;
    }
    if (paths_[i].status == nav::PathStatus::kNone) FindWayToGround(agent, paths_[i]);
    set_off(agent, errands[i], paths_[i], false);
  }
  errands.clear();
}

}  // namespace wits::world
