// Which regions of an Overlay one query may pass, and what their obstacles cost.
#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>

#include "absl/functional/function_ref.h"
#include "nav/mesh/overlay.h"
#include "nav/mesh/scratch_table.h"
#include "nav/search/rules.h"

namespace wits::nav {

class Passage {
 public:
  enum class Way : uint8_t { kOnwards, kBackwards };

  // `price` takes an obstacle's index, and is asked at most once for each. `prices` is scratch.
  Passage(const Overlay& overlay, const Rules& rules, absl::FunctionRef<float(int32_t)> price,
          ScratchTable& prices)
      : overlay_(overlay), rules_(rules), price_(price), prices_(prices) {
    prices_.Reset(overlay.obstacles().size());
  }

  const Overlay& overlay() const { return overlay_; }
  // In the planner's units.
  int64_t work() const { return borders_seen_ / kBordersAUnit; }

  // Above 0, so that nothing is broken for no gain; or kBarred, which NaN is too.
  float Price(int32_t obstacle) {
    if (prices_.Get(obstacle) == ScratchTable::kEmpty) {
      const float price = price_(obstacle);
      prices_.Set(obstacle, std::bit_cast<int32_t>(price < kBarred ? std::clamp(price, 0.01F, 1e6F)
                                                                   : kBarred));
    }
    return std::bit_cast<float>(prices_.Get(obstacle));
  }

  bool Allows(int32_t index) {
    const Region& region = overlay_.region(index);
    return rules_.Allows(region.polygon) &&
           std::ranges::none_of(region.cover,
                                [&](int32_t obstacle) { return Price(obstacle) == kBarred; });
  }

  // Visits the regions that an agent may go on to from this one, or may have come from.
  template <typename Visit>
  void ForEachBeside(int32_t region, Way way, Visit&& visit) {
    for (const Border& border : overlay_.region(region).borders) {
      ++borders_seen_;
      const bool open = border.hop < 0 || (border.leaves == (way == Way::kOnwards) &&
                                           rules_.Allows(rules_.mesh().hops()[border.hop]));
      if (open && Allows(border.region)) visit(border.region);
    }
  }

 private:
  static constexpr int64_t kBordersAUnit = 6;

  const Overlay& overlay_;
  const Rules& rules_;
  absl::FunctionRef<float(int32_t)> price_;
  ScratchTable& prices_;
  int64_t borders_seen_ = 0;
};

}  // namespace wits::nav
