// Hashes that are the same in every process and build, unlike Abseil's and the standard library's.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace wits {

// Folds `value` into `state`. The constants are SplitMix64's.
constexpr uint64_t Mix(uint64_t state, uint64_t value) {
  uint64_t bits = (state ^ value) + 0x9e3779b97f4a7c15 + (state << 6);
  bits = (bits ^ (bits >> 30)) * 0xbf58476d1ce4e5b9;
  bits = (bits ^ (bits >> 27)) * 0x94d049bb133111eb;
  return bits ^ (bits >> 31);
}

// For short names, at compile time if need be.
constexpr uint64_t HashName(std::string_view name) {
  uint64_t state = name.size();
  for (const char letter : name) state = Mix(state, static_cast<unsigned char>(letter));
  return state;
}

uint64_t HashBytes(std::string_view bytes, uint64_t seed = 0);

// 32 hexadecimal digits that identify content, such as a resolved pack or a level.
std::string ContentHash(std::string_view bytes);

}  // namespace wits
