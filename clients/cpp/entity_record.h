// All that the game has said of one entity, and which of it the server has yet to hear.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "base/time.h"
#include "base/vec3.h"
#include "clients/cpp/draft.h"

namespace wits::client {

class EntityRecord {
 public:
  EntityRecord() = default;
  EntityRecord(uint64_t id, uint32_t generation) : id_(id), generation_(generation) {}

  uint64_t id() const { return id_; }
  uint32_t generation() const { return generation_; }
  bool has_news() const { return due_ || moved_ || changed_parts_ != 0; }
  bool turned() const { return known_ && turned_; }
  // By a `death` event, with no vitals since.
  bool killed() const { return killed_; }
  // Whether `change` would bring it back from a death that is in no frame yet.
  bool HidesDeath(const Change& change) const;

  // `serial` is that of the frame that will tell of it. Returns false if it had to leave out a part
  // whose text is not UTF-8.
  bool Apply(const Change& change, Micros now, uint64_t serial, std::string& scratch);
  void Kill();
  // The server skipped all that frame `serial` said of it, for a fault in the part of this name, if
  // any. So everything must go again: at once without that part, or else with the next change.
  void Skipped(std::string_view part, uint64_t serial);
  void TellAllAgain();
  void ForgetTicket();
  // A mind is handed over once. Returns false if the server had not taken it by frame `serial`.
  bool ForgetHandover(uint64_t serial);

  // Adds what changed to `frame`. With `facings`, its motion has columns for them.
  void WriteChanges(Micros now, bool facings, v1::Frame& frame);
  // Adds everything. With `defaults`, parts never set go too, to replace what the server holds.
  void WriteWhole(Micros now, bool defaults, v1::Frame& frame);

 private:
  struct Part {
    std::string bytes;
    uint64_t serial = 0;  // Of the frame in which it last changed; 0 if it was never set.
  };

  void Place(const Change& change);
  void CompleteVitals(v1::Vitals& vitals);
  v1::Entity& WriteParts(uint64_t parts, Micros now, v1::Frame& frame) const;
  void MarkWritten();

  uint64_t id_ = 0;
  uint32_t generation_ = 0;
  Vec3 position_;
  Vec3 facing_;
  bool placed_ = false;
  bool known_ = false;  // To the server.
  bool due_ = true;     // To be told of, changed or not.
  bool moved_ = false;
  bool turned_ = false;
  bool killed_ = false;
  bool died_ = false;  // Since the last frame.
  float max_hp_ = 0;
  float max_mp_ = 0;
  Micros statuses_time_ = 0;
  // By the index of their field in v1::Entity; the masks have a bit for each.
  std::vector<Part> parts_;
  uint64_t good_parts_ = 0;
  uint64_t changed_parts_ = 0;
};

}  // namespace wits::client
