#include "scoring/selection.h"

#include <algorithm>
#include <tuple>
#include <vector>

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "tests/scoring/host.h"

namespace wits::scoring {
namespace {

using ::testing::DoubleNear;
using ::testing::Pointwise;

struct Row {
  std::vector<float> scores;
  std::vector<int32_t> ranks;  // All 0 unless given.
  Pick pick;
  float draw = 0;
  int32_t current = kNoChoice;
  float momentum = 1.25;
  uint8_t held = 0;
};

int32_t Choose(Row row) {
  row.ranks.resize(row.scores.size());
  int32_t chosen = 99;
  Select({row.ranks,
          row.scores,
          row.pick,
          {&row.draw, 1},
          {&row.current, 1},
          {&row.momentum, 1},
          {&row.held, 1}},
         {&chosen, 1});
  return chosen;
}

// How often each option is chosen, over draws spread evenly.
void ExpectShares(Row row, const std::vector<double>& expected) {
  constexpr int kDraws = 1000;
  std::vector<double> shares(row.scores.size());
  for (int i = 0; i < kDraws; ++i) {
    row.draw = (i + 0.5F) / kDraws;
    shares.at(Choose(row)) += 1.0 / kDraws;
  }
  EXPECT_THAT(shares, Pointwise(DoubleNear(1.0 / kDraws), expected));
}

TEST(Selection, TheBestScoreWinsAndTiesGoToTheFirstWritten) {
  EXPECT_EQ(Choose({{0.2, 0.7, 0.7, 0.1}}), 1);
}

TEST(Selection, ZeroIsNeverChosen) {
  EXPECT_EQ(Choose({}), kNoChoice);
  EXPECT_EQ(Choose({.scores = {0, 0}, .current = 1}), kNoChoice);
  EXPECT_EQ(Choose({.scores = {0, 0}, .pick = {.top = 2}}), kNoChoice);
  EXPECT_EQ(Choose({{0, 1e-30}, {5, INT32_MIN}}), 1);
}

TEST(Selection, AHigherRankWinsWhateverItScores) {
  EXPECT_EQ(Choose({{900, 0.01, 0.02, 5}, {0, 1, 1, -1}}), 2);
  EXPECT_EQ(Choose({.scores = {900, 0.01}, .ranks = {0, 1}, .current = 0}), 1);
}

TEST(Selection, TheCurrentOptionCountsTimesItsMomentum) {
  EXPECT_EQ(Choose({.scores = {0.62, 0.5}, .current = 1}), 1);
  EXPECT_EQ(Choose({.scores = {0.63, 0.5}, .current = 1}), 0);
  EXPECT_EQ(Choose({.scores = {0.4, 0.5}, .current = 1, .momentum = 0.5}), 0);
  EXPECT_EQ(Choose({.scores = {0.4, 0.5}, .current = 1, .momentum = 0}), 1);
}

TEST(Selection, AHeldOptionGivesWayOnlyToAHigherRank) {
  EXPECT_EQ(Choose({.scores = {9, 0}, .current = 1, .held = 1}), 1);
  EXPECT_EQ(Choose({.scores = {0, 0}, .ranks = {1, 0}, .current = 1, .held = 1}), 1);
  EXPECT_EQ(Choose({.scores = {9, 0}, .ranks = {0, 1}, .current = 1, .held = 1}), 1);
  EXPECT_EQ(Choose({.scores = {0.1, 9}, .ranks = {1, 0}, .current = 1, .held = 1}), 0);
  EXPECT_EQ(Choose({.scores = {1, 2}, .held = 1}), 1);
}

TEST(Selection, ADrawIsByScoreAmongTheShortlist) {
  ExpectShares({.scores = {1, 5, 0, 3, 2}, .pick = {.top = 3}}, {0, 0.5, 0, 0.3, 0.2});
  ExpectShares({.scores = {1, 0, 3, 0}, .pick = {.top = 3}}, {0.25, 0, 0.75, 0});
  ExpectShares({.scores = {1, 1, 3, 1}, .pick = {.top = 2}}, {0.25, 0, 0.75, 0});
  ExpectShares({.scores = {4, 1.9, 2, 4}, .pick = {.within = 0.5}}, {0.4, 0, 0.2, 0.4});
  ExpectShares({.scores = {4, 3, 6, 1}, .pick = {2, 0.9}}, {0.4, 0, 0.6, 0});
  ExpectShares({.scores = {9, 1, 3}, .ranks = {0, 1, 1}, .pick = {.top = 9}}, {0, 0.25, 0.75});
}

TEST(Selection, ADrawKeepsTheCurrentOptionWhileItIsOnTheShortlist) {
  ExpectShares({.scores = {6, 4, 3.5}, .pick = {.top = 2}, .current = 2}, {0, 0, 1});
  ExpectShares({.scores = {6, 4, 3}, .pick = {.top = 2}, .current = 2}, {0.6, 0.4, 0});
}

TEST(Selection, BatchesOfAnySizeMatchAPlainSearchOnEveryTarget) {
  const std::vector<int32_t> ranks = {0, -1, 1, 0, 1};
  Dice dice;
  for (size_t rows = 0; rows < 50; ++rows) {
    std::vector<float> scores(ranks.size() * rows);
    std::ranges::generate(scores, [&] { return dice.Below(2) * dice.Below(5); });
    std::vector<int32_t> current(rows);
    std::ranges::generate(current, [&] { return static_cast<int32_t>(dice.Below(6)) - 1; });
    const std::vector<float> momentum(rows, 1.5);
    std::vector<int32_t> expected(rows, kNoChoice);
    for (size_t row = 0; row < rows; ++row) {
      const auto merit = [&](int32_t option) {
        return std::tuple(ranks[option],
                          scores[option * rows + row] * (option == current[row] ? 1.5 : 1));
      };
      for (int32_t option = 0; option < std::ssize(ranks); ++option) {
        if (scores[option * rows + row] == 0) continue;
        if (expected[row] == kNoChoice || merit(option) > merit(expected[row])) {
          expected[row] = option;
        }
      }
    }
    OnEveryTarget([&] {
      std::vector<int32_t> chosen(rows, 99);
      Select({.ranks = ranks, .scores = scores, .current = current, .momentum = momentum}, chosen);
      EXPECT_EQ(chosen, expected);
    });
  }
}

}  // namespace
}  // namespace wits::scoring
