// Path quality on levels that others made, and on large ones.

#include <gtest/gtest.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <fstream>
#include <iterator>
#include <numbers>
#include <queue>
#include <sstream>

#include "base/files.h"
#include "base/hash.h"
#include "nav/planner.h"
#include "tests/nav/levels.h"
#include "tests/support/paths.h"

namespace wits::nav {
namespace {

#ifdef __SANITIZE_ADDRESS__
constexpr size_t kEvery = 10;
#else
constexpr size_t kEvery = 1;
#endif

constexpr float kRadius = 0.2F;

// Compares paths with the best that moves between neighbouring cells can do.
class Tally {
 public:
  explicit Tally(const Grid& grid) : grid_(grid) {}

  void Add(const Path& path, double optimum) {
    ASSERT_EQ(path.status, PathStatus::kComplete);
    ASSERT_TRUE(KeepsClear(grid_, path, kRadius));
    ++count_;
    long_ones_ += path.length > 1.05 * optimum + 1 ? 1 : 0;
    length_ += path.length;
    optimum_ += optimum;
  }

  void Check() const {
    EXPECT_GT(count_, 0);
    EXPECT_LE(length_, optimum_);
    EXPECT_LE(long_ones_, count_ / 100);
  }

 private:
  const Grid& grid_;
  int count_ = 0;
  int long_ones_ = 0;
  double length_ = 0;
  double optimum_ = 0;
};

class MovingAiTest : public testing::TestWithParam<std::string> {};

TEST_P(MovingAiTest, EveryScenarioIsCompleteClearOfWallsAndShort) {
  SKIP_WITHOUT_SHARED();
  const std::string name = "movingai/" + GetParam() + ".map";
  const Level level = SharedLevel(name);
  const auto terrain = Baked(level, {.sizes = {{kRadius, 2}}});
  std::ifstream rows(test::SharedPath("data/" + name + ".scen"));
  std::string skipped;
  std::getline(rows, skipped);
  Tally tally(level.grid);
  std::array<int, 4> cells = {};
  double optimum = 0;
  for (size_t row = 0; rows >> skipped >> skipped >> skipped >> skipped >> cells[0] >> cells[1] >>
                       cells[2] >> cells[3] >> optimum;
       ++row) {
    if (row % kEvery != 0) continue;
    tally.Add(PathOf(*terrain, {0, CellMiddle(cells[0], cells[1]), CellMiddle(cells[2], cells[3])}),
              optimum);
  }
  tally.Check();
}

INSTANTIATE_TEST_SUITE_P(Maps, MovingAiTest, testing::Values("arena", "den312d", "brc202d"),
                         [](const auto& test) { return test.param; });

// Dijkstra's distances from the first cell, by eight neighbours, cutting no corner.
std::vector<float> CellDistances(const Grid& grid) {
  std::vector<float> distances(grid.floor.size(), INFINITY);
  std::priority_queue<std::pair<float, int>> queue;
  const auto open = [&](int column, int row) {
    return column >= 0 && column < grid.columns && row >= 0 && row < grid.rows &&
           grid.floor[row * grid.columns + column];
  };
  distances[0] = 0;
  for (queue.emplace(0, 0); !queue.empty();) {
    const auto [negative, cell] = queue.top();
    queue.pop();
    if (-negative > distances[cell]) continue;
    const int column = cell % grid.columns;
    const int row = cell / grid.columns;
    for (int move = 0; move < 9; ++move) {
      const int c = column + move % 3 - 1;
      const int r = row + move / 3 - 1;
      if (!open(c, r) || !open(c, row) || !open(column, r)) continue;
      const float distance =
          (c != column && r != row ? std::numbers::sqrt2_v<float> : 1) - negative;
      if (distance >= distances[r * grid.columns + c]) continue;
      distances[r * grid.columns + c] = distance;
      queue.emplace(-distance, r * grid.columns + c);
    }
  }
  return distances;
}

TEST(LargeGridTest, PathsAreShortOnAMapOfFifteenHundredBySevenHundredCells) {
  const Level level = GridLevel(RandomRows(1500, 700, 0.05F, 4));
  const auto terrain = Baked(level, {.sizes = {{kRadius, 2}}});
  const std::vector<float> distances = CellDistances(level.grid);
  std::vector<PathQuery> queries;
  std::vector<float> optima;
  for (uint64_t draw = 0; queries.size() < 200 / kEvery; ++draw) {
    const auto cell = static_cast<int>(Mix(5, draw) % distances.size());
    if (distances[cell] == INFINITY) continue;
    queries.push_back({0, CellMiddle(cell % 1500, cell / 1500), CellMiddle(0, 0)});
    optima.push_back(distances[cell]);
  }
  std::vector<Path> shared(queries.size());
  Planner().Plan(*terrain, queries, 0, shared);
  Tally together(level.grid);
  Tally alone(level.grid);
  for (size_t i = 0; i < queries.size(); ++i) {
    together.Add(shared[i], optima[i]);
    if (i % 5 == 0) alone.Add(PathOf(*terrain, queries[i]), optima[i]);
  }
  together.Check();
  alone.Check();
}

// The numbers in the text after `key`, up to the next key. Moves `text` past them.
std::vector<float> TakeNumbers(std::string_view& text, std::string_view key) {
  text.remove_prefix(text.find(key) + key.size());
  std::string value(text.substr(0, text.find('"')));
  std::ranges::replace_if(value, [](char c) { return c == ':' || c == '[' || c == ','; }, ' ');
  std::istringstream stream(value);
  return {std::istream_iterator<float>(stream), {}};
}

TEST(DungeonTest, PathsHaveTheStatusAndTheLengthThatRecastsOwnTestsGive) {
  SKIP_WITHOUT_SHARED();
  const auto terrain = Baked(SharedLevel("recast/dungeon.obj"), {.sizes = {{0.6F, 2}}});
  const std::string facts = *ReadFile(test::SharedPath("data/recast/path_facts.json"));
  int cases = 0;
  for (std::string_view rest = facts; rest.find("\"derived_length\"") != std::string_view::npos;
       ++cases) {
    const std::vector<float> from = TakeNumbers(rest, "\"start\"");
    const std::vector<float> to = TakeNumbers(rest, "\"end\"");
    const bool complete = rest.find("\"complete\"") < rest.find("\"partial\"");
    const float length = TakeNumbers(rest, "\"derived_length\"").at(0);
    const Path path = PathOf(*terrain, {0, {from[0], from[1], from[2]}, {to[0], to[1], to[2]}});
    EXPECT_EQ(path.status, complete ? PathStatus::kComplete : PathStatus::kPartial) << cases;
    EXPECT_NEAR(path.length, length, 0.05 * length) << cases;
  }
  EXPECT_EQ(cases, 5);
}

TEST(DungeonTest, ABodyThatFollowsAPathOverStairsAndFloorsArrives) {
  SKIP_WITHOUT_SHARED();
  for (const char* name : {"recast/dungeon.obj", "recast/nav_test.obj"}) {
    const auto terrain = Baked(SharedLevel(name));
    const std::vector<Vec3> places = terrain->MainGround(0);
    for (uint64_t trip = 0; trip < 300 / kEvery; ++trip) {
      Vec3 at = places[Mix(1, trip) % places.size()];
      const Vec3 to = places[Mix(2, trip) % places.size()];
      const Path path = PathOf(*terrain, {0, at, to});
      ASSERT_EQ(path.status, PathStatus::kComplete) << name << " " << trip;
      for (const Vec3 corner : path.points) {
        EXPECT_TRUE(terrain->CanWalkStraight(0, at, corner)) << name << " " << trip;
        for (int step = 0; step < 999 && Length(Flat(corner - at)) > 1e-4F; ++step) {
          const Vec3 way = Flat(corner - at);
          at = terrain->Slide(0, at, at + Normalized(way) * std::min(0.3F, Length(way)));
        }
      }
      EXPECT_LT(Distance(at, to), 0.1F) << name << " " << trip;
    }
  }
}

}  // namespace
}  // namespace wits::nav
