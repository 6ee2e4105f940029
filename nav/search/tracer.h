// Turns a route through polygons into the corners of a path.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "nav/path.h"
#include "nav/search/field.h"

namespace wits::nav {

class Tracer {
 public:
  // Appends to the points, the links and the work of `path`.
  void Trace(const Rules& rules, const Field& field, std::span<const Goal> goals, const Spot& start,
             uint64_t spread, Path& path);

 private:
  struct Bend {
    Spot spot;
    int32_t step = 0;  // Of the walk; the spot is in this step's polygon.
    bool at_wall = false;
  };

  // A walk is the part of a route between links.
  void Walk(std::span<const Step> walk, Vec3 from, const Goal& goal, Path& path);
  void PullTaut(Vec3 from, Vec3 to);
  Bend NextBend(const Bend& apex, Vec3 to) const;
  bool CanGoStraight(const Bend& from, const Bend& to) const;
  void DropNeedlessBends();
  void WidenBends();
  void AppendSlope(const Bend& from, const Bend& to, std::vector<Vec3>& points);

  const Rules* rules_ = nullptr;
  uint64_t spread_ = 0;
  std::vector<Step> steps_;
  std::span<const Step> walk_;
  std::vector<Bend> bends_;
  std::vector<Vec3> samples_;
};

}  // namespace wits::nav
