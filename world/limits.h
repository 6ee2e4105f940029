#pragma once

#include <cstdint>

namespace wits::world {

// They shape replies, so a world keeps those that it was created with.
struct Limits {
  int64_t max_entities = 250'000;  // In a world, and in a frame.
  int64_t max_events = 250'000;    // In a frame.
  // In a threat table. The lowest gives way, but never the target, the goal or a taunter.
  int64_t max_threat_entries = 512;
  int64_t max_queued_spawns = 10'000;
  int64_t max_names = 65'536;  // Different statuses, classes, tags and skills that the game names.
  int64_t max_factions = 1'024;
  int64_t max_kept_replies = 256;  // Not yet acknowledged.
};

}  // namespace wits::world
