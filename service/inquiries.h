// Requests for explanations that wait for their agents' next thinks.
#pragma once

#include <chrono>
#include <cstdint>
#include <functional>
#include <span>
#include <vector>

#include "absl/status/status.h"
#include "world/world.h"

namespace wits::service {

// It belongs to one world, and is used only on that world's turn.
class Inquiries {
 public:
  using Clock = std::chrono::steady_clock;
  using Answered = std::function<void(const absl::Status&)>;

  // With no frames arriving, it answers at once and afresh.
  void Add(const world::World& world, uint64_t entity, v1::Explanation& explanation,
           Answered answered);

  // For World::Step.
  std::span<world::Inquiry> waiting() { return waiting_; }

  void AfterFrame(const world::World& world);

  // Those that have waited too long are answered afresh. Call it by `due()`.
  void AnswerOverdue(const world::World& world);
  Clock::time_point due() const {
    return callers_.empty() ? Clock::time_point::max() : callers_.front().deadline;
  }

  void Fail(const absl::Status& reason);

 private:
  struct Caller {
    Answered answered;
    Clock::time_point deadline;
  };

  // Side by side, the oldest first.
  std::vector<world::Inquiry> waiting_;
  std::vector<Caller> callers_;
  Clock::time_point frames_stop_at_;
};

}  // namespace wits::service
