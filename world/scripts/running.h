// The script stage. Scripts reach other agents and the world's data, so they run one agent at a
// time, in order of id.
#pragma once

#include "world/output.h"
#include "world/state.h"

namespace wits::world {

enum class Runs : uint8_t {
  kAll,  // Before the agents choose.
  kNew,  // After: only what their choices have set off.
};

// For the agents in `output.agents.scripted`, and then for those whom they set off in turn.
void RunScripts(State& state, Output& output, Runs runs);

// For one agent that may be gone before the stage comes.
void RunNewScripts(State& state, Output& output, Row row);

}  // namespace wits::world
