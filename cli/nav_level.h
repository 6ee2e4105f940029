// What the `wits nav` verbs share: a level named on the command line, baked or found in a cache.
#pragma once

#include <functional>
#include <memory>
#include <string>

#include "base/axes.h"
#include "cli/verb.h"
#include "nav/terrain.h"

namespace wits::cli {

struct BakedLevel {
  std::shared_ptr<const nav::Terrain> terrain;
  Axes axes;
  std::string origin;  // "baked", "read" or "read from the cache".
  double seconds = 0;
};

// Gives `verb` the argument LEVEL and the flags of a bake, and makes it call `run` with the result.
Verb WithLevel(Verb verb, std::function<int(const BakedLevel&)> run);

}  // namespace wits::cli
