#include "nav/mesh/footprint.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <vector>

namespace wits::nav {
namespace {

// cos(k x 22.5 degrees).
constexpr std::array<double, 16> kCosines = [] {
  constexpr double kA = 0.9238795325112867;
  constexpr double kB = 0.7071067811865476;
  constexpr double kC = 0.3826834323650898;
  return std::array<double, 16>{1, kA, kB, kC, 0, -kC, -kB, -kA, -1, -kA, -kB, -kC, 0, kC, kB, kA};
}();
// Axes come first and then diagonals, which cuts the ground around a shape into few slivers.
constexpr std::array<int, 16> kSideOrder = {0, 8, 4, 12, 2, 6, 10, 14, 1, 3, 5, 7, 9, 11, 13, 15};
// Above this radius an octagon would stand out from its circle by more than 12 cm.
constexpr float kLargestOctagon = 1.5F;
// A flat obstacle, as in a 2D game, still blocks; so does one that the bake's ground is just over.
constexpr float kLeastHeight = 0.5F;
// An obstacle that reaches up to the next floor does not block that floor.
constexpr float kFloorThickness = 0.15F;

// The part of a segment, as shares of its length, that is inside every limit given so far.
struct Stretch {
  // The limit is a linear function that is negative inside; these are its values at the ends.
  void Limit(double at_start, double at_end) {
    if (at_start > 0 && at_end > 0) {
      last = -1;
    } else if (at_start > 0) {
      first = std::max(first, at_start / (at_start - at_end));
    } else if (at_end > 0) {
      last = std::min(last, at_start / (at_start - at_end));
    }
  }
  void Keep(float start, float end, float low, float high) {
    Limit(low - start, low - end);
    Limit(start - high, end - high);
  }
  bool empty() const { return first >= last; }

