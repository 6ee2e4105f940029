// Turns worlds into checkpoints in a store, and back. Safe to use from any thread.
#pragma once

#include <cstdint>
#include <memory>
#include <string>

#include "absl/status/statusor.h"
#include "service/log.h"
#include "service/metrics.h"
#include "service/store/store.h"
#include "world/world.h"

namespace wits::service {

// One server's copy of a world.
struct Copy {
  std::unique_ptr<world::World> world;  // Null for none.
  std::string run;                      // Whose frames it holds.
  std::string pack_name;
  uint64_t durable = 0;  // The sequence number of the older checkpoint.
};

// A world as it was between two frames. It can be written while the world moves on.
struct Snapshot {
  explicit Snapshot(const Copy& copy);

  Checkpoint checkpoint;
  world::Setup setup;
};

class Archive {
 public:
  Archive(Store& store, Metrics& metrics, const Log& log);
  ~Archive();

  // Returns the sequence number that is now durable.
  absl::StatusOr<uint64_t> Write(const Lease& lease, Snapshot snapshot, Seconds keep);

  // From the newest sound checkpoint of `claim`, dropping damaged ones from the store. With none,
  // the copy has no world.
  absl::StatusOr<Copy> Restore(const Lease& lease, const Claim& claim);

 private:
  struct Loaded;

  absl::StatusOr<std::unique_ptr<world::World>> Revive(const Checkpoint& checkpoint);

  Store& store_;
  Metrics& metrics_;
  const Log& log_;
  std::unique_ptr<Loaded> loaded_;
};

}  // namespace wits::service
