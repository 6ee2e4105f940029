// A horde's paths to one goal: one shared search, against a Detour search for each agent. Both
// sides go from positions to whole paths of corners, on one thread, and keep nothing between
// rounds.

#include <DetourNavMeshQuery.h>

#include <array>
#include <limits>
#include <memory>
#include <utility>
#include <vector>

#include "base/status.h"
#include "nav/planner.h"
#include "tests/bench/benchmark.h"
#include "tests/bench/city_level.h"

namespace wits::bench {
namespace {

constexpr int kAgents = 1000;
// Detour's time depends on where the goal is, so each round takes several in turn.
constexpr int kGoals = 8;
constexpr int kPaths = kAgents * kGoals;
constexpr int kRounds = 5;

struct Totals {
  int complete = 0;
  double length = 0;
};

class DetourPaths {
 public:
  explicit DetourPaths(const dtNavMesh& mesh) { query_.init(&mesh, kMostNodes); }

  void Find(const std::vector<Vec3>& starts, Vec3 goal, Totals& totals) {
    const Place end = Snap(goal);
    for (const Vec3 from : starts) {
      const Place start = Snap(from);
      int polygons = 0;
      int corners = 0;
      query_.findPath(start.polygon, end.polygon, start.at.data(), end.at.data(), &filter_,
                      corridor_.data(), &polygons, kLongest);
      if (polygons == 0 || corridor_[polygons - 1] != end.polygon) continue;
      query_.findStraightPath(start.at.data(), end.at.data(), corridor_.data(), polygons,
                              corners_.data(), nullptr, nullptr, &corners, kLongest);
      ++totals.complete;
      for (int i = 1; i < corners; ++i) totals.length += Distance(Corner(i - 1), Corner(i));
    }
  }

 private:
  static constexpr int kMostNodes = 65535;
  static constexpr int kLongest = 2048;

  struct Place {
    dtPolyRef polygon = 0;
    std::array<float, 3> at = {};
  };

  Place Snap(Vec3 point) const {
    constexpr std::array kReach = {1.0F, 2.0F, 1.0F};
    Place place;
    query_.findNearestPoly(std::array{point.x, point.y, point.z}.data(), kReach.data(), &filter_,
                           &place.polygon, place.at.data());
    return place;
  }
  Vec3 Corner(int i) const { return {corners_[3 * i], corners_[3 * i + 1], corners_[3 * i + 2]}; }

  dtNavMeshQuery query_;
  dtQueryFilter filter_;
  std::array<dtPolyRef, kLongest> corridor_ = {};
  std::array<float, 3 * kLongest> corners_ = {};
};

class HordePaths {
 public:
  explicit HordePaths(const nav::Navigator& ground) : ground_(ground) {}

  void Find(const std::vector<Vec3>& starts, Vec3 goal, bool spread, Totals& totals) {
    queries_.clear();
    for (const Vec3 from : starts) {
      queries_.push_back({.from = from, .to = goal, .spread = spread ? queries_.size() + 1 : 0});
    }
    paths_.resize(starts.size());
    planner_.Plan(ground_, queries_, std::numeric_limits<int64_t>::max(), paths_);
    for (const nav::Path& path : paths_) {
      totals.complete += path.status == nav::PathStatus::kComplete ? 1 : 0;
      totals.length += path.length;
    }
  }

 private:
  const nav::Navigator& ground_;
  nav::Planner planner_;
  std::vector<nav::PathQuery> queries_;
  std::vector<nav::Path> paths_;
};

absl::StatusOr<Result> RunHorde() {
  const nav::Level level = CityLevel();
  WITS_ASSIGN_OR_RETURN(const auto terrain, nav::Terrain::Bake(level, CitySettings()));
  WITS_ASSIGN_OR_RETURN(const DetourMesh mesh, BakeForDetour(level, CitySettings()));
  const std::vector<Vec3> starts = CityPoints(*terrain, kCityBlocks, kAgents, 1);
  const std::vector<Vec3> goals = CityPoints(*terrain, kCityBlocks, kGoals, 2);

  HordePaths horde(*terrain);
  DetourPaths detour(*mesh);
  Totals ours;
  Totals theirs;
  Totals spread;
  const auto each_goal = [&](Totals& totals, auto find) {
    return [&goals, &totals, find] {
      totals = {};
      for (const Vec3 goal : goals) find(goal, totals);
    };
  };
  const auto run_horde = [&](bool spreading, Totals& totals) {
    return each_goal(totals, [&, spreading](Vec3 goal, Totals& sum) {
      horde.Find(starts, goal, spreading, sum);
    });
  };
  const auto run_detour =
      each_goal(theirs, [&](Vec3 goal, Totals& sum) { detour.Find(starts, goal, sum); });
  const Times times = TimeInTurns(kRounds, run_horde(false, ours), run_detour);
  const Times spread_times = TimeInTurns(3, run_horde(true, spread), run_detour);
  if (ours.complete != kPaths || theirs.complete != kPaths || spread.complete != kPaths) {
    return absl::InternalError("not every path reached the goal");
  }
  return Result{.ratio = times.baseline / times.ours,
                .figures = {{"agents", kAgents},
                            {"polygons", static_cast<double>(terrain->Polygons(0).size())},
                            {"detour_polygons", std::as_const(*mesh).getTile(0)->header->polyCount},
                            {"ms", times.ours * 1e3 / kGoals},
                            {"detour_ms", times.baseline * 1e3 / kGoals},
                            {"mean_length", ours.length / kPaths},
                            {"detour_mean_length", theirs.length / kPaths},
                            {"spread_ratio", spread_times.baseline / spread_times.ours},
                            {"spread_mean_length", spread.length / kPaths}}};
}

const RegisterBenchmark kHorde({"horde", "1,000 paths to one goal, against a Detour search each",
                                RunHorde});

}  // namespace
}  // namespace wits::bench
