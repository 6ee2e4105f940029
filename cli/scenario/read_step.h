#pragma once

#include "cli/scenario/reader.h"

namespace wits::scenario {

// All of a step but its frame.
Step ReadStep(const Node& node, Reader& reader);

}  // namespace wits::scenario
