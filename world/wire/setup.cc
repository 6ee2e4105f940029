#include <algorithm>
#include <string>
#include <utility>
#include <vector>

#include "absl/strings/str_cat.h"
#include "base/status.h"
#include "base/text.h"
#include "nav/terrain_cache.h"
#include "wits/v1/service.pb.h"
#include "world/wire/convert.h"
#include "world/world.h"

namespace wits::world {
namespace {

absl::StatusOr<const pack::PackLevel*> LevelNamed(const pack::Pack& pack, const std::string& name) {
  std::vector<std::string> names;
  for (const pack::PackLevel& level : pack.levels) {
    if (name.empty() || level.name == name) return &level;
    names.push_back(level.name);
  }
  if (name.empty()) return nullptr;
  return absl::InvalidArgumentError(
      absl::StrCat("level: the pack has no level ", Quoted(name), DidYouMean(name, names)));
}

}  // namespace

absl::StatusOr<Setup> SetupFor(const v1::Open& open, std::shared_ptr<const pack::Pack> pack,
                               nav::TerrainCache& terrains, const nav::LevelLimits& level_limits,
                               Parallel& parallel) {
  Setup setup = {
      .pack = std::move(pack), .terrain = nav::Terrain::OpenPlane(), .seed = open.seed()};
  WITS_ASSIGN_OR_RETURN(setup.axes, AxesFromWire(open.axes()));
  if (open.has_level_file()) {
    if (!open.level().empty()) {
      return absl::InvalidArgumentError("give `level` or `level_file`, not both");
    }
    const v1::File& file = open.level_file();
    WITS_ASSIGN_OR_RETURN(const nav::Level level,
                          nav::ParseLevel(file.name(), file.contents(), setup.axes, level_limits));
    WITS_ASSIGN_OR_RETURN(setup.terrain, terrains.Get(level, setup.pack->bake, parallel));
    return setup;
  }
  WITS_ASSIGN_OR_RETURN(const pack::PackLevel* level, LevelNamed(*setup.pack, open.level()));
  if (level != nullptr) {
    WITS_ASSIGN_OR_RETURN(setup.terrain, terrains.Get(*level->level, level->bake, parallel));
  }
  return setup;
}

}  // namespace wits::world
