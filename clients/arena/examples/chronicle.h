// What the agents of an arena did, and how well they behaved, as seen from the game's side.
#pragma once

#include <cstdint>
#include <map>
#include <set>
#include <string>
#include <vector>

#include "base/time.h"
#include "base/vec3.h"
#include "clients/arena/arena.h"

namespace wits::arena {

// To leave a tactic and take it up again this soon is to flap.
inline constexpr Micros kFlapTime = 2 * kSecond;
// To be in combat for longer than this, and neither move, turn nor work at a skill, is to be idle.
// A soldier ducks for 4 s on purpose.
inline constexpr Micros kIdleTime = 5 * kSecond;

using CountsByName = std::map<std::string, int64_t>;

struct Conduct {
  int64_t spawns = 0;
  int64_t kills = 0;  // Of agents.
  int64_t bot_deaths = 0;
  int64_t target_switches = 0;  // From one target straight to another.
  int64_t refusals = 0;         // Of skills, by the arena.
  int64_t flaps = 0;
  int64_t idle_spells = 0;
  Micros longest_pause = 0;  // In combat, whether or not it was long enough to be idle.
  int64_t stuck = 0;         // Agents that Wits reported as stuck, each counted once.
  int64_t problems = 0;
  // How often each was used, entered or sent.
  CountsByName skills;
  CountsByName tactics;
  CountsByName modes;
  CountsByName phases;
  CountsByName mutations;
  CountsByName barks;
  CountsByName signals;
  std::vector<std::string> first_problems;
  std::vector<std::string> first_lapses;  // Who flapped, idled or stuck, and when.
};

class Chronicle {
 public:
  // Call it once after each EndFrame.
  void Record(const Arena& arena);
  const Conduct& conduct() const { return conduct_; }

 private:
  struct Watched {
    v1::Decision decision;
    std::map<std::string, Micros> left;  // When it last left each tactic.
    // When, where and facing what it last did something.
    Micros active_at = 0;
    Vec3 position;
    Vec3 facing;
    bool idle = false;
  };

  void RecordDecision(const Body& body, const v1::Decision& decision, Micros now);
  void RecordCommand(const v1::Command& command, Micros now);
  void RecordProblem(const v1::Reply& reply, const v1::Problem& problem);
  void WatchForIdling(const Body& body, Watched& watched, Micros now);
  void NoteLapse(const Body& body, Micros now, const std::string& what);

  Conduct conduct_;
  std::map<uint64_t, Watched> watched_;
  std::set<uint64_t> ever_stuck_;
};

}  // namespace wits::arena
