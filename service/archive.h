// Turns worlds into checkpoints in a store, and back. Safe to use from any thread.
#pragma once

#include <cstdint>
#include <string>

#include "absl/status/statusor.h"
#include "service/copy.h"
#include "service/library.h"
#include "service/log.h"
#include "service/metrics/metrics.h"
#include "service/store/ledger.h"

namespace wits::v1 {
class Open;
}

namespace wits::service {

class Archive {
 public:
  Archive(Ledger& ledger, Metrics& metrics, const Log& log)
      : ledger_(ledger), metrics_(metrics), log_(log) {}

  // Notes in a new world's copy the axes and the level that `open` asks for.
  void KeepGround(const v1::Open& open, Copy& copy);

  // Returns the sequence number that is now durable.
  absl::StatusOr<uint64_t> Write(const Lease& lease, const SavedCopy& snapshot,
                                 uint64_t last_change, Seconds keep);

  // From the newest sound checkpoint of `record`, dropping damaged ones from the store. With none,
  // the copy has no world.
  absl::StatusOr<Copy> Restore(const Lease& lease, const v1::WorldRecord& record, Seconds keep);

  // The file of a quarantined world: its checkpoint, and its frames up to the one that crashes.
  // Nothing is compiled or restored, since that may be what crashes.
  absl::StatusOr<std::string> QuarantineRecording(const std::string& world);

 private:
  absl::StatusOr<v1::Checkpoint> Read(const v1::KeptCheckpoint& kept);
  absl::StatusOr<Copy> Revive(const v1::KeptCheckpoint& kept, const v1::WorldRecord& record);

  Ledger& ledger_;
  Metrics& metrics_;
  const Log& log_;
  Library library_;
};

}  // namespace wits::service
