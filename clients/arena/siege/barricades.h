// The low walls that heroes put up during a siege. They block walking but not sight, and may
// seal every way to the nexus.
#pragma once

#include <cstdint>
#include <vector>

#include "base/time.h"
#include "clients/arena/arena.h"
#include "clients/arena/siege/layout.h"
#include "clients/arena/siege/routes.h"

namespace wits::arena {

bool IsBarricade(const Body& body);

class Barricades {
 public:
  Barricades(Arena& arena, const Layout& layout);

  // These two fail if somebody is in the way, or if a hero would be shut out.
  //
  // A short one across `direction`, which crumbles after a while.
  bool TryRaise(Vec3 near, Vec3 direction);
  // One from side to side, which stands until it is destroyed.
  bool TryClose(const Gate& gate);
  // Whether a gate has no wall, and nobody is in the way of one.
  bool IsClear(const Gate& gate) const;
  // Removes those that are old or destroyed.
  void Crumble();
  void RemoveAll();

  int64_t raised() const { return raised_; }

 private:
  struct Standing {
    uint64_t id = 0;
    Micros until = 0;
  };

  bool TryBuild(const Body& site, Micros until);
  int64_t HeroesShutOut() const;

  Arena& arena_;
  Vec3 nexus_;
  Routes routes_;
  std::vector<Standing> standing_;
  int64_t raised_ = 0;
};

}  // namespace wits::arena
