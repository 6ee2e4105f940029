#include "nav/terrain.h"

#include <algorithm>
#include <utility>

#include "base/float_mode.h"
#include "base/hash.h"
#include "base/status.h"
#include "nav/bake/baked.h"
#include "nav/bake/bytes.h"
#include "nav/mesh/open_plane.h"
#include "nav/sight/occluder.h"

namespace wits::nav {

struct Terrain::Data {
  static absl::StatusOr<std::shared_ptr<const Terrain>> Assemble(Baked baked, Parallel& parallel) {
    auto data = std::make_unique<Data>(Data{std::move(baked)});
    const Baked& parts = data->baked;
    for (const BakedMesh& mesh : parts.meshes) {
      data->meshes.emplace_back(mesh.spec, mesh.layout, mesh.tiles, parts.links,
                                /*open_plane=*/parts.hash.empty(), parallel);
    }
    if (!parts.triangles.empty()) {
      WITS_ASSIGN_OR_RETURN(data->occluder, Occluder::Make(parts.vertices, parts.triangles));
    }
    return std::shared_ptr<const Terrain>(new Terrain(std::move(data)));
  }

  Baked baked;
  std::vector<Mesh> meshes;
  std::unique_ptr<const Occluder> occluder;
};

std::string BakeHash(const Level& level, const BakeSettings& settings) {
  ByteWriter writer;
  writer.Put(kBakeVersion, settings.max_climb, settings.max_slope, settings.cell_size);
  writer.PutAll(level.hash.empty() ? HashLevel(level) : level.hash);
  writer.PutAll(settings.sizes);
  writer.PutLinks(settings.links);
  for (const AreaVolume& volume : settings.volumes) {
    writer.PutAll(volume.outline);
    writer.Put(volume.bottom, volume.top, volume.area);
  }
  return ContentHash(writer.bytes());
}

Terrain::Terrain(std::unique_ptr<Data> data) : data_(std::move(data)) {
  UseMeshes(data_->meshes.data(), static_cast<int>(data_->meshes.size()));
  UseOccluder(data_->occluder.get());
}

Terrain::~Terrain() = default;

std::shared_ptr<const Terrain> Terrain::OpenPlane(const std::vector<AgentSize>& sizes) {
  if (sizes.empty()) return OpenPlane({AgentSize()});
  constexpr float kError = 0.05F;
  const Layout layout = OpenPlaneLayout({});
  Baked baked;
  for (AgentSize size : sizes) {
    size.radius = size.radius > 0 ? std::min(size.radius, kLargestAgent) : 0;
    baked.meshes.push_back({SpecFor(size, 0, kError), layout, {{0, WholeTile(layout.Bounds())}}});
  }
  // Only triangles can make this fail.
  return *Data::Assemble(std::move(baked), Serial());
}

absl::StatusOr<std::shared_ptr<const Terrain>> Terrain::Bake(
    const Level& level, const BakeSettings& settings, Parallel& parallel,
    const std::function<void(size_t, size_t)>& progress) {
  const StandardFloatMode float_mode;
  WITS_ASSIGN_OR_RETURN(Baked baked, BakeLevel(level, settings, parallel, progress));
  return Data::Assemble(std::move(baked), parallel);
}

std::string Terrain::Serialize() const { return ToBytes(data_->baked); }

absl::StatusOr<std::shared_ptr<const Terrain>> Terrain::Deserialize(std::string_view bytes) {
  const StandardFloatMode float_mode;
  WITS_ASSIGN_OR_RETURN(Baked baked, FromBytes(bytes));
  return Data::Assemble(std::move(baked), Serial());
}

const std::string& Terrain::hash() const { return data_->baked.hash; }

}  // namespace wits::nav
