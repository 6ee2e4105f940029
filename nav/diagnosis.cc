#include "nav/diagnosis.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <vector>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"

namespace wits::nav {
namespace {

constexpr size_t kMostSampledTriangles = 50'000;

using Triple = std::array<double, 3>;

double MedianOf(std::vector<float>& values) {
  if (values.empty()) return 0;
  const auto middle = values.begin() + std::ssize(values) / 2;
  std::ranges::nth_element(values, middle);
  return *middle;
}

// Lengths are in metres and areas in square metres.
class LevelMeasures {
 public:
  explicit LevelMeasures(const Level& level) {
    const size_t count = level.triangles.size() / 3;
    const size_t every = count / kMostSampledTriangles + 1;
    const Vec3 origin = level.vertices[level.triangles[0]];
    for (size_t i = 0; i < count; ++i) {
      const auto corner = [&](size_t c) { return level.vertices[level.triangles[3 * i + c]]; };
      Add(corner(0) - origin, corner(1) - origin, corner(2) - origin, level.is_navmesh,
          i % every == 0);
    }
    for (size_t axis = 0; axis < 3; ++axis) extent[axis] = high_[axis] - low_[axis];
    wall_share = static_cast<double>(walls_.size()) / std::max<double>(1, edges_.size());
    edge = MedianOf(edges_);
    wall_height = MedianOf(walls_);
  }

  // The area that faces along an axis, one way and the other.
  struct Facing {
    double most() const { return std::max(with, against); }

    double with = 0;
    double against = 0;
  };

  Triple extent = {};
  std::array<Facing, 3> shadow;  // Of all triangles, projected along the axis.
  std::array<Facing, 3> square;  // Of those within 14 degrees of it.
  double volume = 0;             // Of a closed surface; negative if it faces inwards.
  double edge = 0;               // The longest edge of a typical triangle.
  double wall_height = 0;        // Of a typical upright triangle.
  double wall_share = 0;         // Of the triangles.

 private:
  void Add(Vec3 a, Vec3 b, Vec3 c, bool two_sided, bool sampled) {
    for (const Vec3 corner : {a, b, c}) {
      const Triple at = {corner.x, corner.y, corner.z};
      for (size_t axis = 0; axis < 3; ++axis) {
        low_[axis] = std::min(low_[axis], at[axis]);
        high_[axis] = std::max(high_[axis], at[axis]);
      }
    }
    const Triple u = {b.x - a.x, b.y - a.y, b.z - a.z};
    const Triple v = {c.x - a.x, c.y - a.y, c.z - a.z};
    const Triple normal = {(u[1] * v[2] - u[2] * v[1]) / 2, (u[2] * v[0] - u[0] * v[2]) / 2,
                           (u[0] * v[1] - u[1] * v[0]) / 2};
    const double area =
        std::sqrt(normal[0] * normal[0] + normal[1] * normal[1] + normal[2] * normal[2]);
    if (area == 0) return;
    for (size_t axis = 0; axis < 3; ++axis) {
      const auto side = normal[axis] > 0 || two_sided ? &Facing::with : &Facing::against;
      shadow[axis].*side += std::abs(normal[axis]);
      if (std::abs(normal[axis]) > 0.97 * area) square[axis].*side += area;
    }
    volume += normal[1] * (a.y + b.y + c.y) / 3;
    if (!sampled) return;
    edges_.push_back(std::max({Distance(a, b), Distance(b, c), Distance(c, a)}));
    if (std::abs(normal[1]) > 0.05 * area) return;
    walls_.push_back(std::max({a.y, b.y, c.y}) - std::min({a.y, b.y, c.y}));
  }

