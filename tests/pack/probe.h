// Evaluates a pack's expressions without a world.
#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "base/float_mode.h"
#include "pack/inputs.h"
#include "scoring/evaluator.h"

namespace wits::pack {

// Gives every input but mutations the same value, and notes which were asked for.
struct Probe : scoring::InputSource {
  float value = 0;
  uint32_t mutations = 0;  // A bit for each that is active.
  std::vector<scoring::Input> asked;

  const float* Load(const scoring::Input& input, scoring::Rows /*rows*/,
                    std::span<const float* const> /*arguments*/, float* out) override {
    asked.push_back(input);
    const bool is_mutation = input.id == static_cast<uint16_t>(InputId::kMutation);
    *out = is_mutation ? (mutations >> input.index) & 1 : value;
    return out;
  }

  float Evaluate(const scoring::Expression& expression) {
    const StandardFloatMode float_mode;
    std::array<float, 1> result{};
    scoring::Evaluator().Evaluate(expression, *this, result);
    return result[0];
  }
};

inline float ValueAt(float input, const scoring::Expression& expression) {
  Probe probe;
  probe.value = input;
  return probe.Evaluate(expression);
}

inline std::vector<scoring::Input> InputsOf(const scoring::Expression& expression) {
  Probe probe;
  probe.Evaluate(expression);
  return probe.asked;
}

inline scoring::Input InputAbout(Whose whose, InputId id, int32_t index = 0) {
  return {static_cast<uint16_t>(static_cast<int>(id) | static_cast<int>(whose) << kWhoseShift),
          index};
}

}  // namespace wits::pack
