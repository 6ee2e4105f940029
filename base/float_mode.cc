#include "base/float_mode.h"

#if defined(__x86_64__) || defined(_M_X64)
#include <xmmintrin.h>
#elif !defined(__aarch64__)
#include <cfenv>
#endif

namespace wits {
namespace {

#if defined(__x86_64__) || defined(_M_X64)
constexpr uint64_t kStandardMode = 0x1f80;  // MXCSR at power-on.
uint64_t ReadMode() { return _mm_getcsr(); }
void WriteMode(uint64_t mode) { _mm_setcsr(static_cast<unsigned>(mode)); }
#elif defined(__aarch64__)
constexpr uint64_t kStandardMode = 0;
uint64_t ReadMode() {
  uint64_t mode = 0;
  asm volatile("mrs %0, fpcr" : "=r"(mode));
  return mode;
}
void WriteMode(uint64_t mode) { asm volatile("msr fpcr, %0" : : "r"(mode)); }
#else
constexpr uint64_t kStandardMode = FE_TONEAREST;
uint64_t ReadMode() { return static_cast<uint64_t>(std::fegetround()); }
void WriteMode(uint64_t mode) { std::fesetround(static_cast<int>(mode)); }
#endif

}  // namespace

StandardFloatMode::StandardFloatMode() : saved_(ReadMode()) { WriteMode(kStandardMode); }
StandardFloatMode::~StandardFloatMode() { WriteMode(saved_); }

}  // namespace wits
