#include "nav/steering/recall.h"

#include <algorithm>

namespace wits::nav::steering {
namespace {

constexpr float kStepsPerSpeed = 128;
// A misfit is in squared metres a second, times this.
constexpr float kMisfitScale = 256;
// One frame adds at most this, so that a shove or a teleport is soon outweighed.
constexpr float kMostEvidence = 1024;
// A lag that has fallen this far behind the best falls no further, so a change of lag is learned.
constexpr int kMostMisfit = 2048;

int16_t Packed(float speed) {
  const float steps = std::clamp(speed * kStepsPerSpeed, -32000.0F, 32000.0F);
  return static_cast<int16_t>(steps + (steps < 0 ? -0.5F : 0.5F));
}

Vec3 Unpacked(const std::array<int16_t, 3>& v) {
  return Vec3{static_cast<float>(v[0]), static_cast<float>(v[1]), static_cast<float>(v[2])} *
         (1 / kStepsPerSpeed);
}

// At a steady velocity every lag fits alike, and what was learned stays.
void WeighLags(const std::array<Vec3, kMostLag + 1>& sent, Vec3 observed, Recall& recall) {
  std::array<int, kMostLag + 1> sums;
  for (int lag = 0; lag <= kMostLag; ++lag) {
    const float evidence = DistanceSquared(Flat(sent[lag]), Flat(observed)) * kMisfitScale;
    sums[lag] = recall.misfit[lag] + static_cast<int>(std::min(evidence, kMostEvidence));
  }
  const int least = std::ranges::min(sums);
  for (int lag = 0; lag <= kMostLag; ++lag) {
    recall.misfit[lag] = static_cast<uint16_t>(std::min(sums[lag] - least, kMostMisfit));
  }
}

}  // namespace

Pending NoteFrame(Vec3 commanded, const Vec3* observed, float seconds, Recall& recall) {
  std::array<Vec3, kMostLag + 1> sent = {commanded};
  for (int i = 0; i < kMostLag; ++i) sent[i + 1] = Unpacked(recall.earlier[i]);
  if (observed != nullptr) WeighLags(sent, *observed, recall);
  std::shift_right(recall.earlier.begin(), recall.earlier.end(), 1);
  recall.earlier[0] = {Packed(commanded.x), Packed(commanded.y), Packed(commanded.z)};

  const auto lag = std::ranges::min_element(recall.misfit) - recall.misfit.begin();
  Pending pending;
  for (int i = 0; i < lag; ++i) {
    pending.shift = pending.shift + sent[i] * seconds;
    pending.seconds += seconds;
  }
  return pending;
}

}  // namespace wits::nav::steering
