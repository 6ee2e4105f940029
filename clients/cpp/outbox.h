// Turns the game's frames into the protocol's: it numbers them, merges them while the server lags,
// keeps them until they are durable, and falls back to a complete snapshot. It does no I/O.
#pragma once

#include <cstddef>
#include <cstdint>
#include <deque>
#include <optional>
#include <string>
#include <vector>

#include "absl/status/status.h"
#include "base/time.h"
#include "clients/cpp/draft.h"
#include "clients/cpp/mirror.h"
#include "wits/v1/service.pb.h"

namespace wits::client {

class Outbox {
 public:
  Outbox(size_t max_kept_bytes, size_t max_in_flight);

  // Empties the draft, unless the time is bad.
  absl::Status EndFrame(Draft& draft, Micros time);
  // The next frame for the open stream, or null. It lasts until the next call.
  const v1::Frame* NextToSend();
  bool all_answered() const { return !ended_ && unanswered() == 0; }

  // Absent until a world has been opened.
  std::optional<v1::Resume> resume() const;
  void Opened(const v1::Opened& opened);
  void WorldLost();
  // For a frame that was applied. Returns false if the game has had this reply before.
  bool Answered(v1::Reply& reply);
  // Fails if there is nothing left to try.
  absl::Status Refused(v1::Reply& reply);

 private:
  struct Kept {
    uint64_t serial = 0;
    std::string bytes;
  };

  uint64_t unanswered() const { return next_ - 1 - answered_; }
  uint64_t oldest() const { return next_ - kept_.size(); }
  v1::Frame Parsed(uint64_t sequence) const;

  bool Merge(Draft& draft);
  void Cut();
  void Seal();
  void SealIfRoom();
  void Withdraw(uint64_t from);
  void Restart(uint64_t first_unapplied, uint64_t sequence);
  void Trim(uint64_t durable);

  const size_t max_kept_bytes_;
  const uint64_t max_in_flight_;
  int most_events_ = 1 << 16;  // In one frame. It falls if the server's limit is lower.

  Mirror mirror_;
  bool ended_ = false;          // The mirror holds a frame of the game's that has no number yet.
  Micros time_ = -kLatestTime;  // The game's, at its last frame.
  Micros offset_ = 0;           // The world's time less the game's.
  Micros world_time_ = 0;       // No frame may fall before it.

  std::deque<Kept> kept_;  // Numbered without a gap, up to `next_`.
  size_t kept_bytes_ = 0;
  std::vector<std::string> spare_buffers_;
  v1::Frame frame_;  // The last one sealed or sent.

  bool opened_ = false;
  uint64_t next_ = 1;
  uint64_t to_send_ = 1;
  uint64_t answered_ = 0;      // No frame up to this one awaits a reply.
  uint64_t acknowledged_ = 0;  // The last reply received.
  uint64_t running_hash_ = 0;
  uint64_t resync_at_ = 0;  // The frame whose reply starts another history.
};

}  // namespace wits::client
