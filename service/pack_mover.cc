#include "service/pack_mover.h"

#include <future>
#include <utility>

#include "absl/strings/str_cat.h"
#include "base/text.h"

namespace wits::service {
namespace {

// One world that is slow to give up its turn must not keep the rest on the old pack.
constexpr std::chrono::seconds kLongestWaitForTurn{10};

}  // namespace

std::map<std::string, std::string> PackMover::Move(
    std::span<const std::shared_ptr<HostedWorld>> worlds) {
  const std::lock_guard lock(mutex_);
  const NamedPacks packs = facilities_.packs.All();
  std::map<std::string, std::string> waiting;
  for (const std::shared_ptr<HostedWorld>& world : worlds) {
    const std::optional<WorldFacts> facts = world->facts();
    if (!facts || !facts->Outdated(packs)) continue;
    std::string cause = Attempt(*world, *facts, packs.at(facts->pack_name));
    if (!cause.empty()) waiting[world->id()] = std::move(cause);
  }
  std::erase_if(refusals_, [&](const auto& refused) { return !waiting.contains(refused.first); });
  return waiting;
}

std::string PackMover::Attempt(HostedWorld& world, const WorldFacts& facts,
                               const std::shared_ptr<const pack::Pack>& pack) {
  if (facilities_.stopping) return "the server is stopping";
  if (!facilities_.store.up()) return std::string(StoreDown().message());
  if (!facts.may_change) return "it has been resumed, and has yet to play a new frame";
  const auto refused = refusals_.find(world.id());
  if (refused != refusals_.end() && refused->second.pack_hash == pack->hash &&
      Clock::now() < refused->second.retry_at) {
    return refused->second.cause;
  }

  v1::Open open;
  open.ParseFromString(*facts.ground);
  const absl::StatusOr<world::Setup> setup = facilities_.SetupFor(open, pack);
  if (!setup.ok()) {
    return Refuse(world.id(), facts,
                  {pack->hash, std::string(setup.status().message()), Clock::time_point::max()});
  }
  const auto done = std::make_shared<std::promise<absl::Status>>();
  std::future<absl::Status> result = done->get_future();
  world.OnTurn(Lane::kWait, [done, facts, footing = Footing::Of(*setup)](HostedWorld& hosted) {
    done->set_value(hosted.ChangePack(facts, footing));
  });
  if (result.wait_for(kLongestWaitForTurn) != std::future_status::ready) return "it is busy";
  const absl::Status status = result.get();
  if (status.ok() || absl::IsUnavailable(status)) return std::string(status.message());
  // What is in the way, such as a monster whose archetype is gone, may not last.
  return Refuse(world.id(), facts,
                {pack->hash, std::string(status.message()),
                 After(Clock::now(), facilities_.options.checkpoint_every)});
}

std::string PackMover::Refuse(const std::string& world, const WorldFacts& facts,
                              const Refusal& refusal) {
  if (std::exchange(refusals_[world], refusal).pack_hash != refusal.pack_hash) {
    facilities_.metrics.Count(Happening::kChangeRefused);
    facilities_.log.Warn(
        "pack_change_refused",
        absl::StrCat("world ", Quoted(world), " stays on its old pack for now: ", refusal.cause),
        {{"world", world}, {"pack", facts.pack_name}, {"pack_hash", refusal.pack_hash}});
  }
  return refusal.cause;
}

}  // namespace wits::service
