// What the routes of one search pay to pass obstacles. A route pays once for each obstacle, however
// many polygons that covers and however often the route comes back to it.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <utility>
#include <vector>

#include "nav/mesh/mesh.h"
#include "nav/mesh/scratch_table.h"
#include "nav/search/goals.h"

namespace wits::nav {

class Passage;

class Tolls {
 public:
  // Stands for all that a route has paid.
  using Account = int32_t;
  static constexpr Account kNewAccount = 0;

  // Finds the least toll from the start to each region. Without that a search from the goal would
  // try all the open ground before it paid for a wall. Returns whether a goal can be reached.
  bool Begin(Passage& passage, PolygonRef start, std::span<const Goal> goals);

  // The obstacle that every route must cross first, if the start's ground has only one way out.
  std::optional<int32_t> OnlyExit() const;

  // The account of a route from the goal that goes on to a polygon, if it may.
  std::optional<Account> Enter(Account account, PolygonRef polygon);
  float Paid(Account account) const { return receipts_[accounts_[account].receipt].total; }
  // An estimate of what it has still to pay before it reaches the start.
  float Ahead(Account account) const { return accounts_[account].ahead; }

 private:
  // A list of the obstacles paid for, which shares its tail with others.
  struct Receipt {
    int32_t obstacle = -1;
    int32_t earlier = 0;
    float total = 0;
  };
  struct Balance {
    int32_t region = -1;
    int32_t receipt = 0;
    float ahead = 0;
  };
  static constexpr int32_t kNothingPaid = 0;

  bool Lists(int32_t receipt, int32_t obstacle) const;
  int32_t Pay(int32_t receipt, int32_t region);

  Passage* passage_ = nullptr;
  bool open_way_ = false;  // A goal can be reached for nothing, so nothing need lie ahead.
  std::vector<int32_t>
      exits_;  // Passable obstacles beside the start's ground, some more than once.
  std::vector<Receipt> receipts_;
  std::vector<Balance> accounts_;
  ScratchTable least_receipt_;                   // By region.
  ScratchTable has_goal_;                        // By region.
  std::vector<std::pair<float, int32_t>> heap_;  // A toll and a region.
};

}  // namespace wits::nav
