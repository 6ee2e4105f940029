#include "cli/nav_level.h"

#include <unistd.h>

#include <array>
#include <chrono>
#include <iostream>
#include <utility>
#include <vector>

#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_replace.h"
#include "base/files.h"
#include "base/status.h"
#include "base/text.h"
#include "cli/nav_cache.h"
#include "nav/diagnosis.h"

namespace wits::cli {
namespace {

constexpr auto kLevelAxes = std::to_array<std::pair<const char*, AxisSystem>>({
    {"y_up", AxisSystem::kYUp},
    {"godot", AxisSystem::kYUp},
    {"unity", AxisSystem::kUnity},
    {"unreal", AxisSystem::kUnreal},
    {"z_up", AxisSystem::kZUp},
    {"top_down", AxisSystem::kTopDown},
    {"side", AxisSystem::kSide},
});

const nav::BakeSettings kDefaultBake;

void ShowBakeProgress(size_t done, size_t all) {
  if (done == all) {
    std::cerr << "\r\033[K";
  } else if (done == 1 || done * 100 / all != (done - 1) * 100 / all) {
    std::cerr << absl::StrCat("\rbaking: ", done * 100 / all, "% of ", all, " tiles");
  }
}

class LevelRequest {
 public:
  std::vector<Flag> Flags() {
    constexpr double kLargest = nav::kLargestAgent;
    return {
        {"LEVEL", "An OBJ, glTF, Godot, Detour or grid file, or a baked one", &path_, kRequired},
        {"--radius", "The agent's radius, in metres", &radius_, false, 0, kLargest},
        {"--height", "The agent's height, in metres", &height_, false, 0, kLargest},
        {"--axes", "Of the level and of all points: y_up, unity, unreal, z_up, top_down or side",
         &axes_},
        {"--units-per-metre", "Their scale; 0 is 100 for unreal, else 1", &units_per_metre_, false,
         0, 1e6},
        {"--max-climb", "The highest step, in metres", &max_climb_, false, 0, kLargest},
        {"--max-slope", "The steepest ground, in degrees", &max_slope_, false, 0, 90},
        {"--cell-size", "The grain of the bake, in metres; 0 chooses", &cell_size_, false, 0, 10},
        {"--max-triangles", "The most triangles in a level", &limits_.max_triangles, false, 1, 5e8},
        {"--max-grid-side", "The most cells along a side of a grid", &limits_.max_grid_side, false,
         1, 32768},
        {"--threads", "Threads for the bake; 0 is one for each core", &threads_, false, 0, 1024},
        {"--cache", "The folder for bakes, in place of the user's cache folder", &cache_},
        {"--no-cache", "Neither read nor write the cache", &no_cache_},
    };
  }

  absl::StatusOr<Axes> ChosenAxes() const {
    const std::string written = absl::StrReplaceAll(absl::AsciiStrToLower(axes_), {{"-", "_"}});
    std::vector<std::string> names;
    for (const auto& [name, system] : kLevelAxes) {
      if (written == name) return Axes(system, static_cast<float>(units_per_metre_));
      names.emplace_back(name);
    }
    return absl::InvalidArgumentError(absl::StrCat("--axes: ", Quoted(axes_), " is not one of ",
                                                   absl::StrJoin(names, ", "),
                                                   DidYouMean(written, names)));
  }

  absl::Status Load(BakedLevel& baked) const {
    WITS_ASSIGN_OR_RETURN(const std::string contents, ReadFile(path_));
    if (contents.starts_with("WITSNAV")) {
      const auto terrain = nav::Terrain::Deserialize(contents);
      if (!terrain.ok()) {
        return absl::DataLossError(absl::StrCat(path_, ": ", terrain.status().message()));
      }
      baked.terrain = *terrain;
      baked.origin = "read";
      return absl::OkStatus();
    }
    WITS_ASSIGN_OR_RETURN(const nav::Level level,
                          nav::ParseLevel(path_, contents, baked.axes, limits_));
    const nav::BakeSettings settings = Settings();
    const nav::Diagnosis diagnosis = nav::Diagnose(level, settings);
    if (!diagnosis.refuse && !diagnosis.advice.empty()) {
      std::cerr << path_ << ": warning: " << diagnosis.advice << '\n';
    }
    return Bake(level, settings, baked);
  }

 private:
  nav::BakeSettings Settings() const {
    return {.sizes = {{static_cast<float>(radius_), static_cast<float>(height_)}},
            .max_climb = static_cast<float>(max_climb_),
            .max_slope = static_cast<float>(max_slope_),
            .cell_size = static_cast<float>(cell_size_)};
  }

  absl::Status Bake(const nav::Level& level, const nav::BakeSettings& settings,
                    BakedLevel& baked) const {
    const BakeCache cache(no_cache_        ? std::filesystem::path()
                          : cache_.empty() ? BakeCache::UsersFolder()
                                           : std::filesystem::path(cache_));
    baked.terrain = cache.Find(nav::BakeHash(level, settings));
    baked.origin = baked.terrain ? "read from the cache" : "baked";
    if (baked.terrain) return absl::OkStatus();
    Threads threads(static_cast<unsigned>(threads_));
    std::function<void(size_t, size_t)> progress;
    if (isatty(STDERR_FILENO) != 0) progress = ShowBakeProgress;
    WITS_ASSIGN_OR_RETURN(baked.terrain, nav::Terrain::Bake(level, settings, threads, progress));
    cache.Keep(*baked.terrain);
    return absl::OkStatus();
  }

  std::string path_;
  std::string axes_ = "y_up";
  double units_per_metre_ = 0;
  double radius_ = nav::AgentSize().radius;
  double height_ = nav::AgentSize().height;
  double max_climb_ = kDefaultBake.max_climb;
  double max_slope_ = kDefaultBake.max_slope;
  double cell_size_ = 0;
  nav::LevelLimits limits_;
  int64_t threads_ = 0;
  std::string cache_;
  bool no_cache_ = false;
};

const RegisterVerb kNavGroup([] {
  return Verb{.name = "nav", .summary = "Bake a level, find paths on it, or draw it"};
});

}  // namespace

Verb WithLevel(Verb verb, std::function<int(const BakedLevel&)> run) {
  auto request = std::make_shared<LevelRequest>();
  for (Flag& flag : request->Flags()) verb.flags.push_back(std::move(flag));
  verb.run = [request, run = std::move(run)] {
    const absl::StatusOr<Axes> axes = request->ChosenAxes();
    if (!axes.ok()) {
      Fail(axes.status());
      return kBadUsage;
    }
    const auto start = std::chrono::steady_clock::now();
    BakedLevel level = {.axes = *axes};
    if (const absl::Status status = request->Load(level); !status.ok()) return Fail(status);
    level.seconds = std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
    const int status = run(level);
    if (std::cout.flush()) return status;
    return Fail(absl::UnavailableError("standard output cannot be written"));
  };
  return verb;
}

}  // namespace wits::cli
