// Where an agent's scripts have got to, and what has happened that they have yet to see.
#pragma once

#include <cstdint>
#include <vector>

#include "base/time.h"
#include "base/vec3.h"
#include "pack/script.h"
#include "world/entities/row.h"
#include "world/movement/walk.h"

namespace wits::world {

// What set a script off.
struct Cause {
  Handle source;
  float amount = 0;
  pack::Symbol name = 0;
};

struct Occurrence {
  enum class Kind : uint8_t {
    kEvent,    // `index` is a pack::TriggerEvent, for every trigger that answers to it.
    kTrigger,  // `index` is the one trigger that it is for.
    kScript,   // `index` is a script to run.
    kReset,
    kVanish,
  };

  Kind kind = Kind::kEvent;
  int32_t index = 0;
  Cause cause;
  Micros at = 0;  // A timer's is a little before the frame's time.
};

// Of one node that is running. What most fields mean is the action's own affair.
struct Progress {
  // In `repeats`, of a child that has ended while its parent runs on.
  static constexpr int32_t kEnded = -1;

  int32_t node = 0;
  bool started = false;
  int32_t step = 0;
  int32_t note = 0;
  int32_t repeats = 0;
  Micros until = 0;
  Micros deadline = kNever;
  Handle subject;
  Vec3 place;
  float pace = 0;
};

struct Run {
  // kNone once it has ended or been aborted. That is all that aborting does, so it is safe while
  // the run is being interpreted.
  int32_t script = pack::kNone;
  Cause cause;
  bool of_fight = false;           // It ends with the fight.
  std::vector<Progress> progress;  // In order of node.

  bool live() const { return script != pack::kNone; }
};

// Where a script wants the agent. Running actions state it afresh at every think.
struct Wish {
  Way way = Way::kStand;
  Handle subject;
  Vec3 place;  // If there is no subject.
  float range = 0;
  float pace = 1;
  bool urgent = false;  // It comes from an action list rather than a routine, task or tactic.
};

struct TriggerState {
  int32_t count = 0;
  bool spent = false;
  Micros ready_at = 0;
  Micros due_at = kNever;
  int32_t steps = 0;   // Of HP, that it has answered.
  bool holds = false;  // Its condition has been answered, or its timer started.
  pack::Symbol casting = 0;
  std::vector<Handle> seen;  // In order of birth.
};

struct Scripts {
  bool born = false;
  int32_t phase = pack::kNone;
  int32_t task = pack::kNone;
  Handle task_source;
  std::vector<float> variables;
  std::vector<TriggerState> triggers;
  std::vector<Micros> cooldowns;

  std::vector<Run> lists;  // The oldest first.
  Run life_run;
  Run task_run;
  Run tactic_run;
  Wish wish;

  uint64_t draws = 0;  // Keys its random numbers, so that they do not depend on the frame rate.
  Micros wake_at = kNever;
  Micros resumes_at = 0;
  float seen_hp = 0;
  Micros refill_expected_until = 0;  // After a reset, the engine's HP is not yet news.

  // Empty between frames.
  std::vector<Occurrence> pending;
  bool overflowed = false;
  int32_t becoming = pack::kNone;

  template <typename Visit>
  void ForEachRun(Visit visit) const {
    for (const Run* run : {&life_run, &task_run, &tactic_run}) {
      if (run->live()) visit(*run);
    }
    for (const Run& run : lists) {
      if (run.live()) visit(run);
    }
  }
};

struct Bark {
  pack::Symbol code = 0;
  int32_t faction = 0;
  Vec3 position;
  Micros said_at = 0;
  uint64_t speaker = 0;  // Its serial.
};

}  // namespace wits::world
