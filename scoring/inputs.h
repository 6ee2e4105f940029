// How the host, which alone knows what "self.hp" means, supplies inputs to expressions: by name
// when they compile, and as columns when they run.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "absl/status/statusor.h"

namespace wits::scoring {

// Every value is a float. A condition is 0 or 1; a name is its number from Vocabulary::Intern, and
// can only be compared for equality.
enum class Type : uint8_t { kNumber, kCondition, kName };

// The host's own handle for an input.
struct Input {
  uint16_t id = 0;
  int32_t index = 0;  // Which attribute, status or skill, for inputs that have several.
  uint64_t key = 0;   // For random draws: a stable hash of the place in the pack.

  friend bool operator==(const Input&, const Input&) = default;
};

struct ResolvedInput {
  Input input;
  Type type = Type::kNumber;
  // A costly input is loaded only for the rows that are still in the race.
  bool costly = false;
};

// An argument as written in a call such as enemies_within(5) or self.has("enraged").
struct Argument {
  Type type = Type::kNumber;
  std::optional<std::string> quoted;  // Set when the argument is a name in quotes.
};

class Vocabulary {
 public:
  virtual ~Vocabulary() = default;

  // Called once for each use, in written order, so random() can key each draw apart. `name` is
  // dotted, as in "target.hp". An error's message goes to the designer as it is, so it carries the
  // suggestion for a misspelt name (see FunctionNames).
  virtual absl::StatusOr<ResolvedInput> Resolve(std::string_view name,
                                                std::span<const Argument> arguments) = 0;

  // The text of a named expression, which is compiled in place of its name.
  virtual std::optional<std::string_view> Definition(std::string_view name) = 0;

  // A number for a name in quotes, from 0 to 2^24; equal names get equal numbers.
  virtual int32_t Intern(std::string_view name) = 0;
};

// Some rows of a batch: `count` in a run from `first`, or those in `list`.
struct Rows {
  uint32_t first = 0;
  uint32_t count = 0;
  const uint32_t* list = nullptr;

  uint32_t operator[](uint32_t i) const { return list != nullptr ? list[i] : first + i; }
};

class InputSource {
 public:
  virtual ~InputSource() = default;

  // Returns `rows.count` values: `out`, once filled, or storage of the source's own that lasts
  // through the evaluation. `arguments` has a column, indexed like `out`, for each argument that is
  // not a name in quotes.
  virtual const float* Load(const Input& input, Rows rows, std::span<const float* const> arguments,
                            float* out) = 0;
};

}  // namespace wits::scoring
