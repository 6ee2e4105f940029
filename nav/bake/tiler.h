// Makes the ground of a level for one size of agent, a tile at a time.
#pragma once

#include <memory>

#include "absl/status/statusor.h"
#include "nav/level.h"
#include "nav/mesh/layout.h"
#include "nav/mesh/outlines.h"
#include "nav/terrain.h"

namespace wits::nav {

class Tiler {
 public:
  virtual ~Tiler() = default;

  virtual const Layout& layout() const = 0;
  // How far, in metres, the edge of the ground may be from where it should be.
  virtual float error() const = 0;
  // Safe to call from any thread.
  virtual absl::StatusOr<Outlines> MakeTile(int index) const = 0;
};

// Each refers to the level, and to the settings, for as long as it lives.
std::unique_ptr<Tiler> MakeGridTiler(const Grid& grid, float radius);
absl::StatusOr<std::unique_ptr<Tiler>> MakeRecastTiler(const Level& level,
                                                       const BakeSettings& settings,
                                                       AgentSize size);

}  // namespace wits::nav
