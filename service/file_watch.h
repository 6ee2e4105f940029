// Notices that files have changed. It looks rather than listens, so it works on network and
// container mounts, and when an editor or Kubernetes swaps a file for another.
#pragma once

#include <cstdint>
#include <filesystem>
#include <vector>

namespace wits::service {

class FileWatch {
 public:
  // A folder stands for all that is in it and not hidden.
  explicit FileWatch(std::vector<std::filesystem::path> paths);

  // True once for each change, when two looks in a row find the same: a save may take a moment.
  bool Changed();

 private:
  uint64_t Look() const;

  std::vector<std::filesystem::path> paths_;
  uint64_t reported_;
  uint64_t seen_;
};

}  // namespace wits::service