  Triple low_ = {};
  Triple high_ = {};
  std::vector<float> edges_;
  std::vector<float> walls_;
};

enum class Evidence { kNone, kSome, kStrong };

Evidence EvidenceOf(bool strong, bool some) {
  return strong ? Evidence::kStrong : some ? Evidence::kSome : Evidence::kNone;
}

// A level is wide and low, and more of it is floor than is any one wall. So if it is thin along a
// level axis and most of it faces that way, that axis is its true up.
Evidence LiesOnItsSide(const LevelMeasures& level, size_t up) {
  const size_t other = 2 - up;
  const double height = level.extent[1];
  const double floors = level.square[up].most();
  const double walls = std::max(level.square[1].most(), level.square[other].most());
  const bool mostly = level.shadow[up].most() > 5 * level.shadow[1].most() &&
                      level.shadow[up].most() > 5 * level.shadow[other].most();
  // A long corridor is also taller than it is wide.
  const bool tall = height > level.extent[up] && 4 * height > level.extent[other];
  const bool nothing_level = level.shadow[1].most() == 0 && mostly;
  return EvidenceOf(
      nothing_level || (tall && height > 1.5 * level.extent[up] && (floors > 2 * walls || mostly)),
      tall && floors > 1.2 * walls);
}

// Whatever is overhead has a floor under it, so no more faces down than up.
Evidence IsUpsideDown(const LevelMeasures& level) {
  const auto [up, down] = level.shadow[1];
  const bool flat_side_down = level.square[1].against > 1.5 * level.square[1].with;
  return EvidenceOf(down > 3 * up || (down > 1.05 * up && flat_side_down), down > 1.5 * up);
}

// Solids that face inwards are like rooms, but for being too low to stand in.
Evidence IsInsideOut(const LevelMeasures& level, double agent_height) {
  const auto [up, down] = level.shadow[1];
  const bool closed = std::abs(up - down) < 0.01 * up;
  const double headroom = closed ? -level.volume / up : 0;
  return EvidenceOf(headroom > 0.01 && headroom < 0.9 * agent_height, false);
}

Evidence IsTooLarge(const LevelMeasures& level, bool upright) {
  const auto [x, y, z] = level.extent;
  const bool giant_walls = upright && level.wall_share > 0.2 && level.wall_height > 140;
  const bool vast = y > 2000 || x * z > 8000.0 * 8000;
  return EvidenceOf(level.edge > 50 && (giant_walls || vast), level.edge > 500);
}

Evidence IsTooSmall(const LevelMeasures& level) {
  const double widest = std::ranges::max(level.extent);
  return EvidenceOf(widest > 0 && (widest < 1.5 || (widest < 5 && level.edge < 0.1)), false);
}

// Files list their vertices before the faces that use them.
Evidence LacksItsLastFaces(const Level& level) {
  const int64_t spare = std::ssize(level.vertices) - 1 - std::ranges::max(level.triangles);
  return EvidenceOf(false,
                    !level.is_navmesh && spare > 8 && 20 * spare > std::ssize(level.vertices));
}

}  // namespace

Diagnosis Diagnose(const Level& level, const BakeSettings& settings) {
  if (!level.grid.floor.empty()) return {};
  const LevelMeasures measures(level);
  Diagnosis diagnosis;
  const auto note = [&](Evidence evidence, const std::string& advice) {
    if (evidence == Evidence::kNone) return false;
    absl::StrAppend(&diagnosis.advice, diagnosis.advice.empty() ? "" : "; also, ", advice);
    diagnosis.refuse |= evidence == Evidence::kStrong && settings.cell_size == 0;
    return true;
  };
  float agent_height = AgentSize().height;
  for (const AgentSize& size : settings.sizes) agent_height = std::min(agent_height, size.height);
  const std::string size =
      absl::StrFormat("it is %.5g by %.5g m and %.5g m high", measures.extent[0],
                      measures.extent[2], measures.extent[1]);
  const Evidence small = IsTooSmall(measures);

  const bool on_side =
      note(LiesOnItsSide(measures, 2),
           "its floors stand like walls, so its up axis is probably wrong; set axes to z_up or "
           "unreal if the file is Z-up, or to y_up or unity if it is Y-up") ||
      note(LiesOnItsSide(measures, 0),
           "its floors stand like walls and face along X; export it with Y or Z as the up axis");
  if (!on_side) {
    note(IsUpsideDown(measures),
         "its floors face down, so it is probably upside down or its winding is inside out; check "
         "the up axis of the export, or flip its normals");
    note(small == Evidence::kNone ? IsInsideOut(measures, agent_height) : Evidence::kNone,
         "its surfaces face into spaces too low to stand in, so it is probably upside down or its "
         "winding is inside out; check the up axis of the export, or flip its normals");
  }
  note(IsTooLarge(measures, !on_side),
       size +
           ", so its scale is probably centimetres read as metres; is its unit right? Set "
           "units_per_metre to 100, as the axes unreal do");
  note(small, size +
                  ", so its scale is probably metres read as centimetres; is its unit right? Set "
                  "units_per_metre to 1, or export it 100 times as large");
  note(LacksItsLastFaces(level), "no face uses its last vertices; is the file cut short?");
  return diagnosis;
}

}  // namespace wits::nav
