// The low walls that heroes put up during a siege. They block walking but not sight, never close
// a way to the nexus, and crumble after a while.
#pragma once

#include <cstdint>
#include <deque>

#include "base/time.h"
#include "clients/arena/arena.h"
#include "clients/arena/siege/layout.h"
#include "clients/arena/siege/routes.h"

namespace wits::arena {

bool IsBarricade(const Body& body);

class Barricades {
 public:
  Barricades(Arena& arena, const Layout& layout);

  // Puts one across `direction`, unless somebody is in the way or it would shut anybody out.
  bool TryRaise(Vec3 near, Vec3 direction);
  // Removes those that are old or destroyed.
  void Crumble();
  void RemoveAll();

  int64_t raised() const { return raised_; }

 private:
  struct Standing {
    uint64_t id = 0;
    Micros until = 0;
  };

  bool ShutsAnybodyOut() const;

  Arena& arena_;
  Routes routes_;
  std::deque<Standing> standing_;
  int64_t raised_ = 0;
};

}  // namespace wits::arena
