// A NavigationMesh of Godot 3 or 4, as a resource of its own or inside a scene.

#include <cmath>
#include <map>
#include <string>

#include "absl/strings/str_cat.h"
#include "base/status.h"
#include "base/text.h"
#include "nav/read/godot_text.h"
#include "nav/read/placement.h"
#include "nav/read/readers.h"

namespace wits::nav {
namespace {

constexpr size_t kMostGodotCorners = 256;

class GodotLevel {
 public:
  GodotLevel(const LevelSource& source, Level& level)
      : source_(source), level_(level), origin_(FromFixedAxes(source.axes)) {}

  absl::Status Read() {
    WITS_ASSIGN_OR_RETURN(const std::vector<GodotSection> sections, ParseGodotText(source_));
    if (sections.empty()) return source_.Error(0, "the file is empty");
    const std::string_view type = sections[0]["type"].text;
    if (sections[0].tag == "gd_resource" && type != "NavigationMesh") {
      return source_.Error(sections[0].line,
                           "this resource is a " + Quoted(type) + ", not a NavigationMesh");
    }
    for (const GodotSection& section : sections) WITS_RETURN_IF_ERROR(Add(section));
    if (!level_.triangles.empty()) return absl::OkStatus();
    return source_.Error(0,
                         "there is no enabled NavigationMesh with polygons; is the file cut short? "
                         "If not, bake the mesh in Godot and save again");
  }

 private:
  absl::Status Add(const GodotSection& section) {
    if (section.tag == "node") return AddNode(section);
    if (section.tag == "resource") {
      WITS_ASSIGN_OR_RETURN(const Level mesh, ReadMesh(section));
      AppendPlaced(mesh, origin_, level_);
    } else if (section.tag == "sub_resource" && section["type"].text == "NavigationMesh") {
      WITS_ASSIGN_OR_RETURN(meshes_[section["id"].text], ReadMesh(section));
    }
    return absl::OkStatus();
  }

  // The numbers of a value such as "Vector3(1, 2, 3)", which come in groups of `group`.
  absl::StatusOr<std::vector<float>> Numbers(GodotValue value, size_t group) const {
    if (value.text.empty()) return std::vector<float>();
    const std::optional<std::string_view> list = TakeGodotArguments(value.text);
    if (!list) return source_.Error(value.line, "expected numbers in (); is the file cut short?");
    WITS_ASSIGN_OR_RETURN(std::vector<float> numbers,
                          ParseGodotNumbers(source_, {*list, value.line}));
    if (numbers.size() % group == 0) return numbers;
    return source_.Error(value.line, absl::StrCat("there are ", numbers.size(),
                                                  " numbers, which is not a multiple of ", group));
  }

  absl::StatusOr<Level> ReadMesh(const GodotSection& section) const {
    WITS_ASSIGN_OR_RETURN(const std::vector<float> numbers, Numbers(section["vertices"], 3));
    Level mesh;
    for (size_t i = 0; i < numbers.size(); i += 3) {
      mesh.vertices.push_back({numbers[i], numbers[i + 1], numbers[i + 2]});
    }
    GodotValue polygons = section["polygons"];
    while (const std::optional<std::string_view> list = TakeGodotArguments(polygons.text)) {
      WITS_RETURN_IF_ERROR(AddPolygon({*list, polygons.line}, mesh));
    }
    return mesh;
  }

  absl::Status AddPolygon(GodotValue list, Level& mesh) const {
    WITS_ASSIGN_OR_RETURN(const std::vector<float> numbers, ParseGodotNumbers(source_, list));
    if (numbers.size() < 3 || numbers.size() > kMostGodotCorners) {
      return source_.Error(list.line, absl::StrCat("a polygon has ", numbers.size(),
                                                   " corners, not 3 to ", kMostGodotCorners));
    }
    std::vector<int32_t> corners;
    for (const double number : numbers) {
      if (number < 0 || number >= static_cast<double>(mesh.vertices.size()) ||
          number != std::floor(number)) {
        return source_.Error(list.line, absl::StrCat("a polygon uses vertex ", number,
                                                     ", but there are ", mesh.vertices.size()));
      }
      corners.push_back(static_cast<int32_t>(number));
    }
    AddFace(corners, mesh);
    return source_.CheckTriangleCount(std::ssize(mesh.triangles) / 3);
  }

