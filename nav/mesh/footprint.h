// Convex prisms that are cut out of a mesh, and distances to the shapes that they come from.
#pragma once

#include <optional>
#include <span>

#include "absl/container/inlined_vector.h"
#include "base/vec3.h"
#include "nav/mesh/geometry.h"
#include "nav/mesh/outlines.h"
#include "nav/shape.h"

namespace wits::nav {

struct HalfPlane {
  // Metres outside; negative inside.
  double Beyond(Vec3 point) const { return x * point.x + z * point.z - offset; }

  double x = 0;  // A unit normal that points outwards.
  double z = 0;
  double offset = 0;
};

struct Footprint {
  // Where the feet of an agent of this size cannot be.
  static Footprint Of(const Obstacle& obstacle, float radius, float height);
  // The same, but on the open plane it is at every height.
  static Footprint On(bool open_plane, const Obstacle& obstacle, float radius, float height);
  // `ring` is convex, with its inside on the left.
  static Footprint Of(std::span<const Vec3> ring, float bottom, float top);

  bool Crosses(Vec3 from, Vec3 to) const;

  absl::InlinedVector<HalfPlane, 16> sides;
  Rect bounds;
  float bottom = 0;
  float top = 0;
};

// A shape's own axes, with the middle of its base at the origin.
class ShapeFrame {
 public:
  ShapeFrame(const Shape& shape, Vec3 position);

  // Holds the shape, seen from above.
  Rect Bounds() const;
  // From a point to the shape; 0 inside it.
  float DistanceTo(Vec3 point) const;
  // Whether the segment passes through the shape.
  bool Hides(Vec3 from, Vec3 to) const;

 private:
  Vec3 Local(Vec3 point) const;

  bool round_;
  Vec3 position_;
  Vec3 axis_;
  float half_x_;
  float half_z_;
  float height_;
};

// Takes the footprint out of the ground, or, given an area, gives the ground in it that area.
// Corners that are no longer used stay behind until Compact.
void Cut(const Footprint& footprint, std::optional<int> area, Outlines& outlines);
// Keeps the ground in the footprint, as polygons of its own that have `id` in their cover.
void Divide(const Footprint& footprint, ObstacleId id, Outlines& outlines);
void Compact(Outlines& outlines);

}  // namespace wits::nav
