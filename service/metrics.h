// What Prometheus scrapes. Every label's values are fixed at start-up, so counting looks nothing
// up.
#pragma once

#include <array>
#include <chrono>
#include <cstdint>
#include <memory>
#include <string>

#include "wits/v1/service.pb.h"
#include "world/world.h"

namespace wits::service {

// Times one step, from its own construction.
class StepTimer final : public world::StageWatcher {
 public:
  using Clock = std::chrono::steady_clock;

  void StageEnded(world::Stage stage) override;

  Clock::duration Elapsed() const { return Clock::now() - start_; }
  const auto& stages() const { return stages_; }

 private:
  Clock::time_point start_ = Clock::now();
  Clock::time_point stage_start_ = start_;
  std::array<Clock::duration, world::kStageNames.size()> stages_{};
};

enum class CheckpointResult : uint8_t { kWritten, kFenced, kFailed, kDamaged };

// What is on the server now.
struct Population {
  int64_t worlds = 0;
  int64_t packs = 0;
  world::Census census;
};

// Safe to use from any thread.
class Metrics {
 public:
  Metrics();
  ~Metrics();

  void CountFrame(world::Stepped stepped, const v1::Reply& reply, const world::Work& work);
  void TimeStep(StepTimer::Clock::duration whole, const StepTimer& timer);
  void CountOpen(v1::Opening opening);
  void CountCheckpoint(CheckpointResult result);

  // In Prometheus's text format.
  std::string Text(const Population& population);

 private:
  struct Series;
  std::unique_ptr<Series> series_;
};

}  // namespace wits::service
