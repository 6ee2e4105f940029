// The solid shapes that can stand on the ground.
#pragma once

#include <cstdint>

#include "base/vec3.h"

namespace wits::nav {

// An upright box or cylinder. Its position, kept elsewhere, is the middle of its base.
struct Shape {
  enum class Kind : uint8_t { kBox, kCylinder };

  static Shape Box(Vec3 size, Vec3 x_axis = {1, 0, 0}) { return {Kind::kBox, size, x_axis}; }
  static Shape Cylinder(float radius, float height) {
    return {Kind::kCylinder, {2 * radius, height, 2 * radius}};
  }

  Kind kind = Kind::kBox;
  Vec3 size;                // Whole extents in metres; a cylinder's diameter is `size.x`.
  Vec3 x_axis = {1, 0, 0};  // The direction, seen from above, along which `size.x` lies.

  friend bool operator==(const Shape&, const Shape&) = default;
};

// False for NaN, too.
inline bool IsSound(const Shape& shape) {
  return InBounds(shape.size) && InBounds(shape.x_axis) && shape.size.x >= 0 && shape.size.y >= 0 &&
         shape.size.z >= 0;
}

using ObstacleId = uint64_t;

struct Obstacle {
  Vec3 position;
  Shape shape;
  bool blocks_walking = true;
  bool blocks_sight = true;

  friend bool operator==(const Obstacle&, const Obstacle&) = default;
};

}  // namespace wits::nav
