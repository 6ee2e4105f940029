// The arena's own navigation, for moves that come with no path.
#pragma once

#include <optional>

#include "clients/arena/body.h"
#include "clients/arena/geometry.h"

namespace wits::arena {

// The part of a walk that follows `path`.
std::vector<Corner> CornersOf(const nav::Path& path);

// Keeps a body that has a quest on a path to it. `target` is the quest's, if it is still there.
// Returns the answer to the move, if it has ended.
std::optional<v1::Outcome> PursueQuest(const Geometry& geometry, Body& body, const Body* target);

}  // namespace wits::arena
