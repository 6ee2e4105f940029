// Games often flush denormals or change the rounding mode, and either would change our results.
#pragma once

#include <cstdint>

namespace wits {

// Sets this thread to round-to-nearest with denormals and no traps, and puts the old mode back.
class StandardFloatMode {
 public:
  StandardFloatMode();
  ~StandardFloatMode();
  StandardFloatMode(const StandardFloatMode&) = delete;
  StandardFloatMode& operator=(const StandardFloatMode&) = delete;

 private:
  uint64_t saved_;
};

}  // namespace wits
