// Moves worlds to the packs that have replaced theirs. Safe to use from any thread.
#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <mutex>
#include <span>
#include <string>

#include "absl/status/status.h"
#include "service/facilities.h"
#include "service/hosted_world.h"

namespace wits::service {

class PackMover {
 public:
  explicit PackMover(Facilities& facilities) : facilities_(facilities) {}

  // Blocks. It bakes while a world plays on, and holds up one world at a time. Returns why each
  // world that is still outdated is so.
  std::map<std::string, std::string> Move(std::span<const std::shared_ptr<HostedWorld>> worlds);

 private:
  struct Refusal {
    std::string pack_hash;
    std::string cause;
    Clock::time_point retry_at;
  };

  // Why it did not move, or nothing.
  std::string Attempt(HostedWorld& world, const WorldFacts& facts,
                      const std::shared_ptr<const pack::Pack>& pack);
  std::string Refuse(const std::string& world, const WorldFacts& facts, const Refusal& refusal);

  Facilities& facilities_;
  std::mutex mutex_;
  std::map<std::string, Refusal> refusals_;  // By world.
};

}  // namespace wits::service
