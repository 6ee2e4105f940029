// Whether the defaults make good fights. With WITS_PICTURES set to a folder, the monsters' tracks
// in each siege are drawn there.
#include <algorithm>
#include <cstdlib>
#include <filesystem>

#include <gtest/gtest.h>

#include "absl/strings/str_cat.h"
#include "base/files.h"
#include "nav/drawing.h"
#include "tests/arena/random_siege.h"

namespace wits::arena {
namespace {

constexpr uint64_t kSieges = 60;
constexpr Micros kSiegeLength = 90 * kSecond;  // The march alone takes 15 s.
// With no hit and no new ground: one chase of 5 s, and the 10 s for which it then ignores kiters.
constexpr Micros kLongestLull = 15 * kSecond;
constexpr float kMostSwitches = 5;  // A minute.
constexpr Micros kMinute = 60 * kSecond;
// Until each hero has landed about ten blows, one blow is enough to pass the bar of 110%. The rate
// over all fights counts those switches too.
constexpr Micros kOpening = 10 * kSecond;

float PerMinute(int64_t count, Micros time) {
  return static_cast<float>(count) * ToSeconds(kMinute) / ToSeconds(time);
}

void DrawSiege(const RandomSiege& siege, uint64_t seed) {
  const char* folder = std::getenv("WITS_PICTURES");
  if (folder == nullptr) return;
  std::vector<nav::Path> tracks;
  for (const auto& [id, monster] : siege.monsters()) {
    tracks.push_back({.status = nav::PathStatus::kComplete, .points = monster.track});
  }
  const std::string svg =
      nav::DrawSvg(nav::SurveyOf(siege.arena().geometry().ground(), 0), tracks, {});
  EXPECT_EQ(WriteFile(std::filesystem::path(folder) / absl::StrCat("siege", seed, ".svg"), svg),
            absl::OkStatus());
}

TEST(GoodFights, MonstersGetThroughOrHitWhatStopsThemAndDoNotDither) {
  nav::TerrainCache terrains;
  int survivors = 0;
  int arrivals = 0;
  int64_t switches = 0;
  Micros in_melee = 0;
  Micros longest_lull = 0;
  for (uint64_t seed = 1; seed <= kSieges; ++seed) {
    RandomSiege siege(seed, terrains);
    ASSERT_EQ(siege.Play(kSiegeLength), absl::OkStatus()) << seed;
    EXPECT_EQ(siege.problems(), 0) << seed;
    DrawSiege(siege, seed);
    for (const auto& [id, monster] : siege.monsters()) {
      SCOPED_TRACE(absl::StrCat("siege ", seed, ", ", monster.archetype, " ", id));
      EXPECT_FALSE(monster.stuck);
      // The berserker and the assassin turn for reasons of their own.
      if (monster.archetype == "brute") {
        in_melee += monster.in_melee;
        switches += std::ssize(monster.switches);
        const auto settled =
            std::ranges::count_if(monster.switches, [](Micros t) { return t > kOpening; });
        EXPECT_LT(PerMinute(settled, std::max(monster.in_melee - kOpening, kMinute)),
                  kMostSwitches);
      }
      if (monster.killed) continue;
      ++survivors;
      arrivals += monster.reached_nexus ? 1 : 0;
      EXPECT_TRUE(monster.reached_nexus || kSiegeLength - monster.last_hit <= kLongestLull);
      EXPECT_LE(monster.longest_lull, kLongestLull);
      longest_lull = std::max(longest_lull, monster.longest_lull);
    }
  }
  EXPECT_GE(arrivals, kSieges);
  EXPECT_GE(in_melee, 10 * kMinute);
  EXPECT_LT(PerMinute(switches, in_melee), kMostSwitches);
  RecordProperty("survivors", survivors);
  RecordProperty("arrivals", arrivals);
  RecordProperty("seconds_in_melee", static_cast<int>(in_melee / kSecond));
  RecordProperty("switches_a_minute", absl::StrCat(PerMinute(switches, in_melee)));
  RecordProperty("longest_lull_seconds", absl::StrCat(ToSeconds(longest_lull)));
}

}  // namespace
}  // namespace wits::arena
