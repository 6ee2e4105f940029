#include "service/store/memory_store.h"

#include <algorithm>
#include <mutex>
#include <unordered_map>
#include <utility>

#include "base/status.h"
#include "base/text.h"

namespace wits::service {
namespace {

using Clock = std::chrono::steady_clock;
using Bytes = std::shared_ptr<const std::string>;

constexpr size_t kCheckpointsKept = 2;

Clock::time_point After(Seconds wait) {
  return Clock::now() + std::chrono::duration_cast<Clock::duration>(wait);
}

class InMemory final : public Store {
 public:
  absl::StatusOr<Claim> ClaimWorld(const std::string& world, const std::string& run, bool resuming,
                                   Seconds keep) override {
    const std::lock_guard lock(mutex_);
    const Record* known = Find(world);
    if (resuming && known == nullptr) return NoSuchWorld(world);
    if (resuming && known->run != run) return TakenOver(world);
    Record& record = worlds_[world];
    Claim claim{.epoch = NextEpoch(), .previous_epoch = record.epoch};
    for (const Kept& kept : record.kept) claim.checkpoints.push_back(kept.checkpoint);
    record.run = run;
    record.epoch = claim.epoch;
    record.expiry = After(keep);
    return claim;
  }

  absl::StatusOr<uint64_t> Write(const Lease& lease, Checkpoint checkpoint,
                                 std::span<const Content> contents, Seconds keep) override {
    Kept kept{std::make_shared<const Checkpoint>(std::move(checkpoint))};
    for (const Content& content : contents) kept.contents.push_back(Share(content));
    const std::lock_guard lock(mutex_);
    WITS_ASSIGN_OR_RETURN(Record* const record, Held(lease));
    record->kept.insert(record->kept.begin(), std::move(kept));
    if (record->kept.size() > kCheckpointsKept) record->kept.pop_back();
    record->expiry = After(keep);
    return record->kept.back().checkpoint->sequence;
  }

  absl::Status Renew(const Lease& lease, Seconds keep) override {
    const std::lock_guard lock(mutex_);
    WITS_ASSIGN_OR_RETURN(Record* const record, Held(lease));
    record->expiry = After(keep);
    return absl::OkStatus();
  }

  absl::Status DropNewest(const Lease& lease) override {
    const std::lock_guard lock(mutex_);
    WITS_ASSIGN_OR_RETURN(Record* const record, Held(lease));
    if (!record->kept.empty()) record->kept.erase(record->kept.begin());
    return absl::OkStatus();
  }

  absl::Status Erase(const std::string& world, uint64_t epoch) override {
    const std::lock_guard lock(mutex_);
    const Record* record = Find(world);
    if (record == nullptr) return NoSuchWorld(world);
    if (record->epoch != epoch) return StaleEpoch(world);
    worlds_.erase(world);
    return absl::OkStatus();
  }

  absl::StatusOr<Bytes> Read(const std::string& key) override {
    const std::lock_guard lock(mutex_);
    const auto found = contents_.find(key);
    if (Bytes bytes = found == contents_.end() ? nullptr : found->second.lock()) return bytes;
    return absl::NotFoundError("the store lacks " + Quoted(key));
  }

  void Sweep() override {
    const std::lock_guard lock(mutex_);
    const Clock::time_point now = Clock::now();
    std::erase_if(worlds_, [now](const auto& entry) { return entry.second.expiry <= now; });
    std::erase_if(contents_, [](const auto& entry) { return entry.second.expired(); });
  }

 private:
  struct Kept {
    std::shared_ptr<const Checkpoint> checkpoint;
    std::vector<Bytes> contents;  // These alone keep them alive.
  };
  struct Record {
    std::string run;
    uint64_t epoch = 0;
    Clock::time_point expiry;
    std::vector<Kept> kept;  // The newest first.
  };

  // Epochs follow the calendar, so that those of a restarted process differ from the ones that its
  // clients still hold. In microseconds they are also exact as JavaScript numbers.
  uint64_t NextEpoch() {
    const auto now = std::chrono::system_clock::now().time_since_epoch();
    last_epoch_ = std::max<uint64_t>(last_epoch_ + 1, now / std::chrono::microseconds(1));
    return last_epoch_;
  }

  Record* Find(const std::string& world) {
    const auto found = worlds_.find(world);
    if (found == worlds_.end()) return nullptr;
    if (found->second.expiry > Clock::now()) return &found->second;
    worlds_.erase(found);
    return nullptr;
  }

  absl::StatusOr<Record*> Held(const Lease& lease) {
    Record* record = Find(lease.world);
    if (record == nullptr) return StaleEpoch(lease.world);
    if (record->epoch != lease.epoch) return LeaseLost(lease, record->run);
    return record;
  }

  Bytes Share(const Content& content) {
    if (absl::StatusOr<Bytes> known = Read(content.key); known.ok()) return *std::move(known);
    Bytes made = std::make_shared<const std::string>(content.bytes());  // Slow, so not locked.
    const std::lock_guard lock(mutex_);
    std::weak_ptr<const std::string>& entry = contents_[content.key];
    if (Bytes raced = entry.lock()) return raced;
    entry = made;
    return made;
  }

  std::mutex mutex_;
  uint64_t last_epoch_ = 0;
  std::unordered_map<std::string, Record> worlds_;
  std::unordered_map<std::string, std::weak_ptr<const std::string>> contents_;
};

}  // namespace

std::shared_ptr<Store> MemoryStore() { return std::make_shared<InMemory>(); }

}  // namespace wits::service
