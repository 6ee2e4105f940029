// The syntax of Godot's text scenes and resources: sections in brackets, each with properties.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string_view>
#include <vector>

#include "absl/status/statusor.h"
#include "nav/read/readers.h"

namespace wits::nav {

struct GodotValue {
  std::string_view text;  // As written, but a string is without its quotes. Empty if absent.
  int64_t line = 0;
};

struct GodotSection {
  GodotValue operator[](std::string_view key) const {
    const auto found = values.find(key);
    return found == values.end() ? GodotValue{{}, line} : found->second;
  }

  std::string_view tag;
  int64_t line = 0;
  std::map<std::string_view, GodotValue> values;  // Of the heading, and the properties under it.
};

absl::StatusOr<std::vector<GodotSection>> ParseGodotText(const LevelSource& source);

// Removes the first "Name(...)" with no brackets inside from `text`, and returns what it encloses.
// Empty when there is none.
std::optional<std::string_view> TakeGodotArguments(std::string_view& text);

// Finite numbers with commas between them.
absl::StatusOr<std::vector<float>> ParseGodotNumbers(const LevelSource& source, GodotValue list);

}  // namespace wits::nav
