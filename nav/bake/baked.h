// All that a bake makes, as plain data, and its form in bytes.
#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "absl/status/statusor.h"
#include "base/parallel.h"
#include "nav/level.h"
#include "nav/mesh/mesh.h"
#include "nav/terrain.h"

namespace wits::nav {

// Rises whenever a bake or its bytes change, so that no cache serves an older one.
inline constexpr uint32_t kBakeVersion = 1;

struct BakedMesh {
  MeshSpec spec;
  Layout layout;
  std::vector<NewTile> tiles;  // All of them, in order.
};

struct Baked {
  std::string hash;  // Empty for the open plane.
  std::vector<BakedMesh> meshes;
  std::vector<Link> links;
  // What blocks sight.
  std::vector<Vec3> vertices;
  std::vector<int32_t> triangles;
};

// `error` is how far the edge of the ground may be from where it should be.
MeshSpec SpecFor(AgentSize size, float max_climb, float error);

absl::StatusOr<Baked> BakeLevel(const Level& level, const BakeSettings& settings,
                                Parallel& parallel,
                                const std::function<void(size_t, size_t)>& progress);

std::string ToBytes(const Baked& baked);
absl::StatusOr<Baked> FromBytes(std::string_view bytes);

}  // namespace wits::nav
