// glTF 2.0, as text or GLB: every triangle of the default scene, where its nodes put it.

#include <algorithm>
#include <array>
#include <map>
#include <optional>
#include <utility>
#include <vector>

#include "absl/strings/str_cat.h"
#include "base/status.h"
#include "nav/read/gltf_model.h"
#include "nav/read/placement.h"
#include "nav/read/readers.h"

namespace wits::nav {
namespace {

// A translation, a rotation as a quaternion, and a scale.
struct GltfPose {
  Placement ToPlacement() const {
    const auto [x, y, z, w] = parts[1];
    const double norm = x * x + y * y + z * z + w * w;
    const double s = norm > 0 ? 2 / norm : 0;
    Placement placement = {
        {{{1 - s * (y * y + z * z), s * (x * y - z * w), s * (x * z + y * w), parts[0][0]},
          {s * (x * y + z * w), 1 - s * (x * x + z * z), s * (y * z - x * w), parts[0][1]},
          {s * (x * z - y * w), s * (y * z + x * w), 1 - s * (x * x + y * y), parts[0][2]}}}};
    for (auto& row : placement.rows) {
      for (size_t c = 0; c < 3; ++c) row[c] *= parts[2][c];
    }
    return placement;
  }

  static constexpr std::array kWidths = {3, 4, 3};
  std::array<std::array<double, 4>, 3> parts = {{{0, 0, 0}, {0, 0, 0, 1}, {1, 1, 1}}};
};

std::optional<Placement> GltfNodePlacement(const tinygltf::Node& node) {
  if (const std::vector<double>& m = node.matrix; !m.empty()) {
    if (m.size() != 16) return std::nullopt;
    Placement placement;
    for (size_t r = 0; r < 3; ++r) placement.rows[r] = {m[r], m[4 + r], m[8 + r], m[12 + r]};
    return placement;
  }
  GltfPose pose;
  const std::array given = {&node.translation, &node.rotation, &node.scale};
  for (size_t i = 0; i < given.size(); ++i) {
    if (!given[i]->empty() && std::ssize(*given[i]) != GltfPose::kWidths[i]) return std::nullopt;
    std::ranges::copy(*given[i], pose.parts[i].begin());
  }
  return pose.ToPlacement();
}

struct GltfPrimitive {
  size_t triangle_count() const {
    const size_t corners = indices ? indices->count() : positions.count();
    return mode == TINYGLTF_MODE_TRIANGLES ? corners / 3 : std::max<size_t>(corners, 2) - 2;
  }

  std::array<size_t, 3> CornersOf(size_t i) const {
    if (mode == TINYGLTF_MODE_TRIANGLE_STRIP) return {i, i + 1 + i % 2, i + 2 - i % 2};
    if (mode == TINYGLTF_MODE_TRIANGLE_FAN) return {0, i + 1, i + 2};
    return {3 * i, 3 * i + 1, 3 * i + 2};
  }

  Vec3 Position(size_t index) const {
    const auto along = [&](int axis) { return static_cast<float>(positions.At(index, axis)); };
    return {along(0), along(1), along(2)};
  }

  // Returns whether every index names a vertex.
  bool AppendTo(Level& mesh) const {
    const size_t first = mesh.vertices.size();
    // Primitives may each use a little of one long list of positions.
    const bool take_all = positions.count() <= 3 * triangle_count();
    for (size_t i = 0; take_all && i < positions.count(); ++i) mesh.vertices.push_back(Position(i));
    for (size_t triangle = 0; triangle < triangle_count(); ++triangle) {
      for (const size_t corner : CornersOf(triangle)) {
        const double written = indices ? indices->At(corner, 0) : static_cast<double>(corner);
        if (!(written >= 0 && written < static_cast<double>(positions.count()))) return false;
        const auto index = static_cast<size_t>(written);
        mesh.triangles.push_back(
            static_cast<int32_t>(take_all ? first + index : mesh.vertices.size()));
        if (!take_all) mesh.vertices.push_back(Position(index));
      }
    }
    return true;
  }

