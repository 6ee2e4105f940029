#include "service/host.h"

#include <algorithm>
#include <latch>
#include <utility>

#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "base/status.h"
#include "base/text.h"

namespace wits::service {
namespace {

constexpr size_t kMaxIdLength = 128;

absl::Status CheckId(const char* field, const std::string& id) {
  if (!id.empty() && id.size() <= kMaxIdLength && std::ranges::all_of(id, absl::ascii_isgraph)) {
    return absl::OkStatus();
  }
  return absl::InvalidArgumentError(absl::StrCat(field, " must be 1 to ", kMaxIdLength,
                                                 " printable ASCII characters with no spaces, not ",
                                                 Quoted(id)));
}

absl::Status CheckOpen(const v1::Open& open) {
  WITS_RETURN_IF_ERROR(CheckId("open.world", open.world()));
  return CheckId("open.run", open.run());
}

}  // namespace

Host::Host(Facilities& facilities)
    : facilities_(facilities),
      housekeeper_([this](const std::stop_token& stop) { KeepHouse(stop); }) {}

void Host::Open(const v1::Open& open, Evict evict, v1::Opened& opened, OpenDone done) {
  if (const absl::Status status = CheckOpen(open); !status.ok()) return done(status);
  const auto job = [&open, &opened, evict = std::move(evict)](HostedWorld& world) {
    return world.Open(open, evict, opened);
  };
  Visit(open.world(), Errand::kOpen, job, std::move(done));
}

void Host::Step(const v1::StepRequest& request, v1::StepResponse& response, Done done) {
  if (facilities_.stopping) return done(Stopping());
  const std::shared_ptr<HostedWorld> found = Find(request.world());
  if (found == nullptr) return done(StaleEpoch(request.world()));
  found->OnTurn(Lane::kStep, [&request, &response, done = std::move(done)](HostedWorld& world) {
    done(world.Step(request.epoch(), request.frame(), *response.mutable_reply()));
  });
}

void Host::Close(const v1::CloseWorldRequest& request, Done done) {
  Visit(
      request.world(), Errand::kClose,
      [&request](HostedWorld& world) { return world.Close(request.epoch()); },
      [done = std::move(done)](const auto& world) { done(world.status()); });
}

void Host::IfLoaded(const std::string& id, std::function<void(HostedWorld&, const Done&)> job,
                    Done done) {
  if (facilities_.stopping) return done(Stopping());
  const std::shared_ptr<HostedWorld> found = Find(id);
  if (found == nullptr)
    return done(absl::NotFoundError("world " + Quoted(id) + " is not loaded here"));
  found->OnTurn(Lane::kStep, [job = std::move(job), done = std::move(done)](HostedWorld& world) {
    job(world, done);
  });
}

void Host::Explain(const v1::ExplainRequest& request, v1::ExplainResponse& response, Done done) {
  const auto explain = [&](HostedWorld& world, const Done& answered) {
    world.Explain(request.entity(), *response.mutable_explanation(), answered);
  };
  IfLoaded(request.world(), explain, std::move(done));
}

void Host::FindPath(const v1::FindPathRequest& request, v1::FindPathResponse& response, Done done) {
  const auto find = [&](HostedWorld& hosted, const Done& answered) {
    answered(
        hosted.Ask([&](const world::World& world) { return world.FindPath(request, response); }));
  };
  IfLoaded(request.world(), find, std::move(done));
}

void Host::ListWorlds(const v1::ListWorldsRequest& request,
                      v1::ListWorldsResponse& response) const {
  for (const std::shared_ptr<HostedWorld>& world : Worlds(request.prefix())) {
    const std::optional<WorldFacts> facts = world->facts();
    if (!facts) continue;
    v1::WorldSummary& summary = *response.add_worlds();
    summary.set_world(world->id());
    summary.set_pack(facts->pack_name);
    summary.set_sequence(facts->sequence);
    summary.set_time_us(facts->time_us);
    summary.set_entities(facts->census.entities);
    summary.set_agents(facts->census.agents);
  }
}

void Host::PutPack(const v1::PutPackRequest& request, v1::PutPackResponse& response, Done done) {
  if (facilities_.stopping) return done(Stopping());
  facilities_.workers.Run(
      Lane::kWait, [&facilities = facilities_, &request, &response, done = std::move(done)] {
        const absl::Status status = facilities.packs.Put(request, response);
        facilities.log.Info("pack " + Quoted(request.name()) + (status.ok() ? " put" : " refused"));
        done(status);
      });
}

void Host::ListPacks(v1::ListPacksResponse& response) const { facilities_.packs.List(response); }

Population Host::population() const {
  Population population{.packs = facilities_.packs.size()};
  world::Census& total = population.census;
  for (const std::shared_ptr<HostedWorld>& world : Worlds()) {
    const std::optional<WorldFacts> facts = world->facts();
    if (!facts) continue;
    ++population.worlds;
    total.entities += facts->census.entities;
    std::ranges::transform(total.agents_by_mode, facts->census.agents_by_mode,
                           total.agents_by_mode.begin(), std::plus());
  }
  return population;
}

void Host::Drain() {
  facilities_.stopping = true;
  housekeeper_ = {};
  const std::vector<std::shared_ptr<HostedWorld>> worlds = Worlds();
  const auto drained = std::make_shared<std::latch>(std::ssize(worlds));
  for (const std::shared_ptr<HostedWorld>& each : worlds) {
    each->OnTurn(Lane::kWait, [drained](HostedWorld& world) {
      world.Drain();
      drained->count_down();
    });
  }
  drained->wait();
}

void Host::Visit(const std::string& id, Errand errand,
                 std::function<absl::Status(HostedWorld&)> job, OpenDone done) {
  const absl::StatusOr<std::shared_ptr<HostedWorld>> entered = Enter(id, errand);
  if (!entered.ok()) return done(entered);
  (*entered)->OnTurn(Lane::kWait,
                     [this, job = std::move(job), done = std::move(done)](HostedWorld& world) {
                       const absl::Status status = job(world);
                       Exit(world.id());
                       status.ok() ? done(world.shared_from_this()) : done(status);
                     });
}

absl::StatusOr<std::shared_ptr<HostedWorld>> Host::Enter(const std::string& id, Errand errand) {
  const std::lock_guard lock(mutex_);
  if (facilities_.stopping) return Stopping();
  const int64_t limit = facilities_.options.limits.max_worlds;
  if (errand == Errand::kOpen && !slots_.contains(id) && std::ssize(slots_) >= limit) {
    return absl::ResourceExhaustedError(absl::StrCat("no room for world ", Quoted(id),
                                                     ": the limit is ", limit, " (--max-worlds)"));
  }
  Slot& slot = slots_[id];
  if (slot.world == nullptr) slot.world = std::make_shared<HostedWorld>(id, facilities_);
  ++slot.visitors;
  return slot.world;
}

void Host::Exit(const std::string& id) {
  const std::lock_guard lock(mutex_);
  Slot& slot = slots_.at(id);
  --slot.visitors;
  if (slot.Vacant()) slots_.erase(id);
}

std::shared_ptr<HostedWorld> Host::Find(const std::string& id) const {
  const std::lock_guard lock(mutex_);
  const auto found = slots_.find(id);
  return found == slots_.end() ? nullptr : found->second.world;
}

std::vector<std::shared_ptr<HostedWorld>> Host::Worlds(const std::string& prefix) const {
  std::vector<std::shared_ptr<HostedWorld>> worlds;
  const std::lock_guard lock(mutex_);
  for (auto slot = slots_.lower_bound(prefix);
       slot != slots_.end() && slot->first.starts_with(prefix); ++slot) {
    worlds.push_back(slot->second.world);
  }
  return worlds;
}

void Host::KeepHouse(const std::stop_token& stop) {
  const ServerOptions& options = facilities_.options;
  const Seconds pause = std::clamp(std::min(options.checkpoint_every, options.unload_after) / 10,
                                   Seconds(0.002), Seconds(0.25));
  while (SleepUnlessStopped(stop, pause)) {
    const auto now = HostedWorld::Clock::now();
    for (const std::shared_ptr<HostedWorld>& world : Worlds()) world->TendIfDue(now);
    facilities_.store.Sweep();
    const std::lock_guard lock(mutex_);
    std::erase_if(slots_, [](const auto& entry) { return entry.second.Vacant(); });
  }
}

}  // namespace wits::service
