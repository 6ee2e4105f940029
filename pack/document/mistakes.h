// Collects what is wrong with some files, so that all of it is reported at once.
#pragma once

#include <cstddef>
#include <cstdint>
#include <set>
#include <string>
#include <tuple>
#include <vector>

#include "absl/status/status.h"
#include "pack/document/node.h"

namespace wits::document {

class Mistakes {
 public:
  static constexpr size_t kMost = 1000;

  // The same message at the same place counts once.
  void Add(const Place& place, std::string message);
  void Warn(const Place& place, std::string message);

  bool empty() const { return errors_.empty(); }
  // True once there are more than anyone will read. Later ones are dropped, so work may stop.
  bool full() const { return errors_.size() >= kMost; }

  // OK, or kInvalidArgument with one "file:line:column: message" a line, in file order.
  absl::Status ToStatus() const;
  // As "file:line:column: warning: message", in file order.
  std::vector<std::string> Warnings() const;

 private:
  using Note = std::tuple<std::string, int32_t, int32_t, std::string>;

  std::set<Note> errors_;
  std::set<Note> warnings_;
};

}  // namespace wits::document
