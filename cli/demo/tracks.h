// The fight as an SVG picture: where everyone has walked, and who faces whom at the end.
#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <vector>

#include "base/vec3.h"
#include "clients/arena/siege/siege.h"

namespace wits::cli {

class Tracks {
 public:
  // Call it after each frame.
  void Record(const arena::Arena& arena);
  std::string Svg(const arena::Siege& siege) const;

 private:
  struct Track {
    std::string name;
    bool monster = false;
    std::vector<Vec3> points;
  };

  std::vector<Track> tracks_;
  std::map<uint64_t, size_t> open_;  // The track of each living body.
};

}  // namespace wits::cli
