// Chooses among scored options, for a batch of rows at once.
#pragma once

#include <cstdint>
#include <span>

namespace wits::scoring {

inline constexpr int32_t kNoChoice = -1;

// With the defaults the best option wins. Otherwise one is drawn, with its score as its weight,
// from those of the winning rank that are among the `top` best and at least (1 - within) x the
// best.
struct Pick {
  int32_t top = 0;   // 0: no bound on the number, if `within` is set.
  float within = 0;  // 0: no bound on the score, if `top` is set.

  bool draws() const { return top > 1 || (top == 0 && within > 0); }
};

// Columns have a value for each row. Those marked optional may be empty.
struct Contest {
  std::span<const int32_t> ranks;  // One for each option, in written order.
  std::span<const float> scores;   // Option o's score for row i is at o * rows + i.
  Pick pick;
  std::span<const float> draws;      // In [0, 1); needed if pick.draws().
  std::span<const int32_t> current;  // Optional: the option in use, or kNoChoice.
  // With `current`: what its score is multiplied by. One that is not above 0 counts as 1.
  std::span<const float> momentum;
  // Optional, with `current`: 1 where it is kept, whatever it scores, unless an option of a higher
  // rank scores above 0.
  std::span<const uint8_t> held;
};

// An option that scores 0 is never chosen. Of the rest the highest rank wins, then the best score,
// then the first written. A drawing pick keeps the current option for as long as it is among those
// to draw from, so that drawing does not make an agent flap.
void Select(const Contest& contest, std::span<int32_t> chosen);

}  // namespace wits::scoring
