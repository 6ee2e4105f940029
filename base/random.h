// Random numbers with no generator state: a draw is a function of what it is for, so the order of
// draws, the thread and a restore cannot change it.
//
//   float roll = RandomUnit(seed, birth_serial, frame, HashName("reaction"));
#pragma once

#include <cstdint>

#include "base/hash.h"

namespace wits {

// Uniform in [0, 1).
template <typename... Keys>
constexpr float RandomUnit(uint64_t seed, Keys... keys) {
  uint64_t state = Mix(0, seed);
  ((state = Mix(state, static_cast<uint64_t>(keys))), ...);
  return static_cast<float>(state >> 40) * 0x1p-24F;
}

}  // namespace wits
