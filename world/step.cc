#include "world/step.h"

#include <algorithm>
#include <tuple>

#include "world/behaviour/acting.h"
#include "world/behaviour/aiming.h"
#include "world/behaviour/leash.h"
#include "world/behaviour/tokens.h"
#include "world/choice/options.h"
#include "world/choice/target.h"
#include "world/choice/tunables.h"
#include "world/director/director.h"
#include "world/entities/deaths.h"
#include "world/entities/lifecycle.h"
#include "world/events.h"
#include "world/groups/summons.h"
#include "world/movement/facing.h"
#include "world/movement/moving.h"
#include "world/movement/obstacles.h"
#include "world/movement/positions.h"
#include "world/scripts/running.h"
#include "world/scripts/triggers.h"
#include "world/senses/hearing.h"
#include "world/senses/sensing.h"
#include "world/senses/sight.h"
#include "world/senses/sleep.h"
#include "world/temper/moods.h"
#include "world/temper/mutations.h"
#include "world/threat/breach.h"
#include "world/threat/threat.h"
#include "world/threat/watching.h"

namespace wits::world {
namespace {

void AdvanceTimers(State& state, Batch& batch) {
  RefreshTunables(state, *batch.archetype, batch.rows, batch.out);
  for (const Row row : batch.rows) Decay({state, row, batch.out});
}

void Settle(State& state, Batch& batch) {
  for (const Row row : batch.rows) {
    const Agent agent(state, row, batch.out);
    if (state.tables_stale) DropTheGone(agent);
    Turn(agent);
    CheckLeash(agent);
    MindCorpse(agent);
    MindStay(agent);
    MindBlocker(agent);
    if (!agent.thinks() && IsDueToThink(agent)) state.attention.thinks[row] = 1;
  }
}

void ListThinkers(State& state, Batch& batch) {
  batch.thinkers.clear();
  for (const Row row : batch.rows) {
    const Agent agent(state, row, batch.out);
    if (agent.thinks() && agent.alert()) batch.thinkers.push_back(row);
  }
}

void SenseAll(State& state, Batch& batch) {
  ListThinkers(state, batch);
  for (const Row row : batch.thinkers) Sense({state, row, batch.out});
  InferMoods(state, batch);
  for (const Row row : batch.rows) {
    const Agent agent(state, row, batch.out);
    if (!agent.thinks()) continue;
    if (agent.mode() == Mode::kInvestigate) Investigate(agent);
    AdvanceAction(agent);
    ExposeToMutations(agent);
    WatchTriggers(agent);
  }
}

// Runs one step of tracing for those of `thoughts` whose agents think in this batch.
void Trace(const State& state, const Batch& batch, std::span<Thought> thoughts,
           void (*step)(const AgentView&, Thought&)) {
  for (Thought& thought : thoughts) {
    const Row row = state.entities.Find(thought.entity);
    if (std::ranges::count(batch.rows, row) == 0 || state.attention.thinks[row] == 0) continue;
    Outbox unused;
    thought.archetype = batch.archetype;
    step({state, row, unused}, thought);
  }
}

void Choose(State& state, Batch& batch, std::span<Thought> thoughts) {
  ListThinkers(state, batch);
  batch.out.work.thinks += std::ssize(batch.thinkers);
  Trace(state, batch, thoughts, TraceSenses);
  Trace(state, batch, thoughts, TraceTarget);
  ChooseTargets(state, batch);
  for (const Row row : batch.thinkers) ReleaseToken({state, row, batch.out});
  Trace(state, batch, thoughts, TraceTactic);
  ChooseTactics(state, batch);
  Trace(state, batch, thoughts, TraceWeapon);
  ChooseWeapons(state, batch);
  Trace(state, batch, thoughts, TraceSkill);
  ChooseSkills(state, batch);
  for (const Row row : batch.thinkers) {
    if (WantsSpot({state, row, batch.out})) batch.out.seeking.push_back(row);
  }
  if (batch.archetype->attack_tokens == 0) return;
  for (const Row row : batch.rows) {
    if (NeedsToken({state, row, batch.out})) batch.out.contending.push_back(row);
  }
}

void ReviewWalks(State& state, Batch& batch) {
  for (const Row row : batch.rows) ReviewWalk({state, row, batch.out});
}

Reported DecisionOf(const State& state, Row row) {
  const Choice& choice = state.minds.choice[row];
  const uint64_t target = choice.target == kNoRow ? 0 : state.entities.serial[choice.target];
  const Scripts& scripts = state.minds.scripts[row];
  return {.ever = true,
          .archetype = state.entities.archetype[row],
          .mode = choice.mode,
          .target_serial = target,
          .tactic = choice.tactic,
          .weapon = choice.weapon,
          .stuck = state.minds.walk[row].stuck(),
          .marks = state.entities.marks[row],
          .phase = scripts.phase,
          .task = scripts.task,
          .mutations = state.minds.temper[row].active};
}

// Looking for hostiles further out costs as much as sensing, so one that has found some waits
// before it looks again. When it falls asleep changes no result.
bool IsBedtime(const AgentView& agent) {
  const uint64_t serial = agent.state.entities.serial[agent.row];
  return serial >= agent.state.first_newcomer || Mix(serial, agent.state.frame) % 8 == 0;
}

void Conclude(State& state, Batch& batch) {
  for (const Row row : batch.rows) {
    const Agent agent(state, row, batch.out);
    ReviewFacing(agent);
    ReportTable(agent);
    if (DecisionOf(state, row) != state.minds.reported[row]) batch.out.decided.push_back(row);
    if (agent.thinks() && IsBedtime(agent) && CanSleep(agent)) batch.out.sleepy.push_back(row);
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
  const auto id = [&](Row row) { return state.entities.id[row]; };
  std::ranges::sort(said.decided, {}, id);
  std::ranges::sort(said.tables_changed, {}, id);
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

void BeginFrame(State& state, const Input& input, Output& output) {
  state.before = state.frame == 0 ? input.time : state.now;
  state.now = input.time;
  ++state.frame;
  ApplyUpdates(state, input, output);
  for (const SightLine& line : input.sight_lines) NoteSightLine(state, line);
}

void FinishFrame(State& state, const Input& input, Output& output, Workspace& workspace,
                 Parallel& parallel, StageWatcher& watcher) {
  Batches& batches = workspace.batches;
  const auto run = [&](auto stage) {
    batches.Run(parallel, [&](Batch& batch) { stage(state, batch); });
    batches.Collect(output.agents);
  };
  const auto run_scripts = [&](Runs runs) {
    if (output.agents.scripted.empty()) return;
    RunScripts(state, output, runs);
    batches.Group(state);  // They wake and transform agents.
  };
  for (const Thought& thought : workspace.thoughts) {
    if (const Row row = state.entities.Find(thought.entity); row != kNoRow) Wake(state, row);
  }
  watcher.StageEnded(Stage::kEntities);

  batches.Group(state);
  run(AdvanceTimers);
  watcher.StageEnded(Stage::kTimers);

  ApplyEvents(state, input, workspace.gains, output);
  SeeToBirthsAndDeaths(state, workspace.gains, output);
  watcher.StageEnded(Stage::kEvents);

  ApplyRemovals(state, input);
  CommitObstacles(state, parallel);
  batches.Group(state);
  run(Settle);
  FreeLeavingRows(state);
  watcher.StageEnded(Stage::kRemovals);

  RefreshGoals(state);
  run(SenseAll);
  ChooseBlockers(state, output.agents);
  state.obstacle_left = false;
  watcher.StageEnded(Stage::kSense);

  Mutate(state, output.agents);
  run_scripts(Runs::kAll);
  watcher.StageEnded(Stage::kScripts);

  run([&](State&, Batch& batch) { Choose(state, batch, workspace.thoughts); });
  GrantTokens(state, output.agents);
  ChooseSpots(state, output.agents);
  run_scripts(Runs::kNew);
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
    if (state.entities.is_agent(row)) {
      NoteReported(state, row);
      // Another form or another pack may have made it mortal, or immortal.
      if (state.entities.living(row) == (state.minds.choice[row].mode == Mode::kDead))
        state.born_or_died.push_back(row);
    }
    if (state.entities.body[row].blocks()) NoteObstacle(state, row);
  }
  state.ground.Commit();
  state.obstacle_left = false;
  workspace.batches.Group(state);
  workspace.batches.Run(Serial(), [&](Batch& batch) {
    RefreshTunables(state, *batch.archetype, batch.rows, batch.out);
    batch.out.Clear();
  });
  // Another pack may have other friends and goals.
  state.tables_stale = true;
}

}  // namespace wits::world
