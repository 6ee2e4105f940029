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
// A marcher chases for 5 s and may then have as far to walk back; a change of target and a swing
// take 2 s more.
constexpr Micros kLongestLull = 12 * kSecond;
constexpr float kMostSwitches = 5;  // A minute.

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
  int brawlers = 0;
  float most_switches = 0;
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
      if (monster.archetype == "brute" && monster.in_melee >= 60 * kSecond) {
        const float rate =
            60 * static_cast<float>(monster.switches_in_melee) / ToSeconds(monster.in_melee);
        EXPECT_LT(rate, kMostSwitches);
        most_switches = std::max(most_switches, rate);
        ++brawlers;
      }
      if (monster.killed) continue;
      ++survivors;
      arrivals += monster.reached_nexus ? 1 : 0;
      EXPECT_TRUE(monster.reached_nexus || kSiegeLength - monster.last_hit <= kLongestLull);
      longest_lull = std::max(longest_lull, monster.longest_lull);
    }
  }
  EXPECT_GE(arrivals, kSieges);
  EXPECT_GE(brawlers, 5);
  RecordProperty("survivors", survivors);
  RecordProperty("arrivals", arrivals);
  RecordProperty("brawlers", brawlers);
  RecordProperty("most_switches_a_minute", absl::StrCat(most_switches));
  RecordProperty("longest_lull_seconds", absl::StrCat(ToSeconds(longest_lull)));
}

}  // namespace
}  // namespace wits::arena
