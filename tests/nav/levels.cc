#include "tests/nav/levels.h"

#include <array>
#include <cmath>
#include <cstdlib>
#include <iostream>

#include "absl/strings/str_join.h"
#include "base/files.h"
#include "base/random.h"
#include "tests/support/paths.h"

namespace wits::nav {
namespace {

template <typename T>
T OrDie(absl::StatusOr<T> result) {
  if (result.ok()) return *std::move(result);
  std::cerr << result.status() << "\n";
  std::abort();
}

bool IsFloor(const Grid& grid, float x, float z) {
  const auto column = static_cast<int>(std::floor(x));
  const auto row = static_cast<int>(std::floor(z));
  return column >= 0 && column < grid.columns && row >= 0 && row < grid.rows &&
         grid.floor[row * grid.columns + column];
}

}  // namespace

Level GridLevel(const Rows& rows) {
  return OrDie(ParseLevel("test.grid", absl::StrJoin(rows, "\n")));
}

Rows RandomRows(int columns, int rows, float wall_share, uint64_t seed) {
  Rows text(rows, std::string(columns, '.'));
  for (int row = 1; row + 1 < rows; ++row) {
    for (int column = 1; column + 1 < columns; ++column) {
      if (RandomUnit(seed, row, column) < wall_share) text[row][column] = '#';
    }
  }
  return text;
}

void AddFloor(Vec3 low, Vec3 high, Level& level, uint8_t area) {
  const auto first = static_cast<int32_t>(level.vertices.size());
  level.vertices.insert(level.vertices.end(),
                        {low, {low.x, low.y, high.z}, high, {high.x, high.y, low.z}});
  AddFace(std::array{first, first + 1, first + 2, first + 3}, level);
  level.areas.resize(level.triangles.size() / 3, area);
}

Level BalconyLevel(bool ramp) {
  Level level = {.name = "balcony"};
  AddFloor({0, 0, 0}, {20, 0, 20}, level);
  AddFloor({14, 4, 0}, {20, 4, 20}, level);
  if (ramp) AddFloor({4, 0, 0}, {14, 4, 3}, level);
  return level;
}

std::shared_ptr<const Terrain> Baked(const Level& level, const BakeSettings& settings) {
  return OrDie(Terrain::Bake(level, settings));
}

Level SharedLevel(std::string_view name) {
  return OrDie(ParseLevel(name, OrDie(ReadFile(test::SharedPath("data") / name))));
}

Path PathOf(const Navigator& ground, const PathQuery& query) {
  Path path;
  ground.FindPath(query, path);
  return path;
}

Vec3 CellMiddle(int column, int row) {
  return {static_cast<float>(column) + 0.5F, 0, static_cast<float>(row) + 0.5F};
}

testing::AssertionResult KeepsClear(const Grid& grid, const Path& path, float radius) {
  const float half = radius - 0.01F;
  for (size_t i = 1; i < path.points.size(); ++i) {
    const Vec3 way = path.points[i] - path.points[i - 1];
    const int steps = 1 + static_cast<int>(Length(way) / radius);
    for (int step = 0; step <= steps; ++step) {
      const Vec3 at =
          path.points[i - 1] + way * (static_cast<float>(step) / static_cast<float>(steps));
      if (!IsFloor(grid, at.x - half, at.z - half) || !IsFloor(grid, at.x + half, at.z - half) ||
          !IsFloor(grid, at.x - half, at.z + half) || !IsFloor(grid, at.x + half, at.z + half)) {
        return testing::AssertionFailure() << "touches a wall at " << at.x << ", " << at.z;
      }
    }
  }
  return testing::AssertionSuccess();
}

void PrintTo(const Path& path, std::ostream* out) {
  *out << "status " << static_cast<int>(path.status) << ", work " << path.work << ":";
  for (const Vec3 at : path.points) *out << " (" << at.x << " " << at.y << " " << at.z << ")";
}

}  // namespace wits::nav
