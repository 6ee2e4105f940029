// Breaches on random grids, against trying every set of obstacles that could be removed.
#include <algorithm>
#include <array>
#include <cmath>

#include "base/angle.h"
#include "base/random.h"
#include "nav/breach.h"
#include "nav/mesh/footprint.h"
#include "tests/nav/levels.h"
#include "tests/support/property.h"

namespace wits::nav {
namespace {

class Siege {
 public:
  static constexpr int kCount = 6;
  static constexpr uint32_t kAll = (1 << kCount) - 1;

  explicit Siege(uint64_t seed)
      : ground_(Baked(GridLevel(RandomRows(30, 7, 0.15F, seed)), {.sizes = {{0.3F, 2}}})) {
    for (int id = 0; id < kCount; ++id) {
      const auto draw = [&](int which) { return RandomUnit(seed, id, 100 + which); };
      const Vec3 at = {8 + 14 * draw(0), 0, 7 * draw(1)};
      const float kind = draw(2);
      obstacles_[id] = kind < 0.3F ? Obstacle{at, Shape::Cylinder(1 + 2 * draw(3), 2)}
                       : kind < 0.6F
                           ? Obstacle{CellMiddle(static_cast<int>(at.x), static_cast<int>(at.z)),
                                      Shape::Box({1, 2, 7})}
                           : Obstacle{at, Shape::Box({draw(3), 2, 4 + 8 * draw(4)},
                                                     Turned({1, 0, 0}, 80 * draw(5) - 40))};
      prices_[id] = draw(6) < 0.1F ? kBarred : 30 * draw(7);
    }
  }

  // Leaves the obstacles whose bits are set.
  void Keep(uint32_t standing) {
    for (int id = 0; id < kCount; ++id) {
      if ((standing >> id & 1) == 0) {
        ground_.Remove(id);
      } else {
        RC_ASSERT(ground_.Put(id, obstacles_[id]).ok());
      }
    }
    ground_.Commit();
  }

  Breach Ask(BreachRule rule) const {
    return FindBreach(ground_, query_, rule, [&](ObstacleId id) { return prices_[id]; });
  }
  float OpenLength() const {
    const Path path = PathOf(ground_, query_);
    return path.status == PathStatus::kComplete ? path.length : kBarred;
  }
  bool CanTouch(ObstacleId id) const {
    const PathQuery query = {.from = query_.from,
                             .to = obstacles_[id].position,
                             .within = 0.5F,
                             .shape = obstacles_[id].shape};
    return PathOf(ground_, query).status == PathStatus::kComplete;
  }
  float DistanceTo(ObstacleId id) const {
    return ShapeFrame(obstacles_[id].shape, obstacles_[id].position).DistanceTo(query_.from);
  }

  // The cost of removing each set and then walking.
  std::array<float, kAll + 1> CostOfEachSet() {
    std::array<float, kAll + 1> costs = {};
    for (uint32_t removed = 0; removed <= kAll; ++removed) {
      Keep(kAll & ~removed);
      costs[removed] = OpenLength();
      for (int id = 0; id < kCount; ++id)
        costs[removed] += (removed >> id & 1) != 0 ? prices_[id] : 0;
    }
    Keep(kAll);
    return costs;
  }

 private:
  Ground ground_;
  PathQuery query_ = {.from = CellMiddle(0, 3), .to = CellMiddle(29, 3)};
  std::array<Obstacle, kCount> obstacles_;
  std::array<float, kCount> prices_ = {};
};

void ExpectOfSieges(void (*check)(uint64_t), int cases) {
  test::ExpectProperty(
      [&] { check(*rc::gen::noShrink(rc::gen::resize(100, rc::gen::arbitrary<uint64_t>()))); },
      cases);
}

TEST(BreachPropertyTest, EachRuleAgreesWithTryingEverySet) {
  ExpectOfSieges(
      [](uint64_t seed) {
        Siege siege(seed);
        const auto costs = siege.CostOfEachSet();
        const float least = std::ranges::min(costs);
        const Breach cheapest = siege.Ask(BreachRule::kCheapest);
        const Breach nearest = siege.Ask(BreachRule::kNearest);
        RC_ASSERT(cheapest.reachable == (least != kBarred));
        RC_ASSERT(nearest.reachable == cheapest.reachable);
        RC_ASSERT(nearest.blocker.has_value() == (nearest.reachable && costs[0] == kBarred));

        float chosen = costs[0];
        if (cheapest.blocker) {
          chosen = kBarred;
          for (uint32_t removed = 0; removed <= Siege::kAll; ++removed) {
            if ((removed >> *cheapest.blocker & 1) != 0) chosen = std::min(chosen, costs[removed]);
          }
        }
        RC_ASSERT(chosen <= 1.05F * least);  // Paths are near to shortest, and not exact.
        for (int id = 0; id < Siege::kCount && nearest.blocker; ++id) {
          if (costs[1 << id] != kBarred)
            RC_ASSERT(siege.DistanceTo(*nearest.blocker) <= siege.DistanceTo(id));
        }
      },
      30);
}

TEST(BreachPropertyTest, BlockersCanBeTouchedAndRemovingThemInTurnOpensAPathWhateverTheHistory) {
  ExpectOfSieges(
      [](uint64_t seed) {
        Siege siege(seed);
        for (const BreachRule rule : {BreachRule::kCheapest, BreachRule::kNearest}) {
          uint32_t standing = Siege::kAll;
          siege.Keep(standing);
          const bool reachable = siege.Ask(rule).reachable;
          while (const std::optional<ObstacleId> blocker = siege.Ask(rule).blocker) {
            RC_ASSERT(siege.CanTouch(*blocker));
            standing &= ~(1U << *blocker);
            siege.Keep(standing);
            Siege fresh(seed);
            fresh.Keep(standing);
            RC_ASSERT(fresh.Ask(rule) == siege.Ask(rule));
          }
          RC_ASSERT(reachable == (siege.OpenLength() != kBarred));
        }
      },
      30);
}

}  // namespace
}  // namespace wits::nav
