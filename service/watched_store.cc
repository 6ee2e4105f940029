#include "service/watched_store.h"

#include "absl/strings/str_cat.h"

namespace wits::service {

absl::StatusOr<std::string> WatchedStore::Get(const std::string& key) {
  const Clock::time_point start = Clock::now();
  absl::StatusOr<std::string> value = store_.Get(key);
  metrics_.MeasureStoreCall(/*writes=*/false, start, value.ok());
  return value;
}

absl::StatusOr<Outcome> WatchedStore::Commit(const Transaction& transaction) {
  const Clock::time_point start = Clock::now();
  absl::StatusOr<Outcome> outcome = store_.Commit(transaction);
  metrics_.MeasureStoreCall(/*writes=*/true, start, outcome.ok());
  return outcome;
}

void WatchedStore::Probe() {
  const absl::Status status =
      Commit({.key = "nothing", .keep = Seconds(60), .puts = {{"probe", "1"}}}).status();
  if (up_.exchange(status.ok()) == status.ok()) return;
  if (status.ok()) return log_.Info("store_up", "the store " + name() + " is up again");
  log_.Warn("store_down", absl::StrCat(status.message(), "; play goes on with no checkpoints"));
}

}  // namespace wits::service