  int mode = TINYGLTF_MODE_TRIANGLES;
  GltfAccessor positions;
  std::optional<GltfAccessor> indices;
};

// All the uses of all the meshes are counted against the limit before any triangle is made.
class GltfScene {
 public:
  GltfScene(const LevelSource& source, const tinygltf::Model& model)
      : source_(source), model_(model) {}

  absl::Status Read(Level& level) {
    WITS_RETURN_IF_ERROR(VisitNodes());
    for (const auto& [index, mesh] : meshes_) {
      Level local;
      for (const GltfPrimitive& primitive : mesh.primitives) {
        if (!primitive.AppendTo(local)) return Damaged("mesh", index, "uses a vertex it lacks");
      }
      for (const Placement& placement : mesh.uses) AppendPlaced(local, placement, level);
    }
    if (!level.triangles.empty()) return absl::OkStatus();
    return source_.Error(0, "its scene has no triangles; was anything selected for the export?");
  }

 private:
  struct UsedMesh {
    std::vector<GltfPrimitive> primitives;
    int64_t triangle_count = 0;
    std::vector<Placement> uses;
  };

  absl::StatusOr<std::vector<int>> Roots() const {
    const int scene = std::max(model_.defaultScene, 0);
    if (scene < std::ssize(model_.scenes)) return model_.scenes[scene].nodes;
    if (!model_.scenes.empty()) return Damaged("scene", scene, "does not exist");
    std::vector<bool> is_child(model_.nodes.size());
    for (const tinygltf::Node& node : model_.nodes) {
      for (const int child : node.children) {
        if (child >= 0 && child < std::ssize(is_child)) is_child[child] = true;
      }
    }
    std::vector<int> roots;
    for (int node = 0; node < std::ssize(is_child); ++node) {
      if (!is_child[node]) roots.push_back(node);
    }
    if (roots.empty() && !is_child.empty()) return Damaged("node", 0, "is part of a cycle");
    return roots;
  }

  absl::Status VisitNodes() {
    WITS_ASSIGN_OR_RETURN(const std::vector<int> roots, Roots());
    std::vector<std::pair<int, Placement>> waiting;
    waiting.reserve(roots.size());
    for (const int root : roots) waiting.emplace_back(root, FromFixedAxes(source_.axes));
    std::vector<bool> seen(model_.nodes.size());
    while (!waiting.empty()) {
      const auto [index, parent] = waiting.back();
      waiting.pop_back();
      if (index < 0 || index >= std::ssize(seen)) return Damaged("node", index, "does not exist");
      if (seen[index]) return Damaged("node", index, "has two parents or is part of a cycle");
      seen[index] = true;
      const tinygltf::Node& node = model_.nodes[index];
      const std::optional<Placement> local = GltfNodePlacement(node);
      if (!local) return Damaged("node", index, "has a transform of the wrong length");
      const Placement placement = parent * *local;
      if (node.mesh != -1) WITS_RETURN_IF_ERROR(UseMesh(node, placement));
      for (const int child : node.children) waiting.emplace_back(child, placement);
    }
    return absl::OkStatus();
  }

  absl::StatusOr<UsedMesh> OpenMesh(int index) const {
    if (index < 0 || index >= std::ssize(model_.meshes)) {
      return Damaged("mesh", index, "does not exist");
    }
    UsedMesh mesh;
    for (const tinygltf::Primitive& given : model_.meshes[index].primitives) {
      const auto position = given.attributes.find("POSITION");
      if (given.mode < TINYGLTF_MODE_TRIANGLES || position == given.attributes.end()) continue;
      if (given.mode > TINYGLTF_MODE_TRIANGLE_FAN) return Damaged("mesh", index, "has a bad mode");
      GltfPrimitive& primitive = mesh.primitives.emplace_back(GltfPrimitive{given.mode});
      WITS_ASSIGN_OR_RETURN(primitive.positions,
                            GltfAccessor::Open(source_, model_, position->second, 3));
      if (given.indices != -1) {
        WITS_ASSIGN_OR_RETURN(primitive.indices,
                              GltfAccessor::Open(source_, model_, given.indices, 1));
      }
      mesh.triangle_count += static_cast<int64_t>(primitive.triangle_count());
    }
    return mesh;
  }

