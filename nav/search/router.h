// Answers path queries that share a destination, from start to finish.
#pragma once

#include <cstdint>
#include <optional>
#include <span>

#include "base/parallel.h"
#include "nav/mesh/mesh.h"
#include "nav/path.h"
#include "nav/search/rules.h"

namespace wits::nav {

// The ground that an agent at `from` sets out from.
std::optional<Spot> FindStart(const Rules& rules, Vec3 from);

// Empties a path, and keeps its memory.
void Clear(Path& path, PathStatus status);

// Answers queries[i] in paths[i] for each i of `members`. Those queries may differ only in `from`
// and `spread`, and have one taste. The work of a shared search is charged to the first that it
// serves.
void Route(const Mesh& mesh, std::span<const PathQuery> queries, std::span<const int32_t> members,
           std::span<Path> paths, Parallel& parallel);

}  // namespace wits::nav
