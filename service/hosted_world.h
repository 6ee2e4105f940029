// One world id on this server: the copy in memory, the lease under which it is played, and its
// checkpoints. All that touches the copy runs on the world's turn, so nothing here needs a lock.
#pragma once

#include <atomic>
#include <chrono>
#include <cstdint>
#include <functional>
#include <future>
#include <memory>
#include <mutex>
#include <optional>
#include <string>

#include "absl/status/statusor.h"
#include "service/facilities.h"
#include "service/inquiries.h"
#include "wits/v1/service.pb.h"

namespace wits::service {

// Reads a world and changes nothing.
using Question = std::function<absl::Status(const world::World&)>;

// Ends the stream that plays a world, with the reason. Unary callers have none.
using Evict = std::function<void(const absl::Status&)>;

struct WorldFacts {
  std::string pack_name;
  uint64_t sequence = 0;
  int64_t time_us = 0;
  world::Census census;
};

class HostedWorld : public std::enable_shared_from_this<HostedWorld> {
 public:
  using Clock = std::chrono::steady_clock;

  HostedWorld(std::string id, Facilities& facilities);

  // From any thread.
  void OnTurn(Lane lane, std::function<void(HostedWorld&)> job);
  void TendIfDue(Clock::time_point now);
  std::optional<WorldFacts> facts() const;  // Nothing unless it is loaded.
  bool loaded() const;
  const std::string& id() const { return id_; }

  // On its turn, in Lane::kStep.
  absl::Status Step(uint64_t epoch, const v1::Frame& frame, v1::Reply& reply);
  absl::Status Ask(const Question& question) const;
  void Explain(uint64_t entity, v1::Explanation& explanation, Inquiries::Answered answered);
  // The stream that opened `epoch` has ended.
  void Leave(uint64_t epoch);

  // On its turn, in Lane::kWait.
  absl::Status Open(const v1::Open& open, Evict evict, v1::Opened& opened);
  absl::Status Close(uint64_t epoch);
  void Drain();

 private:
  absl::Status Load(const v1::Open& open, const Claim& claim, v1::Opened& opened);
  absl::Status Create(const v1::Open& open);
  void Tend();
  void Unload();
  bool Abandoned(Clock::time_point now) const;
  void Schedule();

  // A job that stores what has changed, or else renews the lease, and tells what is durable.
  std::function<absl::StatusOr<uint64_t>()> PrepareWrite(Seconds keep);
  void StartWrite();
  void AwaitWrite();
  absl::Status WriteNow(Seconds keep);
  absl::Status Settle(const absl::StatusOr<uint64_t>& durable);
  Seconds KeepWhileLoaded() const;

  void EndStream(const absl::Status& reason);
  void Drop(const absl::Status& reason);
  void Publish();
  void Note(const std::string& news) const;

  const std::string id_;
  Facilities& facilities_;
  const std::shared_ptr<Turns> turns_;

  Copy copy_;
  Lease lease_;
  Evict evict_;
  Inquiries inquiries_;
  bool unsaved_ = false;
  std::future<absl::StatusOr<uint64_t>> write_;  // Valid while one is under way.
  Clock::time_point last_used_;
  Clock::time_point next_write_;

  // What other threads read.
  std::atomic<Clock::time_point> due_ = Clock::time_point::max();
  mutable std::mutex facts_mutex_;
  std::optional<WorldFacts> facts_;
};

}  // namespace wits::service
