#include <algorithm>
#include <mutex>
#include <numeric>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "base/float_mode.h"
#include "base/status.h"
#include "nav/bake/baked.h"
#include "nav/bake/tiler.h"
#include "nav/diagnosis.h"
#include "nav/mesh/footprint.h"

namespace wits::nav {
namespace {

constexpr size_t kMostVolumeCorners = 4096;
// A volume that is drawn standing on the floor takes it in, though the bake moves the floor a
// little.
constexpr float kVolumeSlack = 0.1F;

absl::Status CheckRange(const char* what, float value, float low, float high) {
  if (value >= low && value <= high) return absl::OkStatus();
  return absl::InvalidArgumentError(
      absl::StrFormat("%s is %g, but must be from %g to %g", what, value, low, high));
}

absl::Status CheckSettings(const BakeSettings& settings) {
  if (settings.sizes.empty()) return absl::InvalidArgumentError("a bake needs an agent size");
  for (const AgentSize& size : settings.sizes) {
    WITS_RETURN_IF_ERROR(CheckRange("an agent's radius", size.radius, 0, kLargestAgent));
    WITS_RETURN_IF_ERROR(CheckRange("an agent's height", size.height, 0, kLargestAgent));
  }
  WITS_RETURN_IF_ERROR(CheckRange("max_climb", settings.max_climb, 0, kLargestAgent));
  WITS_RETURN_IF_ERROR(CheckRange("max_slope", settings.max_slope, 0, 90));
  if (settings.cell_size != 0) {
    WITS_RETURN_IF_ERROR(CheckRange("cell_size", settings.cell_size, 0.01F, 10));
  }
  for (size_t i = 0; i < settings.volumes.size(); ++i) {
    const AreaVolume& volume = settings.volumes[i];
    if (volume.outline.size() >= 3 && volume.outline.size() <= kMostVolumeCorners &&
        std::ranges::all_of(volume.outline, InBounds) && volume.bottom <= volume.top &&
        volume.area < kAreaCount) {
      continue;
    }
    return absl::InvalidArgumentError(absl::StrCat(
        "area volume ", i + 1, " needs 3 to ", kMostVolumeCorners,
        " finite corners, a top no lower than its bottom and an area below ", kAreaCount));
  }
  return CheckLinks(settings.links);
}

struct Paint {
  Footprint footprint;
  int area = 0;
};

void AppendConvexParts(const AreaVolume& volume, std::vector<Paint>& paints) {
  Level face;
  for (const Vec3 corner : volume.outline) face.vertices.push_back(Flat(corner));
  std::vector<Vec3>& ring = face.vertices;
  double area = 0;
  for (size_t i = 2; i < ring.size(); ++i) area += Side(ring[0], ring[i - 1], ring[i]);
  if (area == 0) return;
  if (area < 0) std::ranges::reverse(ring);
  const auto add = [&](std::span<const Vec3> part) {
    paints.push_back({Footprint::Of(part, volume.bottom - kVolumeSlack, volume.top + kVolumeSlack),
                      volume.area});
  };
  bool convex = true;
  for (size_t i = 0; i < ring.size(); ++i) {
    convex = convex && Side(ring[i], ring[(i + 1) % ring.size()], ring[(i + 2) % ring.size()]) > 0;
  }
  if (convex) return add(ring);
  std::vector<int32_t> corners(ring.size());
  std::iota(corners.begin(), corners.end(), 0);
  AddFace(corners, face);
  for (size_t i = 0; i < face.triangles.size(); i += 3) {
    const std::array part = {ring[face.triangles[i]], ring[face.triangles[i + 1]],
                             ring[face.triangles[i + 2]]};
    if (Side(part[0], part[1], part[2]) > 0) add(part);
  }
}

absl::StatusOr<Outlines> MakePaintedTile(const Tiler& tiler, int index,
                                         std::span<const Paint> paints) {
  WITS_ASSIGN_OR_RETURN(Outlines outlines, tiler.MakeTile(index));
  const Rect bounds = tiler.layout().Bounds(index);
  for (const Paint& paint : paints) {
    if (paint.footprint.bounds.Overlaps(bounds)) Cut(paint.footprint, paint.area, outlines);
  }
  Compact(outlines);
  return outlines;
}

absl::StatusOr<std::unique_ptr<Tiler>> MakeTiler(const Level& level, const BakeSettings& settings,
                                                 AgentSize size) {
  if (level.grid.floor.empty()) return MakeRecastTiler(level, settings, size);
  return MakeGridTiler(level.grid, size.radius);
}

absl::Status CheckHasGround(const Level& level, const BakeSettings& settings, const Baked& baked) {
  for (const BakedMesh& mesh : baked.meshes) {
    for (const NewTile& tile : mesh.tiles) {
      if (!tile.outlines->polygons.empty()) return absl::OkStatus();
    }
  }
  const MeshSpec& spec = baked.meshes.front().spec;
  std::string advice = Diagnose(level, settings).advice;
  if (advice.empty() && level.grid.floor.empty()) advice = "are the level's axes and unit right?";
  return absl::FailedPreconditionError(
      absl::StrFormat("%s: there is no ground for an agent of radius %g m and height %g m%s",
                      level.name, spec.radius, spec.height, advice.empty() ? "" : "; " + advice));
}

}  // namespace

MeshSpec SpecFor(AgentSize size, float max_climb, float error) {
  // The middle of a body stays the diagonal of its radius from a square corner.
  return {size.radius, size.height, 1.42F * size.radius + error, max_climb + error};
}

absl::StatusOr<Baked> BakeLevel(const Level& level, const BakeSettings& settings,
                                Parallel& parallel,
                                const std::function<void(size_t, size_t)>& progress) {
  WITS_RETURN_IF_ERROR(CheckLevel(level));
  WITS_RETURN_IF_ERROR(CheckSettings(settings));
  if (const Diagnosis diagnosis = Diagnose(level, settings); diagnosis.refuse) {
    return absl::InvalidArgumentError(
        absl::StrCat(level.name, ": ", diagnosis.advice,
                     ". If the level is right as it is, set a cell_size to bake it anyway"));
  }
  Baked baked = {.hash = BakeHash(level, settings),
                 .links = level.links,
                 .vertices = level.vertices,
                 .triangles = level.triangles};
  baked.links.insert(baked.links.end(), settings.links.begin(), settings.links.end());
  std::vector<Paint> paints;
  for (const AreaVolume& volume : settings.volumes) AppendConvexParts(volume, paints);

  struct Job {
    size_t mesh = 0;
    int tile = 0;
    absl::Status status;
  };
  std::vector<Job> jobs;
  std::vector<std::unique_ptr<Tiler>> tilers;
  for (const AgentSize& size : settings.sizes) {
    WITS_ASSIGN_OR_RETURN(std::unique_ptr<Tiler> tiler, MakeTiler(level, settings, size));
    const int count = tiler->layout().tile_count();
    for (int tile = 0; tile < count; ++tile) jobs.push_back({tilers.size(), tile});
    baked.meshes.push_back({SpecFor(size, settings.max_climb, tiler->error()), tiler->layout(),
                            std::vector<NewTile>(count)});
    tilers.push_back(std::move(tiler));
  }

  std::mutex progress_mutex;
  size_t done = 0;
  parallel.For(jobs.size(), [&](size_t index) {
    const StandardFloatMode float_mode;
    Job& job = jobs[index];
    absl::StatusOr<Outlines> outlines = MakePaintedTile(*tilers[job.mesh], job.tile, paints);
    job.status = outlines.status();
    if (outlines.ok()) {
      baked.meshes[job.mesh].tiles[job.tile] = {job.tile,
                                                std::make_shared<Outlines>(*std::move(outlines))};
    }
    const std::scoped_lock lock(progress_mutex);
    if (progress) progress(++done, jobs.size());
  });
  for (const Job& job : jobs) WITS_RETURN_IF_ERROR(job.status);
  WITS_RETURN_IF_ERROR(CheckHasGround(level, settings, baked));
  return baked;
}

}  // namespace wits::nav
