// Bakes kept on disk between runs. Whatever goes wrong with it only costs a bake.
#pragma once

#include <filesystem>
#include <memory>
#include <string>
#include <utility>

#include "nav/terrain.h"

namespace wits::cli {

class BakeCache {
 public:
  // Under XDG_CACHE_HOME or ~/.cache; empty if the environment names neither.
  static std::filesystem::path UsersFolder();

  // An empty path is a cache that keeps nothing.
  explicit BakeCache(std::filesystem::path folder) : folder_(std::move(folder)) {}

  // Null unless a sound bake with this hash is there.
  std::shared_ptr<const nav::Terrain> Find(const std::string& hash) const;
  // The bakes that were used longest ago make room.
  void Keep(const nav::Terrain& terrain) const;

 private:
  std::filesystem::path FileFor(const std::string& hash) const;

  std::filesystem::path folder_;
};

}  // namespace wits::cli