  absl::Status UseMesh(const tinygltf::Node& node, const Placement& placement) {
    if (!meshes_.contains(node.mesh)) {
      WITS_ASSIGN_OR_RETURN(meshes_[node.mesh], OpenMesh(node.mesh));
    }
    UsedMesh& mesh = meshes_[node.mesh];
    if (mesh.triangle_count == 0) return absl::OkStatus();
    WITS_ASSIGN_OR_RETURN(const Instances instances, InstancesOf(node));
    // Bounded by the count of an accessor and, once checked, by the limit.
    WITS_RETURN_IF_ERROR(source_.CheckTriangleCount(mesh.triangle_count));
    triangle_count_ += std::min<int64_t>(mesh.triangle_count, int64_t{1} << 30) *
                       static_cast<int64_t>(instances.count);
    WITS_RETURN_IF_ERROR(source_.CheckTriangleCount(triangle_count_));
    for (size_t i = 0; i < instances.count; ++i) {
      mesh.uses.push_back(placement * instances.Pose(i).ToPlacement());
    }
    return absl::OkStatus();
  }

  // The copies that EXT_mesh_gpu_instancing makes of a node's mesh; one, without it.
  struct Instances {
    GltfPose Pose(size_t instance) const {
      GltfPose pose;
      for (size_t i = 0; i < parts.size(); ++i) {
        for (int c = 0; parts[i] && c < GltfPose::kWidths[i]; ++c) {
          pose.parts[i][c] = parts[i]->At(instance, c);
        }
      }
      return pose;
    }

    size_t count = 1;
    std::array<std::optional<GltfAccessor>, 3> parts;
  };

  absl::StatusOr<Instances> InstancesOf(const tinygltf::Node& node) const {
    constexpr std::array kNames = {"TRANSLATION", "ROTATION", "SCALE"};
    Instances instances;
    const auto extension = node.extensions.find("EXT_mesh_gpu_instancing");
    if (extension == node.extensions.end() || !extension->second.Has("attributes"))
      return instances;
    const tinygltf::Value& attributes = extension->second.Get("attributes");
    std::optional<size_t> count;
    for (size_t i = 0; i < kNames.size(); ++i) {
      if (!attributes.Has(kNames[i])) continue;
      const tinygltf::Value& value = attributes.Get(kNames[i]);
      const int index = value.IsInt() ? value.GetNumberAsInt() : -1;
      WITS_ASSIGN_OR_RETURN(instances.parts[i],
                            GltfAccessor::Open(source_, model_, index, GltfPose::kWidths[i]));
      instances.count = instances.parts[i]->count();
      if (count && count != instances.count) {
        return Damaged("accessor", index, "does not have one element for each instance");
      }
      count = instances.count;
    }
    return instances;
  }

  absl::Status Damaged(const char* part, int index, const char* what) const {
    return source_.Error(0, absl::StrCat("the glTF is damaged: ", part, " ", index, " ", what));
  }

  const LevelSource& source_;
  const tinygltf::Model& model_;
  std::map<int, UsedMesh> meshes_;
  int64_t triangle_count_ = 0;
};

}  // namespace

absl::Status ReadGltf(const LevelSource& source, Level& level) {
  tinygltf::Model model;
  WITS_RETURN_IF_ERROR(LoadGltfModel(source, model));
  return GltfScene(source, model).Read(level);
}

}  // namespace wits::nav
