// Seeded random engines, which between them use all that FuzzyLite 6 has.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

#include "tests/fuzzy/tables.h"

namespace wits::scoring::fuzzy {

struct RandomEngine {
  std::string fll;
  Table rows;  // Of inputs: in range and out of it, on the terms' corners, and NaN.
};

RandomEngine MakeRandomEngine(uint32_t seed, size_t rows);

// Every shape, norm, hedge, activation method, defuzzifier and function that an engine may have.
std::vector<std::string> RandomEngineWords();

}  // namespace wits::scoring::fuzzy
