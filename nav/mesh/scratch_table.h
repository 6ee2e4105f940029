// A table for one search, emptied in constant time.
#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

namespace wits::nav {

class ScratchTable {
 public:
  static constexpr int32_t kEmpty = -1;

  void Reset(size_t size) {
    if (++stamp_ == 0) {
      entries_.clear();
      stamp_ = 1;
    }
    if (entries_.size() < size) entries_.resize(size);
  }

  int32_t Get(size_t key) const {
    return entries_[key].stamp == stamp_ ? entries_[key].value : kEmpty;
  }
  void Set(size_t key, int32_t value) { entries_[key] = {stamp_, value}; }

  // Sets an entry that is empty, and says whether it was.
  bool Claim(size_t key, int32_t value = 0) {
    if (entries_[key].stamp == stamp_) return false;
    Set(key, value);
    return true;
  }

 private:
  struct Entry {
    uint32_t stamp = 0;
    int32_t value = 0;
  };

  std::vector<Entry> entries_;
  uint32_t stamp_ = 0;
};

}  // namespace wits::nav
