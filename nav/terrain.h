// A baked level: a navigation mesh for each size of agent, and what blocks sight. It never changes
// once baked, so any number of worlds and threads share it. Navigator has the questions it answers.
#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "absl/status/statusor.h"
#include "base/parallel.h"
#include "base/vec3.h"
#include "nav/level.h"
#include "nav/navigator.h"

namespace wits::nav {

inline constexpr float kLargestAgent = 100;  // Metres, of radius or of height.

struct AgentSize {
  float radius = 0.4F;  // Metres.
  float height = 2;

  friend auto operator<=>(const AgentSize&, const AgentSize&) = default;
};

// Gives an area to the ground inside an outline and between two heights.
struct AreaVolume {
  static AreaVolume Box(Vec3 low, Vec3 high, uint8_t area) {
    return {{low, {high.x, 0, low.z}, high, {low.x, 0, high.z}}, low.y, high.y, area};
  }

  std::vector<Vec3> outline;  // Seen from above; convex or not, wound either way.
  float bottom = -kMaxCoordinate;
  float top = kMaxCoordinate;
  uint8_t area = 0;  // Below kAreaCount.
};

struct BakeSettings {
  std::vector<AgentSize> sizes = {AgentSize()};  // Mesh i is baked for sizes[i].
  float max_climb = 0.9F;                        // Metres.
  float max_slope = 45;                          // Degrees.
  // Metres; 0 chooses by the radius and the level's extent. A grid is meshed exactly, without it.
  float cell_size = 0;
  std::vector<AreaVolume> volumes;  // Where they overlap, the later holds.
  std::vector<Link> links;          // Besides the level's own.
};

// What Terrain::hash() will be for this bake.
std::string BakeHash(const Level& level, const BakeSettings& settings);

class Terrain : public Navigator {
 public:
  // Flat ground without end at whatever height a question names, and nothing to hide behind. The
  // sizes say how far each mesh keeps from obstacles.
  static std::shared_ptr<const Terrain> OpenPlane(const std::vector<AgentSize>& sizes = {});

  // `progress` hears of tiles done and tiles in all, one call at a time. A level with no ground
  // for any of the sizes is refused with kFailedPrecondition.
  static absl::StatusOr<std::shared_ptr<const Terrain>> Bake(
      const Level& level, const BakeSettings& settings, Parallel& parallel = Serial(),
      const std::function<void(size_t, size_t)>& progress = {});

  // A baked terrain as bytes, for a store or a cache. Damaged bytes are refused.
  std::string Serialize() const;
  static absl::StatusOr<std::shared_ptr<const Terrain>> Deserialize(std::string_view bytes);

  ~Terrain();

  // Identifies the level and the settings; empty for the open plane.
  const std::string& hash() const;

 private:
  struct Data;
  explicit Terrain(std::unique_ptr<Data> data);

  std::unique_ptr<Data> data_;
};

}  // namespace wits::nav
