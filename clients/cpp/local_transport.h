// Plays a world in the game's own process, with no server. Each frame is stepped as it is sent.
#pragma once

#include <memory>

#include "clients/cpp/transport.h"
#include "nav/terrain_cache.h"
#include "pack/pack.h"

namespace wits::client {

// `terrains`, if given, must outlive the transport; it lets worlds share a bake.
std::unique_ptr<Transport> LocalTransport(std::shared_ptr<const pack::Pack> pack,
                                          nav::TerrainCache* terrains = nullptr);

}  // namespace wits::client
