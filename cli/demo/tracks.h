// The fight as an SVG picture: where everyone has walked, and who faces whom at the end.
#pragma once

#include <cstdint>
#include <map>
#include <set>
#include <string>
#include <vector>

#include "base/vec3.h"
#include "cli/demo/scene.h"
#include "clients/arena/arena.h"

namespace wits::cli {

class Tracks {
 public:
  // Call it after each frame.
  void Record(const arena::Arena& arena);
  std::string Svg(const Scene& scene, const arena::Arena& arena, const std::string& headline) const;

 private:
  struct Track {
    std::string name;
    bool monster = false;
    std::vector<Vec3> points;
  };

  std::vector<Track> tracks_;
  std::map<uint64_t, size_t> open_;            // The track of each living body.
  std::set<uint64_t> boxes_;                   // Those standing.
  std::vector<std::vector<Vec3>> footprints_;  // Of every box that has stood.
};

}  // namespace wits::cli
