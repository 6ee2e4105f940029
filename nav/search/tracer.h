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
    bool on_left = false;
    bool shared = false;  // What follows it is the same for every route.
  };
  struct Range {
    int32_t first = 0;
    int32_t end = 0;
  };

  // A walk is the part of a route between links. It makes for `aim`, a point of the goal.
  void Walk(std::span<const Step> walk, const Goal& goal, Vec3 aim, bool share, Path& path);
  bool PullTaut(Vec3 to, bool share);
  int32_t TailKey(const Bend& bend) const;
  Bend NextBend(const Bend& apex, Vec3 to) const;
  std::span<const Step> StepsBetween(const Bend& from, const Bend& to) const {
    return walk_.subspan(from.step, to.step - from.step + 1);
  }
  bool CanGoStraight(const Bend& from, const Bend& to);
  void DropNeedlessBends();
  void WidenBends();
  void AppendPoints(bool joined, Path& path);
  void AppendSlope(const Bend& from, const Bend& to, std::vector<Vec3>& points);

  const Rules* rules_ = nullptr;
  uint64_t spread_ = 0;
  std::vector<Step> steps_;
  std::span<const Step> walk_;
  std::vector<Bend> bends_;
  bool left_level_ground_ = false;  // By a line that is not the route's.
  std::vector<Vec3> samples_;

  // Routes of one field that bend at the same wall go on alike, so the rest is worked out once.
  uint64_t field_serial_ = 0;
  ScratchTable tail_of_bend_;
  std::vector<Range> tails_;
  std::vector<Vec3> tail_points_;
};

}  // namespace wits::nav
