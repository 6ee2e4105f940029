// Where worlds outlive a server: keys and values that expire, and one atomic way to change them.
// The rules about worlds are in Ledger, so they are the same in every store.
//
// Any thread may call it, and any call may block, so none is made on a frame's path. Every error is
// UNAVAILABLE, and a Commit that fails may still have happened.
#pragma once

#include <chrono>
#include <cstdint>
#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "absl/status/statusor.h"

namespace wits::service {

using Seconds = std::chrono::duration<double>;

inline constexpr Seconds kForGood = std::chrono::hours(24 * 365 * 100);

// All of it happens or none. An empty value stands for none.
struct Transaction {
  // `key` must hold `expected`. It gets `value`, for exactly `keep`.
  std::string key;
  std::string expected;
  std::string value;
  Seconds keep{};

  // Each of these three then lasts for at least `keep`.
  std::vector<std::pair<std::string, std::string>> puts;
  std::vector<std::string> needs;    // They must exist.
  std::vector<std::string> extends;  // They need not.

  std::vector<std::string> erases;
};

struct Outcome {
  bool committed = false;
  std::optional<size_t> missing;  // Which of `needs` stopped it; otherwise `expected` did.
};

class Store {
 public:
  virtual ~Store() = default;

  virtual absl::StatusOr<std::string> Get(const std::string& key) = 0;
  virtual absl::StatusOr<Outcome> Commit(const Transaction& transaction) = 0;
  // Frees some of what has expired.
  virtual void Sweep() {}
  // For the log, with no password.
  virtual std::string name() const = 0;
};

// It lasts as long as the process.
std::shared_ptr<Store> MemoryStore();
// It makes the file and its folder if need be.
absl::StatusOr<std::shared_ptr<Store>> SqliteStore(const std::filesystem::path& file);
// "redis://[[USER]:PASSWORD@]HOST[:PORT][/DATABASE]". Redis need not be up yet.
absl::StatusOr<std::shared_ptr<Store>> RedisStore(const std::string& url, Seconds timeout);

// As --store: "sqlite", which is kept in `data`, "memory", or Redis's URL.
absl::StatusOr<std::shared_ptr<Store>> OpenStore(const std::string& url,
                                                 const std::filesystem::path& data,
                                                 Seconds timeout);

}  // namespace wits::service
