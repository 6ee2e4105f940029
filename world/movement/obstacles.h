// Keeps the world's ground in step with the entities that block it.
#pragma once

#include <optional>

#include "base/parallel.h"
#include "nav/shape.h"
#include "world/state.h"

namespace wits::world {

nav::Shape ShapeOf(const Entities& entities, Row row);

// Empty unless `row` is an entity that blocks sight.
inline std::optional<nav::ObstacleId> ObstacleIdOf(const State& state, Row row) {
  if (row == kNoRow || !state.entities.body[row].blocks_sight) return std::nullopt;
  return state.entities.serial[row];
}

// Call when an entity that blocks, or did, has changed. It blocks for as long as it lives.
void NoteObstacle(State& state, Row row);

// Makes the noted changes take effect, and has those who may have been built over look down.
void CommitObstacles(State& state, Parallel& parallel);

}  // namespace wits::world
