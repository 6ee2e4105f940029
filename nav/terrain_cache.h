// Bakes each level once, however many worlds ask for it. Safe to use from any thread.
#pragma once

#include <memory>

#include "absl/status/statusor.h"
#include "base/parallel.h"
#include "nav/level.h"
#include "nav/terrain.h"

namespace wits::nav {

class TerrainCache {
 public:
  TerrainCache();
  ~TerrainCache();

  // Callers that want the same terrain at once share one bake. The few used last are kept even
  // while nobody holds them.
  absl::StatusOr<std::shared_ptr<const Terrain>> Get(const Level& level,
                                                     const BakeSettings& settings,
                                                     Parallel& parallel = Serial());

 private:
  struct Data;
  std::unique_ptr<Data> data_;
};

}  // namespace wits::nav
