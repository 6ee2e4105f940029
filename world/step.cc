#include "world/step.h"

#include <algorithm>
#include <tuple>

#include "world/behaviour/acting.h"
#include "world/behaviour/leash.h"
#include "world/choice/options.h"
#include "world/choice/target.h"
#include "world/choice/tunables.h"
#include "world/director/director.h"
#include "world/entities/lifecycle.h"
#include "world/events.h"
#include "world/movement/moving.h"
#include "world/movement/obstacles.h"
#include "world/movement/positions.h"
#include "world/senses/sensing.h"
#include "world/senses/sight.h"
#include "world/senses/sleep.h"
#include "world/threat/threat.h"

namespace wits::world {
namespace {

void AdvanceTimers(State& state, Batch& batch) {
  RefreshTunables(state, batch);
  for (const Row row : batch.rows) Decay({state, row, batch.out});
}

void SettleAndListThinkers(State& state, Batch& batch) {
  batch.thinkers.clear();
  for (const Row row : batch.rows) {
    const Agent agent(state, row, batch.out);
    if (state.tables_stale) DropTheGone(agent);
    DieOrRevive(agent);
    CheckLeash(agent);
    if (!agent.thinks() && IsDueToThink(agent)) state.attention.thinks[row] = 1;
    const Mode mode = agent.choice().mode;
    if (agent.thinks() && mode != Mode::kDead && mode != Mode::kReturn)
      batch.thinkers.push_back(row);
  }
  batch.out.work.thinks += std::ssize(batch.thinkers);
}

void SenseAll(State& state, Batch& batch) {
  for (const Row row : batch.thinkers) Sense({state, row, batch.out});
}

void Choose(State& state, Batch& batch) {
  ChooseTargets(state, batch);
  for (const Row row : batch.thinkers) AdvanceAction({state, row, batch.out});
  ChooseOptions(state, batch);
  for (const Row row : batch.thinkers) {
    if (WantsSpot({state, row, batch.out})) batch.out.seeking.push_back(row);
  }
}

void ReviewWalks(State& state, Batch& batch) {
  for (const Row row : batch.rows) ReviewWalk({state, row, batch.out});
}

Reported DecisionOf(const State& state, Row row) {
  const Choice& choice = state.minds.choice[row];
  const uint64_t target = choice.target == kNoRow ? 0 : state.entities.serial[choice.target];
  return {true, choice.mode, target, choice.tactic, choice.weapon, state.minds.walk[row].stuck()};
}

void Conclude(State& state, Batch& batch) {
  for (const Row row : batch.rows) {
    const Agent agent(state, row, batch.out);
    FaceTarget(agent);
    if (DecisionOf(state, row) != state.minds.reported[row]) batch.out.decided.push_back(row);
    if (agent.thinks() && CanSleep(agent)) batch.out.sleepy.push_back(row);
    state.attention.thinks[row] = 0;
  }
}

void NoteReported(State& state, Row row) {
  Reported& reported = state.minds.reported[row];
  if (reported.ever) --state.agents_by_mode[static_cast<size_t>(reported.mode)];
  reported = DecisionOf(state, row);
  ++state.agents_by_mode[static_cast<size_t>(reported.mode)];
}

void PutInOrder(const State& state, Outbox& said) {
  std::ranges::sort(said.commands, {}, [](const Command& command) {
    return std::tuple(command.entity.id, command.id);
  });
  std::ranges::sort(said.decided, {}, [&](Row row) { return state.entities.id[row]; });
  std::ranges::sort(said.sight_wanted);
  said.sight_wanted.erase(std::ranges::unique(said.sight_wanted).begin(), said.sight_wanted.end());
}

void CloseFrame(State& state, Outbox& said) {
  PutInOrder(state, said);
  for (const Row row : said.decided) NoteReported(state, row);
  for (const Row row : said.sleepy) PutToSleep(state, row);
  Attention& attention = state.attention;
  for (const Row row : attention.with_changed_statuses) attention.statuses_changed[row] = 0;
  attention.with_changed_statuses.clear();
}

}  // namespace

void RunFrame(State& state, const Input& input, Output& output, Workspace& workspace,
              Parallel& parallel, StageWatcher& watcher) {
  Batches& batches = workspace.batches;
  const auto run = [&](void (*stage)(State&, Batch&)) {
    batches.Run(parallel, [&](Batch& batch) { stage(state, batch); });
    batches.Collect(output.agents);
  };
  state.before = state.frame == 0 ? input.time : state.now;
  state.now = input.time;
  ++state.frame;

  ApplyUpdates(state, input, output);
  for (const SightLine& line : input.sight_lines) NoteSightLine(state, line);
  watcher.StageEnded(Stage::kEntities);

  batches.Group(state);
  run(AdvanceTimers);
  watcher.StageEnded(Stage::kTimers);

  ApplyEvents(state, input, workspace.gains, output);
  watcher.StageEnded(Stage::kEvents);

  ApplyRemovals(state, input);
  CommitObstacles(state, parallel);
  batches.Group(state);
  run(SettleAndListThinkers);
  FreeLeavingRows(state);
  watcher.StageEnded(Stage::kRemovals);

  RefreshGoals(state);
  run(SenseAll);
  watcher.StageEnded(Stage::kSense);

  run(Choose);
  ChooseSpots(state, output.agents);
  watcher.StageEnded(Stage::kChoose);

  run(ReviewWalks);
  workspace.planning.Plan(state, output.agents, parallel);
  watcher.StageEnded(Stage::kPaths);

  workspace.steering.Steer(state, output, parallel);
  run(Conclude);
  CloseFrame(state, output.agents);
  watcher.StageEnded(Stage::kSteer);

  RunDirector(state, output);
  watcher.StageEnded(Stage::kDirector);
}

void DeriveAfterRestore(State& state, Workspace& workspace) {
  for (Row row = 0; row < state.entities.size(); ++row) {
    state.index.Put(row, state.entities.position[row], state.entities.faction[row]);
    if (state.entities.is_agent(row)) NoteReported(state, row);
    if (state.entities.body[row].blocks()) NoteObstacle(state, row);
  }
  state.ground.Commit();
  workspace.batches.Group(state);
  workspace.batches.Run(Serial(), [&](Batch& batch) {
    RefreshTunables(state, batch);
    batch.out.Clear();
  });
  // Another pack may have other friends and goals.
  state.tables_stale = true;
}

}  // namespace wits::world
