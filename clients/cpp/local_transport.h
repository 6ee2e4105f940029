// Plays a world in the game's own process, with no server. Each frame is stepped as it is sent.
#pragma once

#include <cstdint>
#include <memory>
#include <string>

#include "clients/cpp/transport.h"
#include "nav/terrain_cache.h"
#include "pack/pack.h"
#include "world/world.h"

namespace wits::client {

// `terrains`, if given, must outlive the transport; it lets worlds share a bake.
std::unique_ptr<Transport> LocalTransport(std::shared_ptr<const pack::Pack> pack,
                                          nav::TerrainCache* terrains = nullptr);

// Where a world lives, for a game that wants to reach it (to save it, say) or to hand it from one
// client to the next. All its transports must be used from one thread at a time.
struct LocalHost {
  std::shared_ptr<const pack::Pack> pack;
  nav::TerrainCache* terrains = nullptr;
  world::Limits limits;

  std::unique_ptr<world::World> world;  // Made by the first Open, unless it is put here.
  std::string run;                      // Whose it is.
  uint64_t epoch = 0;
};

std::unique_ptr<Transport> LocalTransport(std::shared_ptr<LocalHost> host);

}  // namespace wits::client
