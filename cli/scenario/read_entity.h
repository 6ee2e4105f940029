#pragma once

#include <vector>

#include "cli/scenario/reader.h"

namespace wits::scenario {

// A map of entities by name, as in `entities`, `add` and `set`.
std::vector<EntityKeys> ReadEntities(const Node& node, Reader& reader);

}  // namespace wits::scenario