  double first = 0;
  double last = 1;
};

using Ring = std::vector<Corner>;

// Moves the part of `ring` beyond `side` to `outside`. A part thinner than `tolerance` stays with
// the rest.
void Split(const HalfPlane& side, int32_t line, float tolerance, Ring& ring, Ring& outside) {
  outside.clear();
  double least = kInfinity;
  double most = -kInfinity;
  for (const Corner& corner : ring) {
    least = std::min(least, side.Beyond(corner.at));
    most = std::max(most, side.Beyond(corner.at));
  }
  if (least >= -tolerance) return std::swap(ring, outside);
  if (most <= tolerance) return;
  Ring inside;
  inside.reserve(ring.size() + 1);
  outside.reserve(ring.size() + 1);
  for (size_t i = 0; i < ring.size(); ++i) {
    const Vec3 next = ring[(i + 1) % ring.size()].at;
    const double start = side.Beyond(ring[i].at);
    const double end = side.Beyond(next);
    Ring& here = start < 0 ? inside : outside;
    Ring& there = end < 0 ? inside : outside;
    here.push_back(ring[i]);
    if (&here == &there) continue;
    const Vec3 at = Between(ring[i].at, next, start / (start - end));
    here.push_back({at, line});
    there.push_back({at, ring[i].line});
  }
  ring = std::move(inside);
}

bool SharesHeight(const Footprint& footprint, const Outlines& outlines, const Outline& polygon,
                  const Ring& ring) {
  float low = kInfinity;
  float high = -kInfinity;
  for (const Corner& corner : ring) {
    const float height = outlines.Height(polygon, corner.at);
    low = std::min(low, height);
    high = std::max(high, height);
  }
  return low <= footprint.top && high >= footprint.bottom;
}

// Appends what becomes of a polygon, or returns false if the footprint misses it.
bool CutPolygon(const Footprint& footprint, std::optional<int> area, Outline polygon,
                Outlines& outlines) {
  const std::span<const Corner> corners = outlines.CornersOf(polygon);
  Rect bounds;
  for (const Corner& corner : corners) bounds.Add(corner.at);
  if (!bounds.Overlaps(footprint.bounds)) return false;

  const float tolerance = Tolerance({footprint.bounds.max_x, 0, footprint.bounds.max_z});
  Ring inside(corners.begin(), corners.end());
  std::vector<Ring> parts;
  int32_t line = outlines.next_line;
  for (const HalfPlane& side : footprint.sides) {
    Ring outside;
    Split(side, line++, tolerance, inside, outside);
    if (inside.empty()) return false;
    if (!outside.empty()) parts.push_back(std::move(outside));
  }
  if (!SharesHeight(footprint, outlines, polygon, inside)) return false;

  outlines.next_line = line;
  const auto add = [&](Ring& ring) {
    for (Corner& corner : ring) corner.at.y = outlines.Height(polygon, corner.at);
    outlines.Add(ring, polygon);
  };
  for (Ring& part : parts) add(part);
  if (area) {
    polygon.area = *area;
    add(inside);
  }
  return true;
}

}  // namespace

Footprint Footprint::Of(const Obstacle& obstacle, float radius, float height) {
  const Shape& shape = obstacle.shape;
  const bool round = shape.kind == Shape::Kind::kCylinder;
  const Vec3 axis = round ? Vec3{1, 0, 0} : Normalized(Flat(shape.x_axis));
  const float curve = round ? shape.size.x / 2 + radius : radius;
  Footprint footprint;
  for (const int step : std::span(kSideOrder).first(curve > kLargestOctagon ? 16 : 8)) {
    const double along = kCosines[step];
    const double across = kCosines[(step + 12) % 16];
    const double box = (std::abs(along) * shape.size.x + std::abs(across) * shape.size.z) / 2;
    HalfPlane side = {along * axis.x - across * axis.z, along * axis.z + across * axis.x};
    side.offset = side.Beyond(obstacle.position) + curve + (round ? 0 : box);
    footprint.sides.push_back(side);
  }
  // An octagon's corners are 8.3% further out than its sides.
  footprint.bounds = ShapeFrame(shape, obstacle.position).Bounds().Grown(1.09F * radius);
  footprint.bottom = obstacle.position.y - height;
  footprint.top = obstacle.position.y + std::max(shape.size.y - kFloorThickness, kLeastHeight);
  return footprint;
}

Footprint Footprint::On(bool open_plane, const Obstacle& obstacle, float radius, float height) {
  Footprint footprint = Of(obstacle, radius, height);
  if (open_plane) {
    footprint.bottom = -2 * kMaxCoordinate;
    footprint.top = 2 * kMaxCoordinate;
  }
  return footprint;
}

Footprint Footprint::Of(std::span<const Vec3> ring, float bottom, float top) {
  Footprint footprint = {.bottom = bottom, .top = top};
  for (size_t i = 0; i < ring.size(); ++i) {
    footprint.bounds.Add(ring[i]);
    const Offset way(ring[i], ring[(i + 1) % ring.size()]);
    const double length = std::sqrt(way.Dot(way));
    if (length == 0) continue;
    HalfPlane side = {way.z / length, -way.x / length};
    side.offset = side.Beyond(ring[i]);
    footprint.sides.push_back(side);
  }
  return footprint;
}

bool Footprint::Crosses(Vec3 from, Vec3 to) const {
  Stretch stretch;
  stretch.Keep(from.y, to.y, bottom, top);
  for (const HalfPlane& side : sides) stretch.Limit(side.Beyond(from), side.Beyond(to));
  return !stretch.empty();
}

ShapeFrame::ShapeFrame(const Shape& shape, Vec3 position)
    : round_(shape.kind == Shape::Kind::kCylinder),
      position_(position),
      axis_(round_ ? Vec3{1, 0, 0} : Normalized(Flat(shape.x_axis))),
      half_x_(shape.size.x / 2),
      half_z_(round_ ? half_x_ : shape.size.z / 2),
      height_(shape.size.y) {}

Vec3 ShapeFrame::Local(Vec3 point) const {
  const Vec3 offset = point - position_;
  return {offset.x * axis_.x + offset.z * axis_.z, offset.y,
          offset.z * axis_.x - offset.x * axis_.z};
}

Rect ShapeFrame::Bounds() const {
  const float x = std::abs(axis_.x) * half_x_ + std::abs(axis_.z) * half_z_;
  const float z = std::abs(axis_.z) * half_x_ + std::abs(axis_.x) * half_z_;
  return {position_.x - x, position_.z - z, position_.x + x, position_.z + z};
}

float ShapeFrame::DistanceTo(Vec3 point) const {
  const Vec3 local = Local(point);
  const float y = std::max({0.0F, -local.y, local.y - height_});
  if (round_) return Length({std::max(0.0F, Length(Flat(local)) - half_x_), y, 0});
  return Length({std::max(0.0F, std::abs(local.x) - half_x_), y,
                 std::max(0.0F, std::abs(local.z) - half_z_)});
}

bool ShapeFrame::Hides(Vec3 from, Vec3 to) const {
  const Vec3 start = Local(from);
  const Vec3 end = Local(to);
  Stretch stretch;
  stretch.Keep(start.y, end.y, 0, height_);
  stretch.Keep(start.x, end.x, -half_x_, half_x_);
  stretch.Keep(start.z, end.z, -half_z_, half_z_);
  if (stretch.empty()) return false;
  return !round_ || SegmentWithin(Between(start, end, stretch.first),
                                  Between(start, end, stretch.last), {}, half_x_);
}

void Cut(const Footprint& footprint, std::optional<int> area, Outlines& outlines) {
  const size_t count = outlines.polygons.size();
  for (size_t i = 0; i < count; ++i) {
    if (area != outlines.polygons[i].area &&
        CutPolygon(footprint, area, outlines.polygons[i], outlines)) {
      outlines.polygons[i].corner_count = 0;
    }
  }
  std::erase_if(outlines.polygons, [](const Outline& left) { return left.corner_count == 0; });
}

void Divide(const Footprint& footprint, ObstacleId id, Outlines& outlines) {
  std::vector<Outline>& polygons = outlines.polygons;
  std::vector<Cover>& covers = outlines.covers;
  const size_t count = polygons.size();
  covers.resize(count);
  for (size_t i = 0; i < count; ++i) {
    if (!CutPolygon(footprint, polygons[i].area, polygons[i], outlines)) continue;
    covers.resize(polygons.size(), Cover(covers[i]));
    covers.back().push_back(id);
    polygons[i].corner_count = 0;
  }
  size_t kept = 0;
  for (size_t i = 0; i < polygons.size(); ++i) {
    if (polygons[i].corner_count == 0) continue;
    polygons[kept] = polygons[i];
    covers[kept++].swap(covers[i]);
  }
  polygons.resize(kept);
  covers.resize(kept);
}

void Compact(Outlines& outlines) {
  Outlines kept;
  for (const Outline& polygon : outlines.polygons) kept.Add(outlines.CornersOf(polygon), polygon);
  outlines.polygons = std::move(kept.polygons);
  outlines.corners = std::move(kept.corners);
}

}  // namespace wits::nav
