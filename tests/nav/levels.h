// Small levels for the navigation tests, and checks of paths that do not rely on the mesh.
#pragma once

#include <gtest/gtest.h>

#include <cstdint>
#include <memory>
#include <ostream>
#include <string>
#include <string_view>
#include <vector>

#include "nav/level.h"
#include "nav/terrain.h"

namespace wits::nav {

using Rows = std::vector<std::string>;

Level GridLevel(const Rows& rows);
// Random walls inside a border of floor, so that every cell of the border is connected.
Rows RandomRows(int columns, int rows, float wall_share, uint64_t seed);

// A floor from `low` to `high`, rising along X from the height of one to that of the other.
void AddFloor(Vec3 low, Vec3 high, Level& level, uint8_t area = 0);
// A floor of 20 by 20 m, and a balcony 4 m over the part where x > 14. With `ramp`, a ramp along
// z < 3 leads up to it from x = 4.
Level BalconyLevel(bool ramp);

// Each ends the program if the level is refused.
std::shared_ptr<const Terrain> Baked(const Level& level, const BakeSettings& settings = {});
Level SharedLevel(std::string_view name);

Path PathOf(const Navigator& ground, const PathQuery& query);
Vec3 CellMiddle(int column, int row);

// Whether a square body of this radius touches no wall anywhere along the path.
testing::AssertionResult KeepsClear(const Grid& grid, const Path& path, float radius);

void PrintTo(const Path& path, std::ostream* out);

}  // namespace wits::nav
