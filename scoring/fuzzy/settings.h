// Reads shapes, norms, activation methods and defuzzifiers. Each gives nothing after a mistake.
#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "scoring/fuzzy/model.h"
#include "scoring/fuzzy/words.h"

namespace wits::scoring::fuzzy {

// The names of an engine's variables: its inputs, then its outputs.
struct VariableNames {
  std::span<const std::string> names;
  size_t inputs = 0;
};

std::optional<Shape> ReadShape(const Critic& critic, VariableNames variables);

// "none", or no text, is Norm::kNone.
std::optional<Norm> ReadTNorm(const Critic& critic);
std::optional<Norm> ReadSNorm(const Critic& critic);
bool IsTNorm(std::string_view word);

std::optional<Activation> ReadActivation(const Critic& critic);
std::optional<Defuzzifier> ReadDefuzzifier(const Critic& critic);

}  // namespace wits::scoring::fuzzy
