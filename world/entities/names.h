// Numbers for names. The numbers are only ever compared for equality.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "base/text.h"

namespace wits::world {

class Names {
 public:
  // `given` get the numbers from 0; at most `limit` more can be added.
  Names(std::span<const std::string> given, int64_t limit)
      : given_(given.size()), capacity_(given.size() + limit) {
    for (const std::string& name : given) Append(name);
  }

  // Empty when the name is new and there is no room for it.
  std::optional<int32_t> Intern(std::string_view name) {
    if (const auto known = numbers_.find(Absl(name)); known != numbers_.end()) return known->second;
    if (names_.size() >= capacity_) return std::nullopt;
    return Append(name);
  }

  const std::string& operator[](int32_t number) const { return names_[number]; }
  size_t size() const { return names_.size(); }
  std::span<const std::string> added() const { return std::span(names_).subspan(given_); }

 private:
  int32_t Append(std::string_view name) {
    const auto number = static_cast<int32_t>(names_.size());
    numbers_.emplace(names_.emplace_back(name), number);
    return number;
  }

  size_t given_;
  size_t capacity_;
  std::vector<std::string> names_;
  absl::flat_hash_map<std::string, int32_t> numbers_;
};

}  // namespace wits::world
