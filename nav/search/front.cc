#include "nav/search/front.h"

#include <algorithm>

namespace wits::nav {

bool Front::Find(Passage& passage, PolygonRef start, std::span<const Goal> goals) {
  const Overlay& overlay = passage.overlay();
  obstacles_.clear();
  side_.Reset(overlay.region_count());
  touchable_.Reset(overlay.obstacles().size());
  FloodOwnGround(passage, overlay.RegionOf(start));
  flooded_.clear();
  for (const Goal& goal : goals) {
    const int32_t region = overlay.RegionOf(goal.polygon);
    if (side_.Get(region) == kOwn) return true;
    if (side_.Claim(region, kBeyond)) flooded_.push_back(region);
  }
  const size_t goal_regions = flooded_.size();
  FloodFromGoals(passage);

  for (size_t i = 0; i < flooded_.size(); ++i) {
    const Region& region = overlay.region(flooded_[i]);
    if (std::ranges::none_of(region.cover, [&](int32_t obstacle) { return Touchable(obstacle); }))
      continue;
    bool gains = i < goal_regions || IsNew(region);
    passage.ForEachBeside(flooded_[i], Passage::Way::kOnwards, [&](int32_t next) {
      gains = gains || (side_.Get(next) == kBeyond && IsNew(overlay.region(next)));
    });
    for (const int32_t obstacle : region.cover) {
      if (gains && Touchable(obstacle)) obstacles_.push_back(obstacle);
    }
  }
  return !obstacles_.empty();
}

void Front::FloodOwnGround(Passage& passage, int32_t start) {
  side_.Set(start, kOwn);
  flooded_.assign(1, start);
  for (size_t i = 0; i < flooded_.size(); ++i) {
    passage.ForEachBeside(flooded_[i], Passage::Way::kOnwards, [&](int32_t next) {
      if (passage.overlay().region(next).cover.empty() && side_.Claim(next, kOwn)) {
        flooded_.push_back(next);
      }
    });
  }
}

void Front::FloodFromGoals(Passage& passage) {
  for (size_t i = 0; i < flooded_.size(); ++i) {
    const Region& region = passage.overlay().region(flooded_[i]);
    passage.ForEachBeside(flooded_[i], Passage::Way::kBackwards, [&](int32_t before) {
      if (side_.Claim(before, kBeyond)) flooded_.push_back(before);
      if (side_.Get(before) != kOwn) return;
      for (const int32_t obstacle : region.cover) touchable_.Claim(obstacle);
    });
  }
}

bool Front::IsNew(const Region& region) const {
  return region.cover.empty() ||
         !std::ranges::all_of(region.cover, [&](int32_t obstacle) { return Touchable(obstacle); });
}

}  // namespace wits::nav
