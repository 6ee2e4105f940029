// A reply as the systems write it.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <utility>
#include <variant>
#include <vector>

#include "base/time.h"
#include "base/vec3.h"
#include "pack/pack.h"
#include "world/behaviour/walk.h"
#include "world/director/waves.h"
#include "world/entities/row.h"
#include "world/stages.h"

namespace wits::world {

enum class CancelReason : uint8_t { kSilenced, kStunned, kInterrupted, kTargetLost, kDied };

namespace command {

struct Move {
  Row row = kNoRow;  // Its Walk has the rest: a move is an agent's last word on its legs.
};
struct Stop {};
struct Face {
  EntityRef target;
  Vec3 direction;
};
struct Equip {
  const pack::Weapon* weapon = nullptr;
  Micros duration = 0;
};
struct Telegraph {
  const pack::Skill* skill = nullptr;
  EntityRef target;
  Vec3 aim;
  Micros duration = 0;
};
struct UseSkill {
  const pack::Skill* skill = nullptr;
  EntityRef target;
  Vec3 aim;
  float cost = 0;
  float channel = 0;
  float range = 0;
};
struct Cancel {
  const pack::Skill* skill = nullptr;
  CancelReason reason = CancelReason::kInterrupted;
};

}  // namespace command

struct Command {
  using What = std::variant<command::Move, command::Stop, command::Face, command::Equip,
                            command::Telegraph, command::UseSkill, command::Cancel>;
  EntityRef entity;
  uint64_t id = 0;
  What what;
};

// What agents say. Each batch has its own, so that batches can run in parallel.
struct Outbox {
  std::vector<Command> commands;
  std::vector<Row> decided;  // Agents whose decision changed.
  std::vector<Row> sleepy;   // Agents with nothing to do.
  Work work;

  void Clear() {
    commands.clear();
    decided.clear();
    sleepy.clear();
    work = {};
  }
};

struct StageStarted {
  const pack::Stage* stage = nullptr;
  uint32_t number = 0;
  uint32_t level = 0;
  uint32_t monsters = 0;
  float strength = 1;
};

enum class ProblemCode : uint8_t {
  kBadSequence,
  kBadTime,
  kUnequalColumns,
  kSnapshotNeeded,
  kOverLimit,
  kBadValue,
  kUnknownName,
  kUnknownEntity,
  kSpawnFailed,
};

struct Problem {
  ProblemCode code = ProblemCode::kBadValue;
  std::string path;
  std::string message;
  uint64_t entity = 0;
};

struct Output {
  // A frame of nothing but bad items must not get a reply many times its own size.
  static constexpr size_t kMostProblems = 100;

  Outbox agents;
  std::vector<Ticket> spawns;
  std::vector<StageStarted> news;
  std::vector<Problem> problems;
  int64_t problems_left_out = 0;

  void Report(Problem problem) {
    if (problems.size() < kMostProblems) {
      problems.push_back(std::move(problem));
    } else {
      ++problems_left_out;
    }
  }

  void Clear() {
    agents.Clear();
    spawns.clear();
    news.clear();
    problems.clear();
    problems_left_out = 0;
  }
};

}  // namespace wits::world
