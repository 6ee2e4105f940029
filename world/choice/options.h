// The choices after the target: tactic, weapon and skill. One mechanism serves all three, a column
// of agents at a time, and each sees the results of those before it.
#pragma once

#include <cstdint>
#include <vector>

#include "world/agent.h"

namespace wits::world {

void ChooseOptions(State& state, Batch& batch);

// kNone leaves the tactic in use, and starts its cooldown.
void SetTactic(const Agent& agent, int32_t tactic);

struct Verdict {
  const pack::Option* option = nullptr;
  float score = 0;  // Before momentum.
  const char* ruled_out = nullptr;
};

struct Verdicts {
  std::vector<Verdict> tactics;
  std::vector<Verdict> weapons;
  std::vector<Verdict> skills;
};

// Scores every option of an agent that has a target, those that are ruled out too.
Verdicts JudgeOptions(const AgentView& agent);

}  // namespace wits::world
