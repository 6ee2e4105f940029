#include "clients/arena/siege/routes.h"

#include <algorithm>
#include <utility>

namespace wits::arena {
namespace {

constexpr nav::ObstacleId kNexusSite = 0;
// Metres.
constexpr float kLongestDetour = 8;
constexpr float kSpareWidth = 0.5F;  // Of a gap, beyond the body that passes it.

}  // namespace

Routes::Routes(std::shared_ptr<const nav::Terrain> terrain, Vec3 nexus,
               std::span<const Vec3> starts)
    : ground_(std::move(terrain)), nexus_(nexus) {
  ground_.Put(kNexusSite, {nexus, kNexusShape}).IgnoreError();  // It is on the ground.
  ground_.Commit();
  for (const Vec3 start : starts) {
    for (int mesh = 0; mesh < ground_.mesh_count(); ++mesh) {
      routes_.push_back({mesh, start, WalkFrom(mesh, start).value_or(0) + kLongestDetour});
    }
  }
}

bool Routes::TryBuild(nav::ObstacleId id, Vec3 position, nav::Shape shape) {
  shape.size = shape.size + Vec3{2 * kSpareWidth, 0, 2 * kSpareWidth};
  if (!Build(id, position, shape)) return false;
  const bool harmless = std::ranges::all_of(routes_, [&](const Route& route) {
    const std::optional<float> walk = WalkFrom(route.mesh, route.start);
    return walk && *walk <= route.longest;
  });
  if (!harmless) Demolish(id);
  return harmless;
}

bool Routes::Build(nav::ObstacleId id, Vec3 position, const nav::Shape& shape) {
  if (!ground_.Put(id, {position, shape}).ok()) return false;
  ground_.Commit();
  return true;
}

void Routes::Demolish(nav::ObstacleId id) {
  ground_.Remove(id);
  ground_.Commit();
}

std::optional<float> Routes::WalkFrom(int mesh, Vec3 point) const {
  nav::Path path;
  ground_.FindPath({.mesh = mesh, .from = point, .to = nexus_, .shape = kNexusShape}, path);
  if (path.status != nav::PathStatus::kComplete) return std::nullopt;
  return path.length;
}

}  // namespace wits::arena
