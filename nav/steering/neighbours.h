// Finds the bodies near a walker, in flat grids that are rebuilt for each frame.
#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "nav/steering/vec2.h"

namespace wits::nav::steering {

enum class Role : uint8_t { kIgnored, kYields, kMoves, kStands };

// A body as the others see it.
struct Disc {
  uint64_t id = 0;
  Vec2 at;
  Vec2 velocity;
  Vec2 heading;  // Where it wants to go, at length 1; zero when it is about there.
  float radius = 0;
  float bottom = 0;
  float top = 0;
  Role role = Role::kIgnored;
};

struct Neighbour {
  float gap;  // Between the two rims; below 0 when they overlap.
  const Disc* disc;
};

// The nearest of those offered, in order of gap and then of id.
template <int kMost>
class NearestFew {
 public:
  void Offer(Neighbour offered) {
    if (count_ == kMost && !Before(offered, kept_[kMost - 1])) return;
    int place = count_ < kMost ? count_++ : kMost - 1;
    for (; place > 0 && Before(offered, kept_[place - 1]); --place) kept_[place] = kept_[place - 1];
    kept_[place] = offered;
  }
  std::span<const Neighbour> all() const { return std::span(kept_).first(count_); }

 private:
  static bool Before(Neighbour a, Neighbour b) {
    return a.gap < b.gap || (a.gap == b.gap && a.disc->id < b.disc->id);
  }

  std::array<Neighbour, kMost> kept_;
  int count_ = 0;
};

inline constexpr int kMostNeighbours = 8;

struct Neighbours {
  NearestFew<kMostNeighbours> nearest;
  NearestFew<16> standing;  // Apart, so that a moving crowd does not hide them.
};

// The cells wrap round, so the memory depends on the number of discs and not on how far apart they
// are.
class DiscGrid {
 public:
  // Takes the discs with a radius above `above` and up to `up_to`.
  void Build(std::span<const Disc> discs, float above, float up_to, float cell_size);
  // Offers every disc within `reach` of the rim of `self` that shares some height with it.
  void Find(const Disc& self, float reach, Neighbours& found) const;

 private:
  int32_t Line(float coordinate) const;

  float cells_a_metre_ = 1;
  int32_t side_ = 1;  // A power of two.
  float largest_radius_ = 0;
  std::vector<int32_t> cells_;   // Of each disc that was given, or -1.
  std::vector<int32_t> starts_;  // Of each cell, in the two below.
  std::vector<Vec2> places_;
  std::vector<const Disc*> members_;
};

}  // namespace wits::nav::steering
