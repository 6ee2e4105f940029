// Where worlds outlive a server. Servers that share a store agree through it, and only through it,
// on who plays each world: every Open takes a new epoch, and a call with an older one fails.
//
// Any thread may call it, and any call may block, so none is made on a frame's path. UNAVAILABLE
// means that the store is down and the call may be tried again.
#pragma once

#include <chrono>
#include <cstdint>
#include <functional>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include "absl/status/statusor.h"

namespace wits::service {

using Seconds = std::chrono::duration<double>;

// The right to play a world, until someone opens it again.
struct Lease {
  std::string world;
  std::string run;
  uint64_t epoch = 0;
};

struct Checkpoint {
  uint64_t sequence = 0;  // Of its last frame.
  std::string run;        // Whose frames it holds.
  std::string pack_name;
  std::string pack_hash;
  std::string terrain_hash;  // Empty for the open plane.
  std::string saved;         // From World::Save.
  uint64_t checksum = 0;     // Of all the above.
};

// A resolved pack or a baked terrain, which the store keeps once for all the worlds that need it.
struct Content {
  std::string key;
  std::function<std::string()> bytes;  // Called only if the store lacks the key.
};

struct Claim {
  uint64_t epoch = 0;
  uint64_t previous_epoch = 0;  // 0 if the store did not know the world.
  std::vector<std::shared_ptr<const Checkpoint>> checkpoints;  // At most two, the newest first.
};

// Each `keep` is how long from now the store remembers the world if it hears no more of it. A call
// whose lease is no longer the newest changes nothing, and fails as LeaseLost says.
class Store {
 public:
  virtual ~Store() = default;

  // Gives the world to `run` under an epoch that was never used before. When `resuming`, an unknown
  // world is NOT_FOUND and another run's is FAILED_PRECONDITION.
  virtual absl::StatusOr<Claim> ClaimWorld(const std::string& world, const std::string& run,
                                           bool resuming, Seconds keep) = 0;

  // Adds a checkpoint and keeps the one before it, with the contents that each needs. Returns the
  // sequence number of the oldest kept.
  virtual absl::StatusOr<uint64_t> Write(const Lease& lease, Checkpoint checkpoint,
                                         std::span<const Content> contents, Seconds keep) = 0;
  virtual absl::Status Renew(const Lease& lease, Seconds keep) = 0;
  // For a damaged checkpoint, which must not push out the sound one before it.
  virtual absl::Status DropNewest(const Lease& lease) = 0;
  // NOT_FOUND for an unknown world, and ABORTED unless `epoch` is its newest.
  virtual absl::Status Erase(const std::string& world, uint64_t epoch) = 0;

  virtual absl::StatusOr<std::shared_ptr<const std::string>> Read(const std::string& key) = 0;

  // Frees the worlds whose time is up, and the contents that no checkpoint needs.
  virtual void Sweep() = 0;
};

// What a client is told, chosen by what it should do next.
absl::Status NoSuchWorld(const std::string& world);  // NOT_FOUND: make it anew.
absl::Status TakenOver(const std::string& world);    // FAILED_PRECONDITION: give up.
absl::Status StaleEpoch(const std::string& world);   // ABORTED: resume.

// For a lease whose world now belongs to the run `owner`.
absl::Status LeaseLost(const Lease& lease, const std::string& owner);
bool IsLeaseLost(const absl::Status& status);

}  // namespace wits::service
