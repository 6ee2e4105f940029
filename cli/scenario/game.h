// The engine's side of a running scenario: it does to the arena what the steps say.
#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <utility>

#include "cli/scenario/scenario.h"
#include "clients/arena/arena.h"

namespace wits::scenario {

class Game {
 public:
  Game(const Scenario& scenario, client::Client& wits, arena::ArenaOptions options);

  void BeginFrame(Micros now);
  absl::Status Add(const EntityKeys& keys);
  absl::Status Act(const Step& step);
  absl::Status EndFrame();

  const arena::Arena& arena() const { return arena_; }
  const Cast& cast() const { return cast_; }

 private:
  absl::StatusOr<uint64_t> IdOf(Role role, const Place& place, bool present) const;
  absl::Status Put(uint64_t id, const EntityKeys& keys);
  absl::Status HandOver(const Named& from, v1::Entity& parts) const;
  absl::Status Walk(const arena::Body& body, const WalkKeys& walk);
  absl::Status Remove(const Step& step, bool added_again);
  absl::Status Send(const EventKeys& keys);

  const pack::Pack& pack_;
  arena::Arena arena_;
  Cast cast_;
  // The id of each entity's latest command of each kind.
  std::map<std::pair<uint64_t, int>, uint64_t> latest_;
  std::map<uint64_t, std::string> minds_;  // The latest that each agent exported.
  bool play_;
};

// `status`, with the place before its message.
absl::Status At(const Place& place, const absl::Status& status);

}  // namespace wits::scenario
