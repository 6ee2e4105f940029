#pragma once

#include <vector>

#include "cli/scenario/reader.h"

namespace wits::scenario {

// A step's `expect`.
std::vector<Expectation> ReadExpectations(const Node& node, Reader& reader);

}  // namespace wits::scenario
