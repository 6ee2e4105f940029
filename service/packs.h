// The packs that worlds use, by name. Safe to use from any thread.
//
// A server's own packs come from its files. Those that are put live in the store, for every server,
// and stand in for the files of the same name until those change.
#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <mutex>
#include <string>

#include "absl/functional/function_ref.h"
#include "absl/status/statusor.h"
#include "pack/load.h"
#include "service/log.h"
#include "service/store/store.h"
#include "wits/v1/service.pb.h"
#include "wits/v1/store.pb.h"

namespace wits::service {

using NamedPacks = std::map<std::string, std::shared_ptr<const pack::Pack>>;

struct NamedPack {
  std::string name;
  std::shared_ptr<const pack::Pack> pack;
};

class Packs {
 public:
  Packs(Store& store, const Log& log, int64_t max_packs, pack::LoadOptions limits);

  // Adds or replaces one of the server's own.
  absl::Status Add(const std::string& name, std::shared_ptr<const pack::Pack> pack);

  // These three wait for the store, and may compile.
  absl::Status Put(const v1::PutPackRequest& request, v1::PutPackResponse& response);
  absl::Status Delete(const std::string& name);
  // Learns what other servers have put and deleted.
  absl::Status Sync();

  // An empty name means the server's only pack of its own, or else the only one that was put.
  absl::StatusOr<NamedPack> Find(const std::string& name) const;
  NamedPacks All() const;
  void List(v1::ListPacksResponse& response) const;

 private:
  struct Shared {
    v1::IndexedPack entry;
    std::shared_ptr<const pack::Pack> pack;  // Null if this build cannot load it.
  };

  // `edit` sees the index without what has expired.
  absl::Status Amend(absl::FunctionRef<absl::Status(v1::PackIndex&, Transaction&)> edit);
  absl::Status SyncWith(const std::shared_ptr<const pack::Pack>& at_hand);
  absl::StatusOr<std::shared_ptr<const pack::Pack>> Fetch(const v1::IndexedPack& entry);
  absl::Status CheckRoom(const std::string& name) const;
  void Merge();

  Store& store_;
  const Log& log_;
  const int64_t max_packs_;
  const pack::LoadOptions limits_;

  std::mutex sync_mutex_;  // Held while the store is read. Changing `shared_` needs both.
  mutable std::mutex mutex_;
  NamedPacks own_;
  std::map<std::string, Shared> shared_;
  NamedPacks current_;
};

}  // namespace wits::service
