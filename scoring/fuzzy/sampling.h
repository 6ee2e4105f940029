// Samples an output's terms once, when its engine is compiled.
#pragma once

#include <cstdint>
#include <vector>

#include "scoring/fuzzy/plan.h"

namespace wits::scoring::fuzzy {

// The middles of `resolution` equal parts of the range.
std::vector<double> SamplePositions(const Variable& output, uint32_t resolution);

// Empty if the shape depends on the variables.
std::vector<double> SampleHeights(const Shape& shape, const std::vector<double>& positions);

// Sets which samples the contribution can change, and whether it is plain.
void Narrow(const Profile& profile, Norm aggregation, Contribution& contribution);

}  // namespace wits::scoring::fuzzy
