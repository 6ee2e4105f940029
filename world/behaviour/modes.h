// Changes of mode, and all that goes with them.
#pragma once

#include "world/agent.h"

namespace wits::world {

// The one way to change it. Triggers, timers and the scripts that the old mode ran all follow.
void SetMode(const Agent& agent, Mode mode);

inline bool IsCalm(Mode mode) { return mode == Mode::kLife || mode == Mode::kTask; }

// `task` if it has one, or else `life`.
Mode CalmMode(const AgentView& agent);

// Goes back to that after a disturbance. One that only stands guard walks back to its post.
void ResumeRoutine(const Agent& agent);

// Ends a fight where the agent stands: clears the threat but for the goal, and the tactic.
void LeaveCombat(const Agent& agent, Mode next);

// Breaks off its skill too, and lets go of its target.
void DropEverything(const Agent& agent, Mode next, CancelReason reason);

// Only in a serial stage. Brings Entities::marks in line with its archetype, task and mode.
void RefreshMarks(const Agent& agent);

}  // namespace wits::world
