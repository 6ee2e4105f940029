// All that a world knows. Whatever is not marked as derived is saved (wire/save.cc) and restored
// (wire/restore.cc), and `wits test --verify` fails if it is not.
#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "base/time.h"
#include "nav/ground.h"
#include "pack/pack.h"
#include "world/behaviour/action.h"
#include "world/choice/choice.h"
#include "world/director/waves.h"
#include "world/entities/entities.h"
#include "world/entities/factions.h"
#include "world/entities/names.h"
#include "world/movement/walk.h"
#include "world/senses/spatial_index.h"
#include "world/threat/table.h"
#include "world/world.h"

namespace wits::world {

// What the game was last told of an agent.
struct Reported {
  bool ever = false;
  Mode mode = Mode::kLife;
  uint64_t target_serial = 0;
  int32_t tactic = kNone;
  int32_t weapon = kNone;
  bool stuck = false;

  friend bool operator==(const Reported&, const Reported&) = default;
};

// The columns that only agents use. In a parallel stage, an agent writes its own cells of these and
// reads no other agent's.
struct Minds {
  std::vector<ThreatTable> threat;
  std::vector<Choice> choice;
  std::vector<Action> action;
  std::vector<Walk> walk;
  std::vector<Leash> leash;
  std::vector<std::vector<Sighting>> in_sight;  // With `sight: engine`, by its answers.
  std::vector<uint32_t> commands_issued;
  std::vector<std::vector<float>> tunables;  // Derived, in every frame.
  std::vector<Reported> reported;            // Derived: between frames it equals `choice`.

  template <typename Visit>
  void ForEachColumn(Visit visit) {
    visit(threat, choice, action, walk, leash, in_sight, commands_issued, tunables, reported);
  }
};

// Who gets work in this frame. Derived: a sleeper is an agent whose think would change nothing, so
// it makes no difference that a restored world starts with everyone awake.
struct Attention {
  std::vector<uint8_t> asleep;
  std::vector<uint8_t> thinks;
  std::vector<uint8_t> statuses_changed;
  std::vector<Row> with_changed_statuses;
  // Every agent that is awake, and rows that were at the last frame's start.
  std::vector<Row> awake;
  std::vector<uint8_t> in_awake;
  int64_t sleepers = 0;
  float widest_sleeper_radius = 0;
};

struct State {
  explicit State(Setup given);
  State(const State&) = delete;
  State& operator=(const State&) = delete;

  bool engine_navigates() const { return pack.navigation == pack::Provider::kEngine; }
  bool steers() const { return pack.steering == pack::Steering::kVelocity; }

  const Setup setup;
  const pack::Pack& pack;

  uint64_t frame = 0;  // How many have been applied, the one in progress included.
  Micros now = 0;
  Micros before = 0;  // The time of the frame before.

  Names names;
  Factions factions;
  Entities entities;
  Minds minds;
  Waves waves;

  // Derived.
  nav::Ground ground;
  const nav::Changes* ground_changes = nullptr;  // This frame's.
  SpatialIndex index;
  Attention attention;
  std::array<int64_t, kModeNames.size()> agents_by_mode{};
  std::vector<Symbol> faction_symbols;
  std::vector<std::vector<Row>> goals;  // By kind, for the kinds that some archetype marches on.
  std::vector<uint8_t> is_goal_kind;
  bool goals_stale = true;
  std::vector<Row> leaving;
  bool tables_stale = false;  // Somebody has died, left or changed sides in this frame.
};

Relation RelationBetween(const State& state, Row a, Row b);

inline pack::KindRole RoleOf(const State& state, Row row) {
  return state.pack.kinds[state.entities.kind[row]].role;
}

}  // namespace wits::world
