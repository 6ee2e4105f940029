// The director's state: what is queued, the rhythm, and the spawns not yet confirmed.
#pragma once

#include <cstdint>
#include <deque>
#include <map>
#include <optional>
#include <vector>

#include "base/time.h"
#include "base/vec3.h"
#include "world/entities/entities.h"

namespace wits::world {

struct QueuedMonster {
  int32_t archetype = 0;
  uint32_t level = 1;
  float strength = 1;
};

struct Ticket {
  uint64_t number = 0;
  QueuedMonster monster;
  uint32_t point = 0;
  Vec3 position;
  Vec3 facing;
  int32_t attempts = 0;
  Micros retry_at = 0;
  // For a summon.
  std::optional<Summons> summons;
  Handle owner;
  Faction faction = 0;
};

struct Waves {
  uint32_t stage = 0;
  uint32_t level = 1;
  uint64_t stages_started = 0;
  std::deque<QueuedMonster> queue;

  Micros interval = 0;
  Micros pause = 0;
  int32_t burst = 1;
  Micros next_spawn_at = 0;
  int32_t spawned_in_burst = 0;
  Micros paused_at = kNever;

  std::vector<Vec3> points;  // The engine's; empty for the pack's.
  uint32_t next_point = 0;

  std::map<uint64_t, Ticket> tickets;
  uint64_t next_ticket = 1;
};

}  // namespace wits::world
