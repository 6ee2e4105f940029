// The packs, terrains and levels that some world is using, so that a thousand worlds that arrive
// from a dead server share one of each. Safe to use from any thread.
#pragma once

#include <functional>
#include <memory>
#include <string>

#include "absl/status/statusor.h"
#include "service/copy.h"

namespace wits::service {

class Library {
 public:
  // Fetches a content by its key, from a store or a recording.
  using Read = std::function<absl::StatusOr<std::string>(const std::string&)>;

  Library();
  ~Library();

  absl::StatusOr<Footing> FootingOf(const v1::Basis& basis, const Read& read);
  absl::StatusOr<std::shared_ptr<const std::string>> Ground(const std::string& hash,
                                                            const Read& read);

 private:
  struct Shelves;
  std::unique_ptr<Shelves> shelves_;
};

inline std::string GroundKey(const std::string& hash) { return "ground/" + hash; }

}  // namespace wits::service
