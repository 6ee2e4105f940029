// Real servers on loopback, and what tests need to talk to them.
#pragma once

#include <atomic>
#include <cstdint>
#include <functional>
#include <map>
#include <memory>
#include <string>

#include <gmock/gmock.h>

#include "clients/cpp/transport.h"
#include "service/server.h"
#include "service/store/memory_store.h"
#include "tests/support/eventually.h"
#include "wits/v1/service.pb.h"

namespace wits::service {

inline constexpr uint64_t kHero = 1;
inline constexpr uint64_t kOgre = 100;
inline constexpr int64_t kTickUs = 100'000;
inline constexpr Seconds kNever{1e6};
inline constexpr Seconds kAtOnce{0.01};

inline constexpr char kPackText[] = R"(
skills:
  swing: {range: 2, cooldown: 1, windup: 0.3}
archetypes:
  ogre: {skills: [swing], aggression: active, senses: {radius: 30}}
)";

MATCHER_P2(Fails, code, text, "") {
  return arg.code() == code && std::string(arg.message()).find(text) != std::string::npos;
}

std::shared_ptr<const pack::Pack> TestPack();
// With the pack "ogres".
std::unique_ptr<Server> StartServer(ServerOptions options = {});

v1::Open OpenOf(const std::string& world, const std::string& run = "first");
// Complete, with a hero and, a metre away, `ogres` ogres from kOgre up.
v1::Frame Snapshot(uint64_t sequence, int ogres = 1);
v1::Frame EmptyFrame(uint64_t sequence);

// A Play stream with no client around it. Each call waits for its answer.
class Line {
 public:
  explicit Line(const Server& server);

  absl::StatusOr<v1::Opened> Open(const v1::Open& open);
  absl::StatusOr<v1::Reply> Step(const v1::Frame& frame);
  absl::StatusOr<v1::PlayResponse> Next();
  client::Transport& transport() { return *transport_; }

 private:
  std::unique_ptr<client::Transport> transport_;
};

struct HttpAnswer {
  int status = 0;
  std::string body;
};
HttpAnswer HttpGet(const Server& server, const std::string& path,
                   const std::map<std::string, std::string>& headers = {});
// The value of a series such as `wits_frames_total{result="applied"}`, or NaN.
double Metric(const Server& server, const std::string& series);

// One server's way to a store, with the faults that a real one has.
class FaultyStore final : public Store {
 public:
  explicit FaultyStore(std::shared_ptr<Store> store = MemoryStore()) : store_(std::move(store)) {}

  absl::StatusOr<Claim> ClaimWorld(const std::string& world, const std::string& run, bool resuming,
                                   Seconds keep) override;
  absl::StatusOr<uint64_t> Write(const Lease& lease, Checkpoint checkpoint,
                                 std::span<const Content> contents, Seconds keep) override;
  absl::Status Renew(const Lease& lease, Seconds keep) override;
  absl::Status DropNewest(const Lease& lease) override { return store_->DropNewest(lease); }
  absl::Status Erase(const std::string& world, uint64_t epoch) override {
    return store_->Erase(world, epoch);
  }
  absl::StatusOr<std::shared_ptr<const std::string>> Read(const std::string& key) override {
    return store_->Read(key);
  }
  void Sweep() override { store_->Sweep(); }

  std::atomic<bool> down = false;     // Claims, writes and renewals fail.
  std::atomic<bool> damages = false;  // Writes flip a bit.
  std::atomic<bool> hangs = false;    // Writes wait.
  std::atomic<int> hanging = 0;
  std::atomic<int64_t> last_written = -1;  // A sequence number.

 private:
  std::shared_ptr<Store> store_;
};

}  // namespace wits::service
