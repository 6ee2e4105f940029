// Points and velocities seen from above.
#pragma once

#include <cmath>

#include "base/vec3.h"

namespace wits::nav::steering {

struct Vec2 {
  float x = 0;
  float z = 0;
};

inline Vec2 FromAbove(Vec3 v) { return {v.x, v.z}; }
inline Vec3 Level3(Vec2 v) { return {v.x, 0, v.z}; }

inline Vec2 operator+(Vec2 a, Vec2 b) { return {a.x + b.x, a.z + b.z}; }
inline Vec2 operator-(Vec2 a, Vec2 b) { return {a.x - b.x, a.z - b.z}; }
inline Vec2 operator*(Vec2 a, float s) { return {a.x * s, a.z * s}; }

inline float Along(Vec2 a, Vec2 b) { return a.x * b.x + a.z * b.z; }
// Positive when `b` points to the left of `a`; +Z is left of +X.
inline float Across(Vec2 a, Vec2 b) { return a.x * b.z - a.z * b.x; }
inline Vec2 Left(Vec2 v) { return {-v.z, v.x}; }
inline float Squared(Vec2 v) { return Along(v, v); }
inline float Norm(Vec2 v) { return std::sqrt(Squared(v)); }

// `v` at length 1, or zero when it is too short to have a direction.
inline Vec2 Unit(Vec2 v) {
  const float length = Norm(v);
  return length > 1e-6F ? v * (1 / length) : Vec2{};
}

// The direction that grazes a disc at `offset`, on its left (side 1) or its right (side -1). From
// inside the disc it is square to the offset.
inline Vec2 Grazing(Vec2 offset, float radius, float side) {
  const float squared = Squared(offset);
  if (squared <= radius * radius) return Unit(Left(offset)) * side;
  return (offset * std::sqrt(squared - radius * radius) + Left(offset) * (side * radius)) *
         (1 / squared);
}

}  // namespace wits::nav::steering
