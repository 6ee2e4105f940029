// Checks and converts the fields of one item of a frame, remembering the first that is bad.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "wits/v1/common.pb.h"
#include "world/output.h"
#include "world/state.h"
#include "world/wire/convert.h"

namespace wits::world {

// A field's path within its item. Formatting waits until something is wrong.
struct Field {
  Field(const char* its_name) : name(its_name) {}  // NOLINT(google-explicit-constructor)
  Field(const char* list, int its_index, const char* its_member = "")
      : name(list), index(its_index), member(its_member) {}

  const char* name;
  int index = -1;
  const char* member = "";
};

class ItemReader {
 public:
  // With `place` -1, fields give their whole path.
  ItemReader(State& state, Output& output, const char* list, int place, uint64_t entity = 0)
      : state_(state), output_(output), list_(list), place_(place), entity_(entity) {}

  State& state() const { return state_; }
  void set_entity(uint64_t entity) { entity_ = entity; }

  float Finite(float value, Field field);
  float NotNegative(float value, Field field);
  Micros Duration(float seconds, Field field) { return ToMicros(NotNegative(seconds, field)); }
  uint64_t Id(uint64_t id, Field field);

  // These convert from the engine's axes and units.
  float Length(float length, Field field);
  Vec3 Point(Vec3 point, Field field);
  // Level and of length 1; empty if it has no level part.
  std::optional<Vec3> Facing(Vec3 direction, Field field);

  Symbol Name(const std::string& name, Field field);
  Faction FactionNamed(const std::string& name, Field field);

  void Fail(ProblemCode code, Field field, std::string message);
  template <typename Item>
  void FailUnknown(const char* what, const std::string& name, const std::vector<Item>& known,
                   Field field) {
    Fail(ProblemCode::kUnknownName, field, WorthDescribing() ? PackLacks(what, name, known) : "");
  }

  // Its place in `known`; kNone, and a failure, if it is not there.
  template <typename Item>
  int32_t Named(const char* what, const std::string& name, const std::vector<Item>& known,
                Field field) {
    const int32_t index = IndexNamed(known, name);
    if (index == kNone) FailUnknown(what, name, known, field);
    return index;
  }

  // Reports the problem, if there was one, and says whether the item is good.
  bool Finish();

 private:
  // Suggestions are slow, and a frame may hold nothing but unknown names.
  bool WorthDescribing() const {
    return !problem_ && output_.problems.size() < Output::kMostProblems;
  }

  State& state_;
  Output& output_;
  const char* list_;
  int place_;
  uint64_t entity_;
  std::optional<Problem> problem_;
};

}  // namespace wits::world
