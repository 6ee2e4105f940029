// The packs that new worlds can use, by name. Safe to use from any thread.
#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <mutex>
#include <string>

#include "absl/status/statusor.h"
#include "pack/load.h"
#include "wits/v1/service.pb.h"

namespace wits::service {

struct NamedPack {
  std::string name;
  std::shared_ptr<const pack::Pack> pack;
};

class Packs {
 public:
  Packs(int64_t max_packs, pack::LoadOptions limits);

  absl::Status Add(const std::string& name, std::shared_ptr<const pack::Pack> pack);
  // Compiles and adds, which may take long.
  absl::Status Put(const v1::PutPackRequest& request, v1::PutPackResponse& response);

  // An empty name means the only one.
  absl::StatusOr<NamedPack> Find(const std::string& name) const;
  void List(v1::ListPacksResponse& response) const;
  int64_t size() const;

 private:
  const int64_t max_packs_;
  const pack::LoadOptions limits_;
  mutable std::mutex mutex_;
  std::map<std::string, std::shared_ptr<const pack::Pack>> packs_;
};

}  // namespace wits::service
