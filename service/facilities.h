// What all the worlds of one server share. Each part is safe to use from any thread.
#pragma once

#include <atomic>
#include <memory>

#include "absl/status/status.h"
#include "nav/terrain_cache.h"
#include "service/archive.h"
#include "service/log.h"
#include "service/metrics.h"
#include "service/options.h"
#include "service/packs.h"
#include "service/store/store.h"
#include "service/workers.h"

namespace wits::service {

struct Facilities {
  const ServerOptions options;  // With its store and its number of threads chosen.
  Store& store = *options.store;
  const Log log{options.quiet};
  Metrics metrics{};
  Packs packs{options.limits.max_packs, options.pack_limits};
  nav::TerrainCache own_terrains{};
  nav::TerrainCache& terrains = options.terrains ? *options.terrains : own_terrains;
  Archive archive{store, metrics, log};
  std::atomic<bool> stopping = false;
  // Last, so that its jobs end before the rest is destroyed.
  Workers workers{static_cast<int>(options.threads)};
};

inline absl::Status Stopping() {
  return absl::UnavailableError("the server is stopping; reconnect and resume");
}

}  // namespace wits::service
