#include "nav/search/tolls.h"

#include <algorithm>
#include <functional>

#include "nav/search/passage.h"

namespace wits::nav {

bool Tolls::Begin(Passage& passage, PolygonRef start, std::span<const Goal> goals) {
  const Overlay& overlay = passage.overlay();
  passage_ = &passage;
  open_way_ = false;
  exits_.clear();
  receipts_.assign(1, {});
  accounts_.assign(1, {});
  has_goal_.Reset(overlay.region_count());
  for (const Goal& goal : goals) has_goal_.Claim(overlay.RegionOf(goal.polygon));
  least_receipt_.Reset(overlay.region_count());
  least_receipt_.Set(overlay.RegionOf(start), kNothingPaid);
  heap_.assign(1, {0.0F, overlay.RegionOf(start)});

  bool reached = false;
  while (!heap_.empty()) {
    std::ranges::pop_heap(heap_, std::greater());
    const auto [toll, region] = heap_.back();
    heap_.pop_back();
    const int32_t receipt = least_receipt_.Get(region);
    if (toll > receipts_[receipt].total) continue;
    if (has_goal_.Get(region) != ScratchTable::kEmpty) {
      reached = true;
      open_way_ = receipt == kNothingPaid;
      if (open_way_) break;
    }
    passage.ForEachBeside(region, Passage::Way::kOnwards, [&](int32_t next) {
      if (receipt == kNothingPaid) {
        const auto& cover = overlay.region(next).cover;
        exits_.insert(exits_.end(), cover.begin(), cover.end());
      }
      const int32_t rival = least_receipt_.Get(next);
      const float least = rival == ScratchTable::kEmpty ? kInfinity : receipts_[rival].total;
      if (least <= receipts_[receipt].total) return;
      const int32_t paid = Pay(receipt, next);
      if (least <= receipts_[paid].total) return;
      least_receipt_.Set(next, paid);
      heap_.emplace_back(receipts_[paid].total, next);
      std::ranges::push_heap(heap_, std::greater());
    });
  }
  return reached;
}

std::optional<int32_t> Tolls::OnlyExit() const {
  if (open_way_ || exits_.empty() || std::ranges::min(exits_) != std::ranges::max(exits_)) {
    return std::nullopt;
  }
  return exits_.front();
}

std::optional<Tolls::Account> Tolls::Enter(Account account, PolygonRef polygon) {
  const int32_t region = passage_->overlay().RegionOf(polygon);
  if (region == accounts_[account].region) return account;
  const int32_t from_start = open_way_ ? kNothingPaid : least_receipt_.Get(region);
  if (from_start == ScratchTable::kEmpty || !passage_->Allows(region)) return std::nullopt;
  Balance balance = {region, Pay(accounts_[account].receipt, region)};
  for (int32_t due = from_start; due != kNothingPaid; due = receipts_[due].earlier) {
    const int32_t obstacle = receipts_[due].obstacle;
    if (!Lists(balance.receipt, obstacle)) balance.ahead += passage_->Price(obstacle);
  }
  accounts_.push_back(balance);
  return static_cast<Account>(accounts_.size()) - 1;
}

bool Tolls::Lists(int32_t receipt, int32_t obstacle) const {
  while (receipt != kNothingPaid && receipts_[receipt].obstacle != obstacle) {
    receipt = receipts_[receipt].earlier;
  }
  return receipt != kNothingPaid;
}

int32_t Tolls::Pay(int32_t receipt, int32_t region) {
  for (const int32_t obstacle : passage_->overlay().region(region).cover) {
    if (Lists(receipt, obstacle)) continue;
    receipts_.push_back({obstacle, receipt, receipts_[receipt].total + passage_->Price(obstacle)});
    receipt = static_cast<int32_t>(receipts_.size()) - 1;
  }
  return receipt;
}

}  // namespace wits::nav
