// A baked level: a navigation mesh for each size of agent, and what blocks sight. It never changes
// once baked, so any number of worlds and threads share it. Every answer is a function of the
// question alone.
#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "absl/status/statusor.h"
#include "base/parallel.h"
#include "base/vec3.h"
#include "nav/level.h"

namespace wits::nav {

struct AgentSize {
  float radius = 0.4F;  // Metres.
  float height = 2;

  friend auto operator<=>(const AgentSize&, const AgentSize&) = default;
};

struct BakeSettings {
  std::vector<AgentSize> sizes = {AgentSize()};  // Mesh i is baked for sizes[i].
  float max_climb = 0.9F;                        // Metres.
  float max_slope = 45;                          // Degrees.
  float cell_size = 0;                           // Metres; 0 chooses by radius and kind of level.
};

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
  // The path is complete if it ends this near to `to`, in metres.
  float within = 0;
};

struct Path {
  PathStatus status = PathStatus::kNone;
  std::vector<Vec3> points;  // Corners on the ground, from the start to the end.
  float length = 0;
  int64_t work = 0;  // Polygons searched.
};

class Terrain {
 public:
  // Flat ground without end at whatever height a question names, and nothing to hide behind.
  static std::shared_ptr<const Terrain> OpenPlane();

  // `progress` hears of tiles done and tiles in all, one call at a time.
  static absl::StatusOr<std::shared_ptr<const Terrain>> Bake(
      const Level& level, const BakeSettings& settings, Parallel& parallel = Serial(),
      const std::function<void(size_t, size_t)>& progress = {});

  // A baked terrain as bytes, for a store or a cache. Damaged bytes are refused.
  std::string Serialize() const;
  static absl::StatusOr<std::shared_ptr<const Terrain>> Deserialize(std::string_view bytes);

  ~Terrain();

  // Identifies the level and the settings; empty for the open plane.
  const std::string& hash() const;

  // Reuses the memory of `path`.
  void FindPath(const PathQuery& query, Path& path) const;

  // The nearest ground within `reach` metres, preferring the floor under the point.
  std::optional<Vec3> NearestGround(int mesh, Vec3 point, float reach = 4) const;

  // Where a body ends up that walks straight from `from` towards `to`, sliding along walls.
  Vec3 Slide(int mesh, Vec3 from, Vec3 to) const;

  // Whether a body can walk the straight line.
  bool CanWalkStraight(int mesh, Vec3 from, Vec3 to) const;

  // Whether no triangle of the level lies between two points.
  bool ClearLine(Vec3 from, Vec3 to) const;

  // A point inside each polygon of the largest connected piece of ground, in a fixed order. Empty
  // for the open plane.
  std::vector<Vec3> MainGround(int mesh) const;

  // The outline of every polygon, for drawing.
  std::vector<std::vector<Vec3>> Polygons(int mesh) const;

 private:
  struct Data;
  explicit Terrain(std::unique_ptr<Data> data);

  std::unique_ptr<Data> data_;
};

}  // namespace wits::nav
