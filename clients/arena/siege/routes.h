// The ways to a siege's nexus, and what may be built without spoiling them.
#pragma once

#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "base/vec3.h"
#include "nav/ground.h"

namespace wits::arena {

inline constexpr nav::Shape kNexusShape = {nav::Shape::Kind::kCylinder, {3, 3, 3}};
inline constexpr nav::Shape kTowerShape = {nav::Shape::Kind::kBox, {1.3F, 3, 1.3F}};

// A plan of the ground, on which a building counts even while it lies in ruins.
class Routes {
 public:
  Routes(std::shared_ptr<const nav::Terrain> terrain, Vec3 nexus, std::span<const Vec3> starts);

  // Adds a building under an id other than 0, unless that would leave an agent of any size with no
  // way from one of the starts, or only a tight or a far longer one.
  bool TryBuild(nav::ObstacleId id, Vec3 position, nav::Shape shape);
  // Adds one whatever it closes. Returns false if it is out of bounds.
  bool Build(nav::ObstacleId id, Vec3 position, const nav::Shape& shape);
  void Demolish(nav::ObstacleId id);

  // Metres of walking to the nexus; absent if there is no way.
  std::optional<float> WalkFrom(int mesh, Vec3 point) const;
  const nav::Navigator& ground() const { return ground_; }

 private:
  struct Route {
    int mesh = 0;
    Vec3 start;
    float longest = 0;  // That it may become.
  };

  nav::Ground ground_;
  Vec3 nexus_;
  std::vector<Route> routes_;
};

}  // namespace wits::arena
