// Fights that go on by themselves while a test disturbs their servers.
#pragma once

#include <atomic>
#include <chrono>
#include <deque>
#include <functional>
#include <memory>
#include <string>
#include <thread>
#include <vector>

#include "tests/fight/fight.h"

namespace wits::test {

class Crowd {
 public:
  using Connect = std::function<std::unique_ptr<client::Transport>(int fight)>;

  // Each plays up to 10 frames a second, and has more than one in flight.
  Crowd(int fights, const Connect& connect);

  // Until every fight has been answered anew. False if one has given up or is stuck.
  [[nodiscard]] bool AwaitProgress();
  // The longest that any fight has waited for a reply since the last call.
  std::chrono::milliseconds TakeLongestPause();
  // Ends them, and expects each to have heard what it would have with no disturbance.
  void ExpectUndisturbed(const std::function<PackChanges(const std::string& world)>& changes = {});

 private:
  struct Player {
    void Play(const std::stop_token& stop);

    std::unique_ptr<Fight> fight;
    std::atomic<int> batches = 0;
    std::atomic<bool> failed = false;
    std::atomic<int64_t> longest_pause_ms = 0;
    std::jthread thread;
  };

  std::deque<Player> players_;
};

}  // namespace wits::test
