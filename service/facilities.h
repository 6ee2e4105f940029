// What all the worlds of one server share. Each part is safe to use from any thread.
#pragma once

#include <atomic>
#include <memory>
#include <mutex>

#include "absl/status/status.h"
#include "nav/terrain_cache.h"
#include "service/archive.h"
#include "service/log.h"
#include "service/metrics/metrics.h"
#include "service/options.h"
#include "service/packs.h"
#include "service/store/ledger.h"
#include "service/tokens.h"
#include "service/watched_store.h"
#include "service/workers.h"

namespace wits::service {

struct Facilities {
  // The setup that `open` asks for under `pack`. It may bake.
  absl::StatusOr<world::Setup> SetupFor(const v1::Open& open,
                                        std::shared_ptr<const pack::Pack> pack) {
    // A bake has threads of its own: on the step pool it would keep other worlds waiting.
    Threads bakers(static_cast<unsigned>(options.threads));
    return world::SetupFor(open, std::move(pack), terrains, options.pack_limits.level_limits,
                           bakers);
  }

  const ServerOptions options;  // With its store and its number of threads chosen.
  const Log log{options.quiet, options.json_log};
  Metrics metrics{options};
  Tokens tokens{options.access.tokens};
  WatchedStore store{*options.store, metrics, log};
  Ledger ledger{store, options.limits.max_crashes};
  Packs packs{store, log, options.limits.max_packs, options.pack_limits};
  nav::TerrainCache own_terrains{};
  nav::TerrainCache& terrains = options.terrains ? *options.terrains : own_terrains;
  Archive archive{ledger, metrics, log};
  std::timed_mutex dock{};             // Held by the one world that is on trial at this moment.
  std::atomic<bool> leaving = false;   // Probes say so, and it still serves.
  std::atomic<bool> stopping = false;  // It takes no more work.
  // Last, so that its jobs end before the rest is destroyed.
  Workers workers{static_cast<int>(options.threads)};
};

inline absl::Status Stopping() {
  return absl::UnavailableError("the server is stopping; reconnect and resume");
}

}  // namespace wits::service
