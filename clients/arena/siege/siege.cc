#include "clients/arena/siege/siege.h"

#include <algorithm>
#include <utility>

#include "absl/strings/str_format.h"

namespace wits::arena {
namespace {

constexpr Micros kOverdue = 35 * kSecond;  // Then the next stage starts on top of this one.
constexpr size_t kProblemsKept = 10;

// Wits says which skill is used; what it does is the game's business.
ArenaOptions WithSiegeRules(ArenaOptions options) {
  options.skill_power = {{"stab", 0.7F}, {"bolt", 2},    {"meteor", 4},      {"crush", 2.5F},
                         {"sap", 2.5F},  {"execute", 3}, {"std.provoke", 0}, {"std.confuse", 0}};
  return options;
}

}  // namespace

Siege::Siege(client::Client& wits, ArenaOptions options, Layout layout, uint64_t seed)
    : arena_(wits, WithSiegeRules(std::move(options))),
      layout_(std::move(layout)),
      barricades_(arena_, layout_),
      defenders_(arena_, barricades_, layout_, seed) {}

void Siege::Play(Micros now) {
  arena_.Simulate(now);
  if (tally_.frames++ == 0) Begin();
  defenders_.Act();
  for (const Happening& happening : arena_.happenings()) Count(happening);
  barricades_.Crumble();
  tally_.barricades = barricades_.raised();
  tally_.lowest_nexus_share = std::min(tally_.lowest_nexus_share, nexus().hp / nexus().max_hp);

  const bool cleared = tally_.spawns >= queued_ && monsters_alive() == 0;
  if (!nexus().alive()) {
    Rebuild();
  } else if (!stage_asked_ && (cleared || now - stage_began_ >= kOverdue)) {
    StartStage(stage_.stage() + 1);
  }
}

absl::Status Siege::EndFrame() {
  const absl::Status status = arena_.EndFrame();
  for (const v1::Reply& reply : arena_.replies()) Count(reply);
  return status;
}

int64_t Siege::monsters_alive() const {
  return std::ranges::count_if(arena_.bodies(), [](const auto& entry) {
    return entry.second.spawned && entry.second.alive();
  });
}

void Siege::Begin() {
  defenders_.Muster();
  v1::Event event;
  for (const Vec3 point : layout_.spawn_points) {
    ToWire(point, *event.mutable_set_spawn_points()->add_points());
  }
  arena_.Send(event);
}

void Siege::Rebuild() {
  ++tally_.nexus_falls;
  std::vector<uint64_t> monsters;
  for (const auto& [id, body] : arena_.bodies()) {
    if (body.spawned) monsters.push_back(id);
  }
  for (const uint64_t id : monsters) arena_.Remove(id);
  targets_.clear();
  barricades_.RemoveAll();
  defenders_.Muster();
  StartStage(1);
}

void Siege::StartStage(uint32_t stage) {
  v1::Event event;
  event.mutable_start_stage()->set_stage(stage);
  arena_.Send(event);
  stage_asked_ = true;
  stage_began_ = arena_.now();
}

void Siege::Count(const Happening& happening) {
  using enum Happening::Kind;
  const Body* target = arena_.Find(happening.target);
  const bool is_monster = target == nullptr || target->spawned;  // Only they are despawned.
  tally_.spawns += happening.kind == kSpawn ? 1 : 0;
  tally_.taunts += happening.kind == kTaunt && is_monster ? 1 : 0;
  tally_.mutations += happening.kind == kMutate ? 1 : 0;
  tally_.heals += happening.kind == kHeal ? 1 : 0;
  if (happening.kind != kKill || happening.target == Defenders::kNexus) return;
  if (is_monster) {
    ++tally_.kills;
  } else if (IsBarricade(*target)) {
    ++tally_.breaches;
  } else {
    ++(target->fixed() ? tally_.towers_lost : tally_.hero_deaths);
  }
}

void Siege::Count(const v1::Reply& reply) {
  for (const v1::Decision& decision : reply.decisions()) {
    if (decision.stuck() && ever_stuck_.insert(decision.entity()).second) ++tally_.stuck;
    const uint64_t before = std::exchange(targets_[decision.entity()], decision.target());
    if (decision.target() == 0) {
      targets_.erase(decision.entity());
    } else if (before != 0 && before != decision.target()) {
      ++tally_.target_switches;
    }
  }
  for (const v1::Command& command : reply.commands()) {
    if (command.move().guidance() == v1::GUIDANCE_ENGINE) ++tally_.engine_moves;
    if (command.has_equip()) ++tally_.weapon_swaps;
    if (command.has_use_skill()) {
      ++tally_.skills_used;
      ++tally_.skills[command.use_skill().skill()];
    }
  }
  tally_.engine_sight_lines += reply.sight_wanted().viewers_size();
  for (const v1::DirectorNews& news : reply.news()) {
    if (!news.has_stage_started()) continue;
    stage_ = news.stage_started();
    stage_asked_ = false;
    queued_ += stage_.monsters();
    ++tally_.stages;
  }
  for (const v1::Problem& problem : reply.problems()) {
    ++tally_.problems;
    if (tally_.first_problems.size() == kProblemsKept) continue;
    tally_.first_problems.push_back(
        absl::StrFormat("frame %d: %s%s%s", reply.sequence(), problem.path(),
                        problem.path().empty() ? "" : ": ", problem.message()));
  }
}

}  // namespace wits::arena
