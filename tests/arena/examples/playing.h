// Plays an example in this process, with a real world behind the arena.
#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <ostream>
#include <string>
#include <vector>

#include "clients/arena/examples/example.h"

namespace wits::arena {

struct ExampleCase {
  const char* name = "";  // Of its pack.
  std::unique_ptr<Example> (*make)(ExampleSetup) = nullptr;

  friend std::ostream& operator<<(std::ostream& out, const ExampleCase& c) { return out << c.name; }
};

inline constexpr ExampleCase kStealth = {"stealth", MakeStealth};
inline constexpr ExampleCase kRaid = {"raid", MakeRaid};
inline constexpr ExampleCase kTown = {"town", MakeTown};

// The kind of engine that it is played in.
struct Engine {
  const char* name = "usual";
  int fps = 20;
  int delay = 0;
  bool times_skills = false;  // With animations of varying length, and some refusals.

  friend std::ostream& operator<<(std::ostream& out, const Engine& e) { return out << e.name; }
};

struct Played {
  std::string awaited;
  std::vector<Moment> story;
  Conduct conduct;
};

// To its end. `watch` is called after each frame.
Played PlayExample(const ExampleCase& example, const Engine& engine, uint64_t seed,
                   const std::function<void(const Arena&)>& watch = {});

}  // namespace wits::arena
