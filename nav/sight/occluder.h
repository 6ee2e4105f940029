// The triangles that block sight. This is all that a port has to replace to do without Embree.
#pragma once

#include <cstdint>
#include <memory>
#include <span>

#include "absl/status/statusor.h"
#include "base/vec3.h"

namespace wits::nav {

class Occluder {
 public:
  // Copies what it needs.
  static absl::StatusOr<std::unique_ptr<const Occluder>> Make(std::span<const Vec3> vertices,
                                                              std::span<const int32_t> triangles);

  virtual ~Occluder() = default;

  // Whether either face of a triangle crosses the segment. Safe to call from any thread.
  virtual bool Hides(Vec3 from, Vec3 to) const = 0;
};

}  // namespace wits::nav
