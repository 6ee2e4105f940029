#include "scoring/selection.h"

#include <cstddef>

#include "scoring/kernels.h"

namespace wits::scoring {
namespace {

// The options of one row that a draw may fall on.
class Shortlist {
 public:
  Shortlist(const Contest& contest, size_t rows, size_t row, int32_t best)
      : contest_(contest), rows_(rows), row_(row), rank_(contest.ranks[best]) {
    if (contest.pick.within > 0) least_ = (1 - contest.pick.within) * Score(best);
    if (contest.pick.top <= 0 || contest.pick.top >= options()) return;
    last_ = best;
    for (int32_t place = 1; place < contest.pick.top && last_ != kNoChoice; ++place) {
      last_ = NextAfter(last_);
    }
  }

  bool Has(int32_t option) const {
    return Qualifies(option) && (last_ == kNoChoice || !Ahead(last_, option));
  }

  // Each option has a share of [0, 1) in proportion to its score, in written order.
  int32_t Draw(float draw) const {
    double total = 0;
    for (int32_t option = 0; option < options(); ++option) {
      if (Has(option)) total += Score(option);
    }
    double left = total * draw;
    int32_t drawn = kNoChoice;
    for (int32_t option = 0; option < options(); ++option) {
      if (!Has(option)) continue;
      drawn = option;
      left -= Score(option);
      if (left < 0) break;
    }
    return drawn;
  }

 private:
  int32_t options() const { return static_cast<int32_t>(contest_.ranks.size()); }

  float Score(int32_t option) const {
    const float score = contest_.scores[option * rows_ + row_];
    const bool favoured = !contest_.current.empty() && contest_.current[row_] == option &&
                          !contest_.momentum.empty() && contest_.momentum[row_] > 0;
    return favoured ? score * contest_.momentum[row_] : score;
  }

  bool Qualifies(int32_t option) const {
    return contest_.ranks[option] == rank_ && Score(option) > 0 && !(Score(option) < least_);
  }

  bool Ahead(int32_t a, int32_t b) const {
    return Score(a) > Score(b) || (Score(a) == Score(b) && a < b);
  }

  int32_t NextAfter(int32_t previous) const {
    int32_t next = kNoChoice;
    for (int32_t option = 0; option < options(); ++option) {
      if (!Qualifies(option) || !Ahead(previous, option)) continue;
      if (next == kNoChoice || Ahead(option, next)) next = option;
    }
    return next;
  }

  const Contest& contest_;
  size_t rows_;
  size_t row_;
  int32_t rank_;
  float least_ = 0;
  int32_t last_ = kNoChoice;  // The option in the last of the `top` places, if they are all taken.
};

int32_t Current(const Contest& contest, size_t row) {
  if (contest.current.empty()) return kNoChoice;
  const int32_t current = contest.current[row];
  return current >= 0 && static_cast<size_t>(current) < contest.ranks.size() ? current : kNoChoice;
}

void DrawAmongTheBest(const Contest& contest, std::span<int32_t> chosen) {
  for (size_t row = 0; row < chosen.size(); ++row) {
    if (chosen[row] == kNoChoice) continue;
    const Shortlist shortlist(contest, chosen.size(), row, chosen[row]);
    const int32_t current = Current(contest, row);
    const bool stays = current != kNoChoice && shortlist.Has(current);
    chosen[row] = stays ? current : shortlist.Draw(contest.draws[row]);
  }
}

void KeepHeld(const Contest& contest, std::span<int32_t> chosen) {
  for (size_t row = 0; row < chosen.size(); ++row) {
    const int32_t current = Current(contest, row);
    if (contest.held[row] == 0 || current == kNoChoice) continue;
    if (chosen[row] == kNoChoice || contest.ranks[chosen[row]] <= contest.ranks[current]) {
      chosen[row] = current;
    }
  }
}

}  // namespace

void Select(const Contest& contest, std::span<int32_t> chosen) {
  ActiveKernels().best(contest, chosen);
  if (contest.pick.draws()) DrawAmongTheBest(contest, chosen);
  if (!contest.held.empty()) KeepHeld(contest, chosen);
}

}  // namespace wits::scoring
