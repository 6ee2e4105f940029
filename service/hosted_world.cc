#include "service/hosted_world.h"

#include <algorithm>
#include <utility>

#include "absl/strings/str_cat.h"
#include "base/status.h"
#include "base/text.h"

namespace wits::service {
namespace {

using Clock = HostedWorld::Clock;

// How late a renewal may be before the store forgets a world that is still being played.
constexpr Seconds kRenewalSlack{60};

Clock::time_point After(Clock::time_point start, Seconds wait) {
  return start + std::chrono::duration_cast<Clock::duration>(wait);
}

const char* Verb(v1::Opening opening) {
  if (opening == v1::OPENING_CREATED) return "created";
  return opening == v1::OPENING_RESUMED ? "resumed" : "taken over";
}

}  // namespace

HostedWorld::HostedWorld(std::string id, Facilities& facilities)
    : id_(std::move(id)),
      facilities_(facilities),
      turns_(std::make_shared<Turns>(facilities.workers)) {}

void HostedWorld::OnTurn(Lane lane, std::function<void(HostedWorld&)> job) {
  turns_->Add(lane, [self = shared_from_this(), job = std::move(job)] { job(*self); });
}

std::optional<WorldFacts> HostedWorld::facts() const {
  const std::lock_guard lock(facts_mutex_);
  return facts_;
}

bool HostedWorld::loaded() const {
  const std::lock_guard lock(facts_mutex_);
  return facts_.has_value();
}

absl::Status HostedWorld::Step(uint64_t epoch, const v1::Frame& frame, v1::Reply& reply) {
  if (copy_.world == nullptr || epoch != lease_.epoch) {
    return facilities_.stopping ? Stopping() : StaleEpoch(id_);
  }
  StepTimer timer;
  const world::Stepped stepped =
      copy_.world->Step(frame, reply, facilities_.workers.parallel(), &timer, inquiries_.waiting());
  if (stepped == world::Stepped::kApplied) {
    const Clock::duration took = timer.Elapsed();
    facilities_.metrics.TimeStep(took, timer);
    if (facilities_.options.on_step) facilities_.options.on_step(took);
    unsaved_ = true;
    Publish();
    inquiries_.AfterFrame(*copy_.world);
  }
  facilities_.metrics.CountFrame(stepped, reply, copy_.world->work());
  // A client that is catching up still needs the frames whose replies it has not seen.
  reply.set_durable_sequence(std::min(copy_.durable, reply.sequence()));
  last_used_ = Clock::now();
  return absl::OkStatus();
}

absl::Status HostedWorld::Ask(const Question& question) const {
  return copy_.world == nullptr ? NoSuchWorld(id_) : question(*copy_.world);
}

void HostedWorld::Explain(uint64_t entity, v1::Explanation& explanation,
                          Inquiries::Answered answered) {
  if (copy_.world == nullptr) return answered(NoSuchWorld(id_));
  inquiries_.Add(*copy_.world, entity, explanation, std::move(answered));
  Schedule();
}

void HostedWorld::Leave(uint64_t epoch) {
  if (copy_.world == nullptr || epoch != lease_.epoch) return;
  evict_ = nullptr;
  last_used_ = Clock::now();
  Schedule();
}

absl::Status HostedWorld::Open(const v1::Open& open, Evict evict, v1::Opened& opened) {
  if (facilities_.stopping) return Stopping();
  AwaitWrite();
  WITS_ASSIGN_OR_RETURN(
      const Claim claim,
      facilities_.store.ClaimWorld(id_, open.run(), open.has_resume(), KeepWhileLoaded()));
  EndStream(LeaseLost(lease_, open.run()));
  // Another server has played the world since this one did.
  if (claim.previous_epoch != lease_.epoch) copy_ = {};
  lease_ = {id_, open.run(), claim.epoch};
  if (const absl::Status status = Load(open, claim, opened); !status.ok()) {
    if (claim.checkpoints.empty()) facilities_.store.Erase(id_, claim.epoch).IgnoreError();
    Drop(status);
    return status;
  }
  opened.set_epoch(claim.epoch);
  opened.set_pack(copy_.pack_name);
  opened.set_pack_hash(copy_.world->setup().pack->hash);
  evict_ = std::move(evict);
  last_used_ = Clock::now();
  // Reconnecting does not put off a checkpoint, or a client on a poor line would never get one.
  if (!loaded()) next_write_ = After(last_used_, facilities_.options.checkpoint_every);
  Schedule();
  Publish();
  facilities_.metrics.CountOpen(opened.opening());
  Note(absl::StrCat(Verb(opened.opening()), " by run ", Quoted(open.run()), " with pack ",
                    Quoted(copy_.pack_name), ", from frame ", opened.next_sequence()));
  return absl::OkStatus();
}

absl::Status HostedWorld::Load(const v1::Open& open, const Claim& claim, v1::Opened& opened) {
  if (copy_.world == nullptr) {
    unsaved_ = false;
    WITS_ASSIGN_OR_RETURN(copy_, facilities_.archive.Restore(lease_, claim));
  }
  if (copy_.world == nullptr) {
    if (open.has_resume()) return NoSuchWorld(id_);
    WITS_RETURN_IF_ERROR(Create(open));
    opened.set_opening(v1::OPENING_CREATED);
    copy_.world->Join(opened);
  } else if (open.has_resume()) {
    opened.set_opening(v1::OPENING_RESUMED);
    copy_.world->Resume(open.resume(), opened);
  } else if (copy_.run == open.run()) {
    opened.set_opening(v1::OPENING_RESUMED);
    copy_.world->Join(opened);
  } else {
    opened.set_opening(v1::OPENING_TAKEN_OVER);
    copy_.world->TakeOver(opened);
  }
  copy_.run = open.run();
  if (opened.opening() == v1::OPENING_RESUMED) return absl::OkStatus();
  // A run can resume only from a checkpoint that is no older than its own first frame.
  unsaved_ = true;
  return WriteNow(KeepWhileLoaded());
}

absl::Status HostedWorld::Create(const v1::Open& open) {
  const ServerOptions& options = facilities_.options;
  WITS_ASSIGN_OR_RETURN(NamedPack named, facilities_.packs.Find(open.pack()));
  // A bake has threads of its own: on the step pool it would keep other worlds waiting.
  Threads bakers(static_cast<unsigned>(options.threads));
  absl::StatusOr<world::Setup> setup = world::SetupFor(
      open, std::move(named.pack), facilities_.terrains, options.pack_limits.level_limits, bakers);
  // Other codes would tell the client that its world is gone or taken.
  if (!setup.ok()) return absl::InvalidArgumentError(setup.status().message());
  setup->limits = options.world_limits;
  copy_ = {.world = std::make_unique<world::World>(*std::move(setup)),
           .pack_name = std::move(named.name)};
  return absl::OkStatus();
}

absl::Status HostedWorld::Close(uint64_t epoch) {
  AwaitWrite();
  WITS_RETURN_IF_ERROR(facilities_.store.Erase(id_, epoch));
  Drop(absl::FailedPreconditionError("world " + Quoted(id_) + " was closed"));
  Note("closed");
  return absl::OkStatus();
}

void HostedWorld::Drain() {
  AwaitWrite();
  if (copy_.world == nullptr) return;
  // If the store is down, the client still has the frames since the last checkpoint.
  WriteNow(facilities_.options.expire_after).IgnoreError();
  Drop(Stopping());
}

void HostedWorld::TendIfDue(Clock::time_point now) {
  Clock::time_point due = due_;
  if (due <= now && due_.compare_exchange_strong(due, Clock::time_point::max())) {
    OnTurn(Lane::kStep, &HostedWorld::Tend);
  }
}

void HostedWorld::Tend() {
  if (copy_.world == nullptr) return;
  inquiries_.AnswerOverdue(*copy_.world);
  const Clock::time_point now = Clock::now();
  if (Abandoned(now)) return OnTurn(Lane::kWait, &HostedWorld::Unload);
  if (now >= next_write_) {
    next_write_ = After(now, facilities_.options.checkpoint_every);
    if (!write_.valid()) StartWrite();
  }
  Schedule();
}

void HostedWorld::Unload() {
  AwaitWrite();
  if (copy_.world == nullptr) return;
  if (Abandoned(Clock::now())) {
    if (WriteNow(facilities_.options.expire_after).ok()) {
      Drop(StaleEpoch(id_));
      return Note("unloaded");
    }
    last_used_ = Clock::now();  // This may be the only copy, so keep it and try again later.
  }
  Schedule();
}

bool HostedWorld::Abandoned(Clock::time_point now) const {
  return !evict_ && now >= After(last_used_, facilities_.options.unload_after);
}

void HostedWorld::Schedule() {
  const Clock::time_point due = std::min(next_write_, inquiries_.due());
  due_ = evict_ ? due : std::min(due, After(last_used_, facilities_.options.unload_after));
}

std::function<absl::StatusOr<uint64_t>()> HostedWorld::PrepareWrite(Seconds keep) {
  if (std::exchange(unsaved_, false)) {
    return [&archive = facilities_.archive, lease = lease_, snapshot = Snapshot(copy_),
            keep]() mutable { return archive.Write(lease, std::move(snapshot), keep); };
  }
  return [&store = facilities_.store, lease = lease_, durable = copy_.durable,
          keep]() -> absl::StatusOr<uint64_t> {
    WITS_RETURN_IF_ERROR(store.Renew(lease, keep));
    return durable;
  };
}

void HostedWorld::StartWrite() {
  auto write = std::make_shared<std::packaged_task<absl::StatusOr<uint64_t>()>>(
      PrepareWrite(KeepWhileLoaded()));
  write_ = write->get_future();
  facilities_.workers.Run(Lane::kWrite, [self = shared_from_this(), write] {
    (*write)();
    self->OnTurn(Lane::kStep, [](HostedWorld& world) {
      // An Open may have collected this write since, and a later one be under way.
      const auto& pending = world.write_;
      if (pending.valid() && pending.wait_for(Seconds(0)) == std::future_status::ready) {
        world.AwaitWrite();
      }
    });
  });
}

void HostedWorld::AwaitWrite() {
  if (write_.valid()) Settle(write_.get()).IgnoreError();
}

absl::Status HostedWorld::WriteNow(Seconds keep) { return Settle(PrepareWrite(keep)()); }

absl::Status HostedWorld::Settle(const absl::StatusOr<uint64_t>& durable) {
  if (durable.ok()) {
    copy_.durable = *durable;
  } else if (IsLeaseLost(durable.status())) {
    Drop(durable.status());
    Note("dropped: the store has a newer epoch of it, or none");
  } else {
    unsaved_ = true;
  }
  return durable.status();
}

Seconds HostedWorld::KeepWhileLoaded() const {
  return facilities_.options.expire_after + facilities_.options.checkpoint_every + kRenewalSlack;
}

void HostedWorld::EndStream(const absl::Status& reason) {
  if (evict_) std::exchange(evict_, nullptr)(reason);
}

void HostedWorld::Drop(const absl::Status& reason) {
  inquiries_.Fail(NoSuchWorld(id_));
  copy_ = {};
  {
    const std::lock_guard lock(facts_mutex_);
    facts_.reset();
  }
  EndStream(reason);
}

void HostedWorld::Publish() {
  const world::Census census = copy_.world->census();
  const std::lock_guard lock(facts_mutex_);
  if (!facts_) facts_.emplace();
  facts_->pack_name = copy_.pack_name;
  facts_->sequence = copy_.world->sequence();
  facts_->time_us = copy_.world->time_us();
  facts_->census = census;
}

void HostedWorld::Note(const std::string& news) const {
  facilities_.log.Info("world " + Quoted(id_) + " " + news);
}

}  // namespace wits::service
