// What the game has said since its last EndFrame, and which generation holds each id.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "base/vec3.h"
#include "wits/v1/frame.pb.h"

namespace wits::client {

using Events = google::protobuf::RepeatedPtrField<v1::Event>;

// All that one frame says of one holder of an id.
struct Change {
  uint64_t id = 0;
  uint32_t generation = 0;
  bool removed = false;
  // For a holder that took the id within this frame: how many events were queued before it did.
  std::optional<int> after_events;
  std::optional<Vec3> position;
  Vec3 facing;                  // Zero keeps the facing.
  v1::Entity* parts = nullptr;  // Null if it only moved.
};

struct SightAnswer {
  uint64_t viewer = 0;
  uint64_t target = 0;
  uint32_t viewer_generation = 0;
  uint32_t target_generation = 0;
  bool clear = false;
};

class Draft {
 public:
  v1::Entity& Update(uint64_t id);
  void Move(uint64_t id, Vec3 position, Vec3 facing);
  void Remove(uint64_t id);
  v1::Event& AddEvent() { return *events_.Add(); }
  void SightLine(uint64_t viewer, uint64_t target, bool clear);

  bool IsHeld(uint64_t id) const;
  bool IsCurrent(uint64_t id, uint32_t generation) const;

  // In the order in which the game first touched them.
  std::span<const Change> changes() const { return changes_; }
  Events& events() { return events_; }
  std::span<const SightAnswer> sight() const { return sight_; }
  // Starts the next frame, keeping the memory.
  void Clear();

 private:
  struct Holder {
    uint32_t generation = 0;
    uint32_t change = 0;  // Its place in `changes_`, if `frame` is this one.
    uint64_t frame = 0;
  };

  Change& ChangeOf(uint64_t id);
  uint32_t NextGeneration(uint64_t id) const;
  void Retire(uint64_t id, uint32_t generation);

  absl::flat_hash_map<uint64_t, Holder> holders_;
  // The last generations of ids that were removed, lately and before that.
  absl::flat_hash_map<uint64_t, uint32_t> retired_;
  absl::flat_hash_map<uint64_t, uint32_t> long_retired_;
  uint64_t frame_ = 1;
  std::vector<Change> changes_;
  google::protobuf::RepeatedPtrField<v1::Entity> parts_;
  Events events_;
  std::vector<SightAnswer> sight_;
};

}  // namespace wits::client
