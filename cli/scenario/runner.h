// Runs scenarios through the arena and the public client, in this process or on a server.
#pragma once

#include <memory>
#include <string>

#include "absl/status/statusor.h"
#include "cli/scenario/find.h"
#include "cli/scenario/read_pack.h"
#include "clients/cpp/transport.h"
#include "nav/terrain_cache.h"

namespace wits::scenario {

struct RunOptions {
  bool verify = false;
  std::string server;  // "host:port"; empty plays in this process.
};

class Runner {
 public:
  explicit Runner(RunOptions options) : options_(std::move(options)) {}

  // A failure's message is the whole report.
  absl::Status Run(const Found& found);

 private:
  // On a server, it puts the pack there and names it in `open`.
  absl::StatusOr<std::unique_ptr<client::Transport>> Reach(const Scenario& scenario,
                                                           v1::Open& open);

  RunOptions options_;
  PackReader packs_;
  nav::TerrainCache terrains_;
};

}  // namespace wits::scenario
