// An agent's threat table: whom it knows of, where it believes them to be, and how much it minds
// each.
//
// Entries are in order of birth and never refer to a freed row. Earned threat (damage, heal,
// ability) decays; the taunt and goal parts are kept apart from it, and follow from the time and
// from `goal`. Targets rank by max(raw, 1) x priority x distance factor.
#pragma once

#include <array>
#include <vector>

#include "base/time.h"
#include "base/vec3.h"
#include "pack/archetype.h"
#include "world/entities/row.h"

namespace wits::world {

struct ThreatEntry {
  Row row = kNoRow;
  std::array<float, pack::kEarnedParts> earned{};
  float taunt = 0;        // Until `taunt_ends`; it fades from then on.
  float damage_done = 0;  // Neither of these is weighed, or decays.
  float healing_done = 0;
  Vec3 known;  // Where it was last sensed, or last caused threat.
  bool sensed = false;
  // The agent can sense the known place, and nobody is there.
  bool vanished = false;
  Micros taunt_ends = 0;
  Micros listed_at = 0;
  Micros last_sign = 0;
  Micros unreachable_until = 0;

  float& part(pack::ThreatPart which) { return earned[static_cast<size_t>(which)]; }
  float part(pack::ThreatPart which) const { return earned[static_cast<size_t>(which)]; }
  float earned_total() const { return earned[0] + earned[1] + earned[2]; }
};

struct LiveTaunt {
  Row row = kNoRow;
  Micros ends_at = 0;
};

struct ThreatTable {
  std::vector<ThreatEntry> entries;
  std::vector<LiveTaunt> taunts;  // The latest is last.
  Row goal = kNoRow;              // The entity that it marches on; always has an entry.
};

}  // namespace wits::world
