// Finds the ground near a point.
#pragma once

#include <optional>
#include <span>

#include "absl/functional/function_ref.h"
#include "nav/mesh/mesh.h"

namespace wits::nav {

// How far, in metres, a body may be from the ground and still be taken to stand on it.
inline constexpr float kStandingReach = 4;

using PolygonTest = absl::FunctionRef<bool(PolygonRef)>;

// Seen from above. A point on the outline may count either way.
bool Contains(std::span<const Edge> edges, Vec3 point);
Vec3 NearestInPolygon(std::span<const Edge> edges, Vec3 point);

enum class Nearness {
  kFloorBelow,  // Height above a floor counts for little, so a jump does not change floors.
  kStraight,
};

// The nearest ground within `reach`, which may be infinite, among the polygons that pass `allowed`.
std::optional<Spot> Nearest(const Mesh& mesh, Vec3 point, float reach, PolygonTest allowed,
                            Nearness nearness = Nearness::kFloorBelow);

// The same among all polygons, and quick for a point that is on the ground.
std::optional<Spot> Locate(const Mesh& mesh, Vec3 point, float reach = kStandingReach);

// The same among the polygons that no obstacle covers.
std::optional<Spot> NearestUncovered(const Mesh& mesh, Vec3 point, float reach = kStandingReach);

}  // namespace wits::nav
