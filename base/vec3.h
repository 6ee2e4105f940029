// Points and directions in Wits's own axes: right-handed, Y up, metres.
#pragma once

#include <cmath>

namespace wits {

struct Vec3 {
  float x = 0;
  float y = 0;
  float z = 0;

  friend bool operator==(const Vec3&, const Vec3&) = default;
};

// Beyond this a float cannot tell centimetres apart well enough to steer by.
inline constexpr float kMaxCoordinate = 1e6F;

inline Vec3 operator+(Vec3 a, Vec3 b) { return {a.x + b.x, a.y + b.y, a.z + b.z}; }
inline Vec3 operator-(Vec3 a, Vec3 b) { return {a.x - b.x, a.y - b.y, a.z - b.z}; }
inline Vec3 operator*(Vec3 a, float s) { return {a.x * s, a.y * s, a.z * s}; }

inline float Dot(Vec3 a, Vec3 b) { return a.x * b.x + a.y * b.y + a.z * b.z; }
inline float Length(Vec3 v) { return std::sqrt(Dot(v, v)); }
inline float DistanceSquared(Vec3 a, Vec3 b) { return Dot(a - b, a - b); }
inline float Distance(Vec3 a, Vec3 b) { return Length(a - b); }

// The part of `v` that lies in the ground plane.
inline Vec3 Flat(Vec3 v) { return {v.x, 0, v.z}; }
inline Vec3 Raised(Vec3 point, float height) { return {point.x, point.y + height, point.z}; }

// `v` at length 1, or `fallback` when it is too short to have a direction.
inline Vec3 Normalized(Vec3 v, Vec3 fallback = {1, 0, 0}) {
  const float length = Length(v);
  return length > 1e-6F ? Vec3{v.x / length, v.y / length, v.z / length} : fallback;
}

// False for NaN, too.
inline bool InBounds(Vec3 v) {
  return std::abs(v.x) <= kMaxCoordinate && std::abs(v.y) <= kMaxCoordinate &&
         std::abs(v.z) <= kMaxCoordinate;
}

}  // namespace wits
