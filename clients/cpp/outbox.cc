#include "clients/cpp/outbox.h"

#include <algorithm>
#include <utility>

#include "absl/strings/str_cat.h"

namespace wits::client {
namespace {

constexpr size_t kMostInFlight = 128;  // Well within the replies that a world keeps.

// Clear() would free the columns.
void Reset(v1::Frame& frame) {
  v1::Motion* motion = frame.release_motion();
  frame.Clear();
  if (motion != nullptr) motion->Clear();
  frame.set_allocated_motion(motion);
}

}  // namespace

Outbox::Outbox(size_t max_kept_bytes, size_t max_in_flight)
    : max_kept_bytes_(max_kept_bytes),
      max_in_flight_(std::clamp<size_t>(max_in_flight, 1, kMostInFlight)) {}

absl::Status Outbox::EndFrame(Draft& draft, Micros time) {
  if (time < -kLatestTime / 4 || time > kLatestTime / 4) {
    return absl::InvalidArgumentError(absl::StrCat("a time of ", time, " us is out of range"));
  }
  if (time < time_) {
    return absl::InvalidArgumentError(
        absl::StrCat("time runs backwards, from ", time_, " us to ", time, " us"));
  }
  // Frames that could not merge pile up behind a server that is away; one snapshot stands for all.
  if (kept_bytes_ > max_kept_bytes_ && unanswered() > max_in_flight_) {
    Withdraw(answered_ + max_in_flight_ + 1);
  }
  if (ended_ && std::ranges::any_of(draft.changes(), [&](const Change& change) {
        return !change.after_events && mirror_.Conflicts(change);
      })) {
    Cut();
  }
  time_ = time;
  const bool whole = Merge(draft);
  draft.Clear();
  ended_ = true;
  SealIfRoom();
  if (whole) return absl::OkStatus();
  return absl::InvalidArgumentError("a part or an event was left out, as its text is not UTF-8");
}

const v1::Frame* Outbox::NextToSend() {
  SealIfRoom();
  if (to_send_ >= next_ || to_send_ > answered_ + max_in_flight_) return nullptr;
  if (frame_.sequence() != to_send_) frame_ = Parsed(to_send_);
  frame_.set_acknowledged(std::min(acknowledged_, to_send_ - 1));
  ++to_send_;
  return &frame_;
}

std::optional<v1::Resume> Outbox::resume() const {
  if (!opened_) return std::nullopt;
  v1::Resume resume;
  resume.set_acknowledged(acknowledged_);
  resume.set_running_hash(running_hash_);
  resume.set_oldest_frame(oldest());
  return resume;
}

void Outbox::Opened(const v1::Opened& opened) {
  const uint64_t next = std::max<uint64_t>(opened.next_sequence(), 1);
  if (!std::exchange(opened_, true)) {
    // Nothing has been sent, so any history that the world has is another client's.
    world_time_ = opened.time_us();
    if (opened.snapshot_needed() || next != 1) Restart(0, next);
  } else if (opened.snapshot_needed()) {
    Restart(next, std::max(next, next_));
  } else if (next > answered_ + 1) {
    Restart(next, next);
  }
  to_send_ = std::max(next, oldest());
}

void Outbox::WorldLost() {
  Restart(answered_ + 1, 1);
  mirror_.ForgetWorld();
  opened_ = false;
  acknowledged_ = running_hash_ = 0;
}

bool Outbox::Answered(v1::Reply& reply) {
  if (reply.sequence() <= answered_ || reply.sequence() >= next_) return false;
  answered_ = acknowledged_ = reply.sequence();
  running_hash_ = reply.running_hash();
  if (reply.sequence() == resync_at_) reply.set_resync(true);
  reply.set_time_us(reply.time_us() - offset_);
  mirror_.Hear(reply, kept_[reply.sequence() - oldest()].serial);
  Trim(reply.durable_sequence());
  return true;
}

absl::Status Outbox::Refused(v1::Reply& reply) {
  const uint64_t sequence = reply.sequence();
  const v1::Problem& problem =
      reply.problems().empty() ? v1::Problem::default_instance() : reply.problems(0);
  const std::string reason = absl::StrCat("frame ", sequence, " was refused: ", problem.message());
  if (sequence < oldest() || sequence >= next_) return absl::InternalError(reason);
  reply.set_time_us(reply.time_us() - offset_);

  const v1::Frame frame = Parsed(sequence);
  const bool too_large = problem.code() == v1::PROBLEM_CODE_OVER_LIMIT;
  const int events = std::max(frame.events_size(), frame.sight_lines().viewers_size());
  if (too_large && events > 1) {
    most_events_ = events / 2;
  } else if (frame.complete()) {
    return too_large ? absl::ResourceExhaustedError(reason) : absl::InternalError(reason);
  }
  Withdraw(sequence);
  if (sequence <= answered_) {
    answered_ = acknowledged_ = sequence - 1;
    resync_at_ = sequence;
  }
  to_send_ = sequence;
  return absl::OkStatus();
}

v1::Frame Outbox::Parsed(uint64_t sequence) const {
  v1::Frame frame;
  frame.ParseFromString(kept_[sequence - oldest()].bytes);
  return frame;
}

// An id's second holder in one frame comes in after the events that were queued before it, and
// removals come last, so that every event finds the entities that the game meant.
bool Outbox::Merge(Draft& draft) {
  bool whole = true;
  int added = 0;
  const auto add_events = [&](int count) {
    for (; added < count; ++added) whole &= mirror_.AddEvent(draft.events()[added]);
  };
  for (const Change& change : draft.changes()) {
    if (!change.after_events) whole &= mirror_.Apply(change, time_);
  }
  for (const Change& change : draft.changes()) {
    if (!change.after_events) continue;
    add_events(*change.after_events);
    mirror_.Remove(change.id);
    if (mirror_.Conflicts(change)) Cut();
    whole &= mirror_.Apply(change, time_);
  }
  add_events(draft.events().size());
  for (const SightAnswer& answer : draft.sight()) mirror_.AddSight(answer);
  for (const Change& change : draft.changes()) {
    if (change.removed && !draft.IsHeld(change.id)) mirror_.Remove(change.id);
  }
  return whole;
}

// A snapshot that must wait anyway is better left to grow than repeated.
void Outbox::Cut() {
  if (!mirror_.snapshot_due() || unanswered() < max_in_flight_) Seal();
}

void Outbox::Seal() {
  offset_ = std::max(offset_, world_time_ - time_);
  do {
    Reset(frame_);
    Kept& kept = kept_.emplace_back();
    kept.serial = mirror_.Write(time_, most_events_, frame_);
    frame_.set_sequence(next_++);
    frame_.set_time_us(time_ + offset_);
    frame_.set_send_everything(frame_.sequence() == resync_at_);
    if (!spare_buffers_.empty()) {
      kept.bytes = std::move(spare_buffers_.back());
      spare_buffers_.pop_back();
    }
    frame_.SerializeToString(&kept.bytes);
    // A buffer that once held a snapshot must not stay that large.
    if (kept.bytes.capacity() > 2 * kept.bytes.size() + 1024) kept.bytes.shrink_to_fit();
    kept_bytes_ += kept.bytes.size();
  } while (mirror_.has_leftovers());
  ended_ = false;
}

void Outbox::SealIfRoom() {
  if (ended_ && unanswered() < max_in_flight_) Seal();
}

// Replaces the frames from `from` on with a snapshot that has their events.
void Outbox::Withdraw(uint64_t from) {
  from = std::clamp(from, oldest(), next_);
  std::vector<std::pair<uint64_t, v1::Frame>> frames;
  for (uint64_t sequence = from; sequence < next_; ++sequence) {
    frames.emplace_back(kept_[sequence - oldest()].serial, Parsed(sequence));
  }
  mirror_.TakeBack(frames);
  mirror_.NeedSnapshot();
  ended_ = ended_ || unanswered() > 0;
  for (; next_ > from; --next_) {
    kept_bytes_ -= kept_.back().bytes.size();
    kept_.pop_back();
  }
  frame_.clear_sequence();
}

// Starts another history, with a snapshot numbered `sequence`.
void Outbox::Restart(uint64_t first_unapplied, uint64_t sequence) {
  Withdraw(first_unapplied);
  kept_.clear();
  kept_bytes_ = 0;
  next_ = resync_at_ = sequence;
  answered_ = sequence - 1;
}

void Outbox::Trim(uint64_t durable) {
  while (oldest() <= answered_ && (oldest() <= durable || kept_bytes_ > max_kept_bytes_)) {
    kept_bytes_ -= kept_.front().bytes.size();
    if (spare_buffers_.size() < max_in_flight_) {
      spare_buffers_.push_back(std::move(kept_.front().bytes));
    }
    kept_.pop_front();
  }
}

}  // namespace wits::client
