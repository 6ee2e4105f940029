#include "clients/cpp/draft.h"

namespace wits::client {
namespace {

// Games whose ids only ever rise must not leak, so an id is forgotten after this many other
// removals at the least. No command is late by that much.
constexpr size_t kRememberedRemovals = 250'000;

}  // namespace

v1::Entity& Draft::Update(uint64_t id) {
  Change& change = ChangeOf(id);
  if (change.parts == nullptr) change.parts = parts_.Add();
  return *change.parts;
}

void Draft::Move(uint64_t id, Vec3 position, Vec3 facing) {
  Change& change = ChangeOf(id);
  change.position = position;
  if (facing != Vec3()) change.facing = facing;
}

void Draft::Remove(uint64_t id) {
  const auto found = holders_.find(id);
  if (found == holders_.end()) return;
  const Holder& holder = found->second;
  (holder.frame == frame_ ? changes_[holder.change] : ChangeOf(id)).removed = true;
}

void Draft::SightLine(uint64_t viewer, uint64_t target, bool clear) {
  if (!IsHeld(viewer) || !IsHeld(target)) return;
  sight_.push_back(
      {viewer, target, holders_[viewer].generation, holders_[target].generation, clear});
}

bool Draft::IsHeld(uint64_t id) const {
  const auto found = holders_.find(id);
  return found != holders_.end() && IsCurrent(id, found->second.generation);
}

bool Draft::IsCurrent(uint64_t id, uint32_t generation) const {
  const auto found = holders_.find(id);
  if (found == holders_.end()) return false;
  const Holder& holder = found->second;
  return holder.generation == generation &&
         (holder.frame != frame_ || !changes_[holder.change].removed);
}

void Draft::Clear() {
  for (const Change& change : changes_) {
    if (change.removed) Retire(change.id, change.generation);
  }
  changes_.clear();
  parts_.Clear();
  events_.Clear();
  sight_.clear();
  ++frame_;
}

Change& Draft::ChangeOf(uint64_t id) {
  const auto [found, is_new] = holders_.try_emplace(id);
  Holder& holder = found->second;
  if (is_new) holder.generation = NextGeneration(id);
  const bool touched = holder.frame == frame_;
  if (touched && !changes_[holder.change].removed) return changes_[holder.change];

  holder.change = static_cast<uint32_t>(changes_.size());
  holder.frame = frame_;
  Change& change = changes_.emplace_back();
  if (touched) {
    ++holder.generation;
    change.after_events = events_.size();
  }
  change.id = id;
  change.generation = holder.generation;
  return change;
}

uint32_t Draft::NextGeneration(uint64_t id) const {
  for (const auto* retired : {&retired_, &long_retired_}) {
    if (const auto found = retired->find(id); found != retired->end()) return found->second + 1;
  }
  return 0;
}

void Draft::Retire(uint64_t id, uint32_t generation) {
  const auto found = holders_.find(id);
  if (found->second.generation != generation) return;
  holders_.erase(found);
  if (retired_.size() >= kRememberedRemovals) {
    long_retired_.swap(retired_);
    retired_.clear();
  }
  retired_[id] = generation;
}

}  // namespace wits::client
