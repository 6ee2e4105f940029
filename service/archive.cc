#include "service/archive.h"

#include <map>
#include <mutex>
#include <utility>
#include <vector>

#include "absl/strings/str_cat.h"
#include "base/hash.h"
#include "base/status.h"
#include "base/text.h"
#include "nav/terrain.h"
#include "pack/load.h"

namespace wits::service {
namespace {

std::string PackKey(const Checkpoint& checkpoint) { return "pack/" + checkpoint.pack_hash; }
std::string TerrainKey(const Checkpoint& checkpoint) {
  return "terrain/" + checkpoint.terrain_hash;
}

uint64_t Checksum(const Checkpoint& checkpoint) {
  uint64_t sum = checkpoint.sequence;
  for (const std::string* part : {&checkpoint.run, &checkpoint.pack_name, &checkpoint.pack_hash,
                                  &checkpoint.terrain_hash, &checkpoint.saved}) {
    sum = HashBytes(*part, sum);
  }
  return sum;
}

// The contents that some world is using, so that a thousand worlds that arrive from a dead server
// share one pack and one terrain.
template <typename Value>
class InUse {
 public:
  using Pointer = std::shared_ptr<const Value>;

  template <typename Parse>
  absl::StatusOr<Pointer> Get(const std::string& key, Store& store, Parse parse) {
    const std::shared_ptr<Entry> entry = EntryFor(key);
    const std::lock_guard lock(entry->loading);
    if (Pointer value = entry->value.lock()) return value;
    WITS_ASSIGN_OR_RETURN(const std::shared_ptr<const std::string> bytes, store.Read(key));
    WITS_ASSIGN_OR_RETURN(Pointer value, parse(*bytes));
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
    std::erase_if(entries_, [](const auto& named) {
      if (named.second.use_count() > 1) return false;
      const std::lock_guard idle(named.second->loading);
      return named.second->value.expired();
    });
    std::shared_ptr<Entry>& entry = entries_[key];
    if (entry == nullptr) entry = std::make_shared<Entry>();
    return entry;
  }

  std::mutex mutex_;
  std::map<std::string, std::shared_ptr<Entry>> entries_;
};

}  // namespace

Snapshot::Snapshot(const Copy& copy) : setup(copy.world->setup()) {
  checkpoint = {.sequence = copy.world->sequence(),
                .run = copy.run,
                .pack_name = copy.pack_name,
                .pack_hash = setup.pack->hash,
                .terrain_hash = setup.terrain->hash(),
                .saved = copy.world->Save()};
}

struct Archive::Loaded {
  InUse<pack::Pack> packs;
  InUse<nav::Terrain> terrains;
};

Archive::Archive(Store& store, Metrics& metrics, const Log& log)
    : store_(store), metrics_(metrics), log_(log), loaded_(std::make_unique<Loaded>()) {}

Archive::~Archive() = default;

absl::StatusOr<uint64_t> Archive::Write(const Lease& lease, Snapshot snapshot, Seconds keep) {
  Checkpoint& checkpoint = snapshot.checkpoint;
  const world::Setup& setup = snapshot.setup;
  checkpoint.checksum = Checksum(checkpoint);
  std::vector<Content> contents = {{PackKey(checkpoint), [&] { return setup.pack->resolved; }}};
  if (!checkpoint.terrain_hash.empty()) {
    contents.push_back({TerrainKey(checkpoint), [&] { return setup.terrain->Serialize(); }});
  }
  absl::StatusOr<uint64_t> durable = store_.Write(lease, std::move(checkpoint), contents, keep);
  if (durable.ok()) {
    metrics_.CountCheckpoint(CheckpointResult::kWritten);
  } else if (IsLeaseLost(durable.status())) {
    metrics_.CountCheckpoint(CheckpointResult::kFenced);
  } else {
    metrics_.CountCheckpoint(CheckpointResult::kFailed);
    log_.Warn(absl::StrCat("world ", Quoted(lease.world),
                           " was not checkpointed: ", durable.status().message()));
  }
  return durable;
}

absl::StatusOr<Copy> Archive::Restore(const Lease& lease, const Claim& claim) {
  for (const std::shared_ptr<const Checkpoint>& checkpoint : claim.checkpoints) {
    absl::StatusOr<std::unique_ptr<world::World>> world = Revive(*checkpoint);
    if (world.ok()) {
      // The older one may be damaged too, and then its number cannot be trusted to be lower.
      const uint64_t durable = std::min(checkpoint->sequence, claim.checkpoints.back()->sequence);
      return Copy{*std::move(world), checkpoint->run, checkpoint->pack_name, durable};
    }
    if (absl::IsUnavailable(world.status())) return world.status();
    metrics_.CountCheckpoint(CheckpointResult::kDamaged);
    log_.Warn(absl::StrCat("the checkpoint of world ", Quoted(lease.world), " at frame ",
                           checkpoint->sequence, " is refused: ", world.status().message()));
    WITS_RETURN_IF_ERROR(store_.DropNewest(lease));
  }
  return Copy();
}

absl::StatusOr<std::unique_ptr<world::World>> Archive::Revive(const Checkpoint& checkpoint) {
  if (checkpoint.checksum != Checksum(checkpoint)) {
    return absl::DataLossError("its checksum does not match");
  }
  WITS_ASSIGN_OR_RETURN(const std::shared_ptr<const pack::Pack> pack,
                        loaded_->packs.Get(PackKey(checkpoint), store_, pack::RestorePack));
  if (checkpoint.terrain_hash.empty()) {
    return world::World::Restore(checkpoint.saved, pack, nav::Terrain::OpenPlane());
  }
  WITS_ASSIGN_OR_RETURN(
      const std::shared_ptr<const nav::Terrain> terrain,
      loaded_->terrains.Get(TerrainKey(checkpoint), store_, nav::Terrain::Deserialize));
  return world::World::Restore(checkpoint.saved, pack, terrain);
}

}  // namespace wits::service
