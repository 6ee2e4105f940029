// One mesh of a terrain as plain data, for summaries and drawings.
#pragma once

#include <vector>

#include "base/vec3.h"
#include "nav/navigator.h"

namespace wits::nav {

struct Survey {
  struct Face {
    std::vector<Vec3> corners;
    std::vector<Wall> walls;
    int piece = 0;  // An index into `piece_areas`.
  };
  struct Way {
    Vec3 from;
    Vec3 to;
  };

  std::vector<Face> polygons;
  // Square metres of each piece of ground that is connected on foot, the largest first.
  std::vector<double> piece_areas;
  std::vector<Way> links;  // Each direction of those with both ends on the ground.
  int tiles = 0;           // That hold ground.
};

Survey SurveyOf(const Navigator& ground, int mesh);

}  // namespace wits::nav
