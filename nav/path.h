// The question "how do I get there?" and its answer.
#pragma once

#include <cstdint>
#include <limits>
#include <optional>
#include <span>
#include <vector>

#include "base/vec3.h"
#include "nav/shape.h"

namespace wits::nav {

// The cost of an area that may not be entered.
inline constexpr float kBarred = std::numeric_limits<float>::infinity();

enum class PathStatus : uint8_t {
  kComplete,
  kPartial,      // The end cannot be reached; the path goes as near as the ground allows.
  kNone,         // The start is nowhere near the ground.
  kOutOfBudget,  // The search was cut short, so nothing is known about the end.
};

struct PathQuery {
  int mesh = 0;
  Vec3 from;
  Vec3 to;
  // The path is complete if it ends this near to `to`, or to the surface of `shape`, in metres.
  // It still goes as near as it can. Being as near as the agent's radius allows is always enough.
  float within = 0;
  // The shape of an obstacle that stands at `to`. The path ends beside it, on the side that is
  // quickest to reach.
  std::optional<Shape> shape;
  // The cost of a metre in each area: above 0, or kBarred. Areas beyond the end cost 1.
  std::span<const float> area_costs;
  // Bit k opens the links of kind k.
  uint32_t link_kinds = ~uint32_t{0};
  // Unless 0, a key, such as the agent's id, by which it takes its own way round corners and
  // among routes of nearly equal cost.
  uint64_t spread = 0;
  // Unless 0, the search gives up after this much work.
  int64_t max_work = 0;
};

// The segment from points[segment] to points[segment + 1] is a link.
struct PathLink {
  int32_t segment = 0;
  uint8_t kind = 0;

  friend bool operator==(const PathLink&, const PathLink&) = default;
};

struct Path {
  PathStatus status = PathStatus::kNone;
  // Corners on the ground, from the start to the end: at least two if complete or partial, and
  // otherwise none. A start that is built over or well off the ground comes first as it was given,
  // and then the nearest ground.
  std::vector<Vec3> points;
  float length = 0;
  int64_t work = 0;  // Polygons searched.
  std::vector<PathLink> links;

  friend bool operator==(const Path&, const Path&) = default;
};

}  // namespace wits::nav
