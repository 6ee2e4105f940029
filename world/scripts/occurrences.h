// Telling an agent's scripts what has happened. They see it in the frame's next script stage.
// Whoever tells another agent than itself must Touch it too.
#pragma once

#include "world/agent.h"

namespace wits::world {

// More than this at once is a flood or a runaway script. As many places again are kept for what
// must not be lost in one, such as a death or a timer.
inline constexpr size_t kMostPending = 256;

// An `at` of 0 is now.
void Queue(const Agent& agent, Occurrence occurrence);

inline void Raise(const Agent& agent, pack::TriggerEvent event, const Cause& cause) {
  if (agent.archetype.listens_to(event)) {
    Queue(agent, {Occurrence::Kind::kEvent, static_cast<int32_t>(event), cause});
  }
}

// For what happens to a friend `distance` away: only the triggers that reach so far answer. It
// touches the agent if one does.
void RaiseFromAfar(const Agent& agent, pack::TriggerEvent event, const Cause& cause,
                   float distance);

// Does nothing for kNone.
inline void RunScript(const Agent& agent, int32_t script, const Cause& cause) {
  if (script != kNone) Queue(agent, {Occurrence::Kind::kScript, script, cause});
}

}  // namespace wits::world
