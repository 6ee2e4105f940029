// A store whose calls are measured, and which knows whether it is up.
#pragma once

#include <atomic>
#include <string>

#include "service/log.h"
#include "service/metrics/metrics.h"
#include "service/store/store.h"

namespace wits::service {

class WatchedStore final : public Store {
 public:
  WatchedStore(Store& store, Metrics& metrics, const Log& log)
      : store_(store), metrics_(metrics), log_(log) {}

  absl::StatusOr<std::string> Get(const std::string& key) override;
  absl::StatusOr<Outcome> Commit(const Transaction& transaction) override;
  void Sweep() override { store_.Sweep(); }
  std::string name() const override { return store_.name(); }

  // It writes, since a store that is full can still be read.
  void Probe();
  // As of the last probe. Work that can wait does not try a store that is down, and so does not
  // queue up behind its timeouts.
  bool up() const { return up_; }

 private:
  Store& store_;
  Metrics& metrics_;
  const Log& log_;
  std::atomic<bool> up_ = true;
};

inline absl::Status StoreDown() { return absl::UnavailableError("the store is down"); }

}  // namespace wits::service
