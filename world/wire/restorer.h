// Reads the values of a saved world, which may be damaged, and remembers the first fault.
#pragma once

#include <algorithm>
#include <cmath>
#include <string>
#include <vector>

#include "absl/status/status.h"
#include "absl/strings/str_cat.h"
#include "wits/v1/state.pb.h"
#include "world/state.h"
#include "world/wire/convert.h"

namespace wits::world {

class Restorer {
 public:
  explicit Restorer(State& state) : state_(state) {}

  State& state() const { return state_; }
  const absl::Status& status() const { return status_; }
  void Fail(const absl::Status& status) { status_.Update(status); }

  bool Check(bool sound, const char* what) {
    if (!sound) Fail(absl::DataLossError(absl::StrCat("the saved world is damaged: bad ", what)));
    return sound;
  }

  float Number(float value) { return Check(std::isfinite(value), "number") ? value : 0; }
  float Amount(float value) { return Check(value >= 0, "amount") ? Number(value) : 0; }
  Micros Time(int64_t time) { return Check(time >= -1 && time <= kNever, "time") ? time : 0; }
  Vec3 Point(const v1::Vector3& message) {
    // Paths and escapes may reach a little beyond where an entity can stand.
    return Check(InBounds(FromWire(message) * 0.5F), "point") ? FromWire(message) : Vec3();
  }

  // kNoRow for 0.
  Row Entity(uint64_t id) {
    const Row row = state_.entities.Find(id);
    Check(id == 0 || row != kNoRow, "reference to an entity");
    return row;
  }

  // For an enum whose unspecified value has no counterpart.
  template <typename Ours, typename Wire>
  Ours Enum(Wire value, Wire last) {
    return Check(value > 0 && value <= last, "enum") ? FromWire<Ours>(value) : Ours();
  }

 private:
  State& state_;
  absl::Status status_;
};

// kNone if there is none of that name.
template <typename Named>
int32_t IndexNamed(const std::vector<Named>& items, const std::string& name) {
  const auto found = std::ranges::find(items, name, &Named::name);
  return found == items.end() ? kNone : static_cast<int32_t>(found - items.begin());
}

// Call once every entity has its row.
void RestoreMind(const v1::SavedEntity& saved, Row row, Restorer& restorer);

}  // namespace wits::world
