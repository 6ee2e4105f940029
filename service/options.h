// What an operator can set. docs/serving.md describes each as a flag.
#pragma once

#include <chrono>
#include <cstdint>
#include <functional>
#include <memory>
#include <string>

#include "nav/terrain_cache.h"
#include "pack/load.h"
#include "world/limits.h"

namespace wits::service {

class Store;

struct ServiceLimits {
  int64_t max_message_bytes = int64_t{64} << 20;
  int64_t max_worlds = 10'000;  // Loaded on this server.
  int64_t max_packs = 100;
};

struct ServerOptions {
  // "host:port". Port 0 picks a free one.
  std::string listen = "127.0.0.1:0";
  // For metrics and probes. Empty serves no HTTP.
  std::string http = "127.0.0.1:0";
  // Allows addresses other than loopback, although nothing checks who connects.
  bool insecure = false;
  // Of the pool that steps worlds. 0 is one for each core.
  int64_t threads = 0;

  // Between checkpoints of a world that is being played.
  std::chrono::duration<double> checkpoint_every{3};
  // From the last use of a world with no open stream until it leaves memory.
  std::chrono::duration<double> unload_after{60};
  // From then until the store forgets it.
  std::chrono::duration<double> expire_after{3600};

  ServiceLimits limits;
  world::Limits world_limits;     // For new worlds.
  pack::LoadOptions pack_limits;  // For PutPack. Its level limits also hold for a game's own level.

  // Servers that share a store can resume each other's worlds. Null makes one in memory.
  std::shared_ptr<Store> store;
  // Lets a program that has baked a level share it with its server. Null makes a cache.
  std::shared_ptr<nav::TerrainCache> terrains;
  // Hears how long each applied frame took to step, before its reply leaves. Worlds call it from
  // several threads at once.
  std::function<void(std::chrono::nanoseconds)> on_step;
  // Logs only warnings and errors.
  bool quiet = false;
};

}  // namespace wits::service
