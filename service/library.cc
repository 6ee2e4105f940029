#include "service/library.h"

#include <map>
#include <mutex>
#include <utility>

#include "base/status.h"
#include "nav/terrain.h"
#include "pack/load.h"

namespace wits::service {
namespace {

template <typename Value>
class InUse {
 public:
  using Pointer = std::shared_ptr<const Value>;

  template <typename Parse>
  absl::StatusOr<Pointer> Get(const std::string& key, const Library::Read& read, Parse parse) {
    const std::shared_ptr<Entry> entry = EntryFor(key);
    const std::lock_guard lock(entry->loading);
    if (Pointer value = entry->value.lock()) return value;
    WITS_ASSIGN_OR_RETURN(const std::string bytes, read(key));
    WITS_ASSIGN_OR_RETURN(Pointer value, parse(bytes));
    entry->value = value;
    return value;
  }

 private:
  struct Entry {
    std::mutex loading;
    std::weak_ptr<const Value> value;
  };

  std::shared_ptr<Entry> EntryFor(const std::string& key) {
    const std::lock_guard lock(mutex_);
    if (const auto found = entries_.find(key); found != entries_.end()) return found->second;
    std::erase_if(entries_, [](const auto& named) {
      if (named.second.use_count() > 1) return false;
      const std::lock_guard idle(named.second->loading);
      return named.second->value.expired();
    });
    return entries_[key] = std::make_shared<Entry>();
  }

  std::mutex mutex_;
  std::map<std::string, std::shared_ptr<Entry>> entries_;
};

absl::StatusOr<std::shared_ptr<const std::string>> AsItIs(const std::string& bytes) {
  return std::make_shared<const std::string>(bytes);
}

}  // namespace

struct Library::Shelves {
  InUse<pack::Pack> packs;
  InUse<nav::Terrain> terrains;
  InUse<std::string> grounds;
};

Library::Library() : shelves_(std::make_unique<Shelves>()) {}
Library::~Library() = default;

absl::StatusOr<Footing> Library::FootingOf(const v1::Basis& basis, const Read& read) {
  Footing footing{.terrain = nav::Terrain::OpenPlane()};
  WITS_ASSIGN_OR_RETURN(footing.pack, shelves_->packs.Get(PackKey(basis), read, pack::RestorePack));
  if (basis.terrain_hash().empty()) return footing;
  WITS_ASSIGN_OR_RETURN(footing.terrain,
                        shelves_->terrains.Get(TerrainKey(basis), read, nav::Terrain::Deserialize));
  return footing;
}

absl::StatusOr<std::shared_ptr<const std::string>> Library::Ground(const std::string& hash,
                                                                   const Read& read) {
  return shelves_->grounds.Get(GroundKey(hash), read, AsItIs);
}

}  // namespace wits::service
