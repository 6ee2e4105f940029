// Converts between an engine's coordinates and ours (right-handed, Y up, metres). It is used once,
// at the edge: on the wire, and when a pack or a level is read.
#pragma once

#include "base/vec3.h"

namespace wits {

enum class AxisSystem {
  kYUp,      // Right-handed, Y up: Godot and glTF.
  kUnity,    // Left-handed, Y up.
  kUnreal,   // Left-handed, Z up, centimetres.
  kZUp,      // Right-handed, Z up: Blender and 3ds Max.
  kTopDown,  // 2D from above: X and Y are the ground, and Z is unused.
  kSide,     // 2D from the side: agents move along X, Y is height, and Z is unused.
};

class Axes {
 public:
  Axes() = default;
  // `units_per_metre` 0 is the system's own: 100 for Unreal, else 1.
  Axes(AxisSystem system, float units_per_metre)
      : system_(system),
        units_per_metre_(units_per_metre > 0             ? units_per_metre
                         : system == AxisSystem::kUnreal ? 100
                                                         : 1) {}

  AxisSystem system() const { return system_; }
  float units_per_metre() const { return units_per_metre_; }
  // True when conversion is a reflection, which reverses the winding of triangles.
  bool mirrored() const { return system_ == AxisSystem::kUnity || system_ == AxisSystem::kUnreal; }

  float LengthIn(float length) const { return length / units_per_metre_; }
  float LengthOut(float metres) const { return metres * units_per_metre_; }

  Vec3 DirectionIn(Vec3 v) const {
    switch (system_) {
      case AxisSystem::kYUp:
        break;
      case AxisSystem::kUnity:
        return {v.x, v.y, 0 - v.z};
      case AxisSystem::kUnreal:
        return {v.x, v.z, v.y};
      case AxisSystem::kZUp:
        return {v.x, v.z, 0 - v.y};
      case AxisSystem::kTopDown:
        return {v.x, 0, v.y};
      case AxisSystem::kSide:
        return {v.x, v.y, 0};
    }
    return v;
  }

  Vec3 DirectionOut(Vec3 v) const {
    if (system_ == AxisSystem::kZUp) return {v.x, 0 - v.z, v.y};
    if (system_ == AxisSystem::kTopDown) return {v.x, v.z, 0};
    return DirectionIn(v);  // The others are their own inverses.
  }

  Vec3 PointIn(Vec3 v) const { return DirectionIn({LengthIn(v.x), LengthIn(v.y), LengthIn(v.z)}); }
  Vec3 PointOut(Vec3 v) const { return DirectionOut(v * units_per_metre_); }

  friend bool operator==(const Axes&, const Axes&) = default;

 private:
  AxisSystem system_ = AxisSystem::kYUp;
  float units_per_metre_ = 1;
};

}  // namespace wits