  absl::StatusOr<Placement> Place(const GodotSection& node) {
    WITS_ASSIGN_OR_RETURN(
        const std::vector<float> numbers,
        Numbers(
            node["transform"].text.starts_with("Transform2D") ? GodotValue() : node["transform"],
            12));
    Placement local;
    if (!numbers.empty()) {
      for (size_t r = 0; r < 3; ++r) {
        local.rows[r] = {numbers[3 * r], numbers[3 * r + 1], numbers[3 * r + 2], numbers[9 + r]};
      }
    }
    const std::string parent(node["parent"].text);
    const std::string name(node["name"].text);
    // A parent that is not listed is inside another scene, so its nearest listed ancestor serves.
    std::string ancestor = parent;
    for (int up = 0; !ancestor.empty() && ancestor != "." && !nodes_.contains(ancestor); ++up) {
      const size_t slash = ancestor.rfind('/');
      ancestor = slash == std::string::npos || up == 64 ? "." : ancestor.substr(0, slash);
    }
    // A plain Node has no place, and passes none on.
    const bool inherits = nodes_.contains(ancestor) && node["top_level"].text != "true" &&
                          node["type"].text != "Node";
    const Placement placement = (inherits ? nodes_[ancestor] : origin_) * local;
    nodes_[parent.empty() ? "." : parent == "." ? name : parent + "/" + name] = placement;
    return placement;
  }

  absl::Status AddNode(const GodotSection& node) {
    WITS_ASSIGN_OR_RETURN(const Placement placement, Place(node));
    if (node["enabled"].text == "false") return absl::OkStatus();
    if (node["type"].text == "NavigationLink3D") return AddLink(node, placement);
    GodotValue reference = node[node.values.contains("navmesh") ? "navmesh" : "navigation_mesh"];
    if (reference.text.starts_with("ExtResource")) {
      return source_.Error(reference.line,
                           "this NavigationMesh is in another file; give that .tres as the level, "
                           "or choose Make Unique in Godot to keep it in the scene");
    }
    if (!reference.text.starts_with("SubResource")) return absl::OkStatus();
    std::string_view id = TakeGodotArguments(reference.text).value_or("");
    if (id.size() > 1 && id.starts_with('"')) id = id.substr(1, id.size() - 2);
    const auto mesh = meshes_.find(id);
    if (mesh == meshes_.end()) {
      return source_.Error(reference.line, "there is no NavigationMesh with the id " + Quoted(id));
    }
    // Vertices that no polygon uses take room too.
    size_ += std::max(std::ssize(mesh->second.triangles), std::ssize(mesh->second.vertices)) / 3;
    WITS_RETURN_IF_ERROR(source_.CheckTriangleCount(size_));
    AppendPlaced(mesh->second, placement, level_);
    return absl::OkStatus();
  }

  absl::Status AddLink(const GodotSection& node, const Placement& placement) {
    WITS_ASSIGN_OR_RETURN(std::vector<float> from, Numbers(node["start_position"], 3));
    WITS_ASSIGN_OR_RETURN(std::vector<float> to, Numbers(node["end_position"], 3));
    from.resize(3);
    to.resize(3);
    level_.links.push_back({placement({from[0], from[1], from[2]}),
                            placement({to[0], to[1], to[2]}),
                            node["bidirectional"].text != "false"});
    return absl::OkStatus();
  }

  const LevelSource& source_;
  Level& level_;
  Placement origin_;
  std::map<std::string_view, Level> meshes_;  // By id.
  std::map<std::string, Placement> nodes_;    // By path from the root, which is ".".
  int64_t size_ = 0;                          // In triangles.
};

}  // namespace

absl::Status ReadGodot(const LevelSource& source, Level& level) {
  level.is_navmesh = true;
  return GodotLevel(source, level).Read();
}

}  // namespace wits::nav
