// Finds each row's best option. Included once for each vector target.
#if defined(WITS_SCORING_BEST_INL_H_) == defined(HWY_TARGET_TOGGLE)
#ifdef WITS_SCORING_BEST_INL_H_
#undef WITS_SCORING_BEST_INL_H_
#else
#define WITS_SCORING_BEST_INL_H_
#endif

#include <cstdint>
#include <limits>
#include <span>

#include <hwy/highway.h>

#include "scoring/kernels.h"
#include "scoring/math-inl.h"

HWY_BEFORE_NAMESPACE();
namespace wits::scoring::HWY_NAMESPACE {

// Chooses for one vector of rows, starting at `row`.
template <typename Tag>
HWY_INLINE void BestAt(Tag floats, const Contest& contest, size_t row, std::span<int32_t> chosen) {
  const hn::RebindToSigned<Tag> ints;
  const auto zero = hn::Zero(floats);
  auto current = hn::Set(ints, kNoChoice);
  auto momentum = hn::Set(floats, 1.0F);
  if (!contest.current.empty() && !contest.momentum.empty()) {
    current = hn::LoadU(ints, &contest.current[row]);
    const auto given = hn::LoadU(floats, &contest.momentum[row]);
    momentum = hn::IfThenElse(given > zero, given, momentum);
  }
  auto best = hn::Set(ints, kNoChoice);
  auto best_rank = hn::Set(ints, std::numeric_limits<int32_t>::min());
  auto best_score = zero;
  for (size_t option = 0; option < contest.ranks.size(); ++option) {
    const auto index = hn::Set(ints, static_cast<int32_t>(option));
    const auto rank = hn::Set(ints, contest.ranks[option]);
    auto score = hn::LoadU(floats, &contest.scores[option * chosen.size() + row]);
    score = hn::IfThenElse(hn::RebindMask(floats, index == current), score * momentum, score);
    const auto to_beat = hn::IfThenZeroElse(hn::RebindMask(floats, rank > best_rank), best_score);
    const auto wins = hn::AndNot(hn::RebindMask(floats, rank < best_rank), score > to_beat);
    best_score = hn::IfThenElse(wins, score, best_score);
    best_rank = hn::IfThenElse(hn::RebindMask(ints, wins), rank, best_rank);
    best = hn::IfThenElse(hn::RebindMask(ints, wins), index, best);
  }
  hn::StoreU(best, ints, &chosen[row]);
}

// The columns are the caller's and have no padding, so the last vector overlaps the one before it,
// and a batch too short for one vector uses narrower ones.
template <size_t kWidth>
void Best(const Contest& contest, std::span<int32_t> chosen) {
  const size_t rows = chosen.size();
  if constexpr (kWidth > 1) {
    if (rows < kWidth) return Best<(kWidth > 4 ? 4 : 1)>(contest, chosen);
  }
  for (size_t row = 0; row < rows; row += kWidth) {
    BestAt(hn::CappedTag<float, kWidth>(), contest, HWY_MIN(row, rows - kWidth), chosen);
  }
}

}  // namespace wits::scoring::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
