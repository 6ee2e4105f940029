#include "world/director/director.h"

#include <algorithm>
#include <cmath>
#include <string>

#include "absl/strings/str_cat.h"
#include "base/random.h"
#include "base/text.h"
#include "world/choice/input_source.h"
#include "world/senses/sensing.h"

namespace wits::world {
namespace {

constexpr int32_t kLargestBurst = 1000;
constexpr float kGreatestStrength = 1e6F;
constexpr float kNearGround = 4;  // Metres.
constexpr float kFarGround = 64;

// The nearest number of six significant digits, which is all that a float's arithmetic leaves sure.
double AsOnPaper(float value) {
  double scale = 1;
  while (value > 0 && value * scale < 1e5) scale *= 10;
  return std::round(value * scale) / scale;
}

// Works out a stage's numbers, and remembers the first that is unusable.
class StageNumbers {
 public:
  explicit StageNumbers(const State& state) : state_(state) {}

  float Get(const scoring::Expression& expression, const char* name) {
    const float value = EvaluateForWorld(state_, expression);
    if (std::isnan(value)) Refuse(absl::StrCat("its ", name, " is undefined"));
    return std::isnan(value) ? 0 : value;
  }

  void Refuse(const std::string& cause) {
    if (fault_.empty()) fault_ = cause;
  }
  const std::string& fault() const { return fault_; }

 private:
  const State& state_;
  std::string fault_;
};

double CountOf(const pack::MonsterGroup& group, StageNumbers& numbers) {
  float count = numbers.Get(group.count, "count");
  if (group.min) count = std::max(count, numbers.Get(*group.min, "min"));
  if (group.max) count = std::min(count, numbers.Get(*group.max, "max"));
  if (count < 0) numbers.Refuse(absl::StrCat("a count is ", count, "; give it a min"));
  return std::floor(AsOnPaper(std::clamp(count, 0.0F, 1e9F)));
}

int32_t DrawArchetype(const State& state, const pack::MonsterGroup& group, uint32_t place) {
  const auto weight = [&](int32_t index) { return state.pack.archetypes[index].spawn_weight; };
  double total = 0;
  for (const int32_t archetype : group.archetypes) total += weight(archetype);
  double left = total * RandomUnit(state.setup.seed, state.waves.stages_started, place,
                                   HashName("director.archetype"));
  for (const int32_t archetype : group.archetypes) {
    left -= weight(archetype);
    if (left < 0) return archetype;
  }
  return group.archetypes.back();
}

Vec3 FacingAtBirth(State& state, const pack::Archetype& archetype, Vec3 position) {
  Vec3 goal = archetype.goal_point.value_or(position);
  if (archetype.goal_kind != kNone) {
    const Row row = NearestGoal(state, archetype.goal_kind, position, [&](Row other) {
      return state.factions.names()[state.entities.faction[other]] != archetype.faction;
    });
    if (row != kNoRow) goal = state.entities.position[row];
  }
  return Normalized(Flat(goal - position), state.setup.axes.DirectionIn({1, 0, 0}));
}

void PlaceAtNextPoint(State& state, Ticket& ticket, Output& output) {
  Waves& waves = state.waves;
  const std::vector<Vec3>& points =
      waves.points.empty() ? state.pack.director.points : waves.points;
  const pack::Archetype& archetype = state.pack.archetypes[ticket.monster.archetype];
  ticket.point = waves.next_point < points.size() ? waves.next_point : 0;
  waves.next_point = ticket.point + 1;
  const Vec3 point = points.empty() ? Vec3() : points[ticket.point];
  std::optional<Vec3> ground = point;
  if (!archetype.flies && !state.engine_navigates()) {
    ground = state.ground.NearestGround(archetype.mesh, point, kNearGround);
  }
  if (!ground) {
    ground = state.ground.NearestGround(archetype.mesh, point, kFarGround);
    output.Report(
        {ProblemCode::kBadValue, "",
         absl::StrCat("spawn point ", ticket.point, " is over ", kNearGround,
                      " m from any ground that ", Quoted(archetype.name), " can stand on")});
  }
  ticket.position = ground.value_or(point);
  ticket.facing = FacingAtBirth(state, archetype, ticket.position);
}

void Issue(State& state, Ticket& ticket, Output& output) {
  ++ticket.attempts;
  ticket.retry_at = state.now + ToMicros(state.pack.director.confirm_timeout);
  output.spawns.push_back(ticket);
}

void RetryTickets(State& state, Output& output) {
  std::map<uint64_t, Ticket>& tickets = state.waves.tickets;
  for (auto next = tickets.begin();
       next != tickets.end() && std::ssize(output.spawns) < state.waves.burst;) {
    const auto current = next++;
    Ticket& ticket = current->second;
    if (ticket.retry_at > state.now) continue;
    if (ticket.attempts <= state.pack.director.retries) {
      Issue(state, ticket, output);
      continue;
    }
    output.Report({ProblemCode::kSpawnFailed, "",
                   absl::StrCat("ticket ", ticket.number, " for ",
                                Quoted(state.pack.archetypes[ticket.monster.archetype].name),
                                " is given up: no entity confirmed it after ", ticket.attempts,
                                " spawn commands")});
    tickets.erase(current);
  }
}

void SpawnWhatIsDue(State& state, Output& output) {
  Waves& waves = state.waves;
  for (int32_t sent = 0; !waves.queue.empty() && waves.next_spawn_at <= state.now; ++sent) {
    if (sent == waves.burst) {
      // A long gap. The rhythm starts again from now, or the rest would follow in a flood.
      waves.spawned_in_burst = 0;
      waves.next_spawn_at = state.now + waves.pause + waves.interval;
      return;
    }
    Ticket& ticket = waves.tickets[waves.next_ticket];
    ticket = {.number = waves.next_ticket++, .monster = waves.queue.front()};
    waves.queue.pop_front();
    PlaceAtNextPoint(state, ticket, output);
    Issue(state, ticket, output);
    waves.next_spawn_at += waves.interval;
    if (++waves.spawned_in_burst >= waves.burst) {
      waves.spawned_in_burst = 0;
      waves.next_spawn_at += waves.pause;
    }
  }
}

// Returns why the stage cannot start, or "".
std::string QueueStage(State& state, const pack::Stage& stage, uint32_t place, Output& output) {
  const pack::Director& director = state.pack.director;
  Waves& waves = state.waves;
  StageNumbers numbers(state);
  const float strength = numbers.Get(stage.strength, "strength");
  if (!(strength > 0 && strength <= kGreatestStrength)) {
    numbers.Refuse(
        absl::StrCat("its strength is ", strength, ", not above 0 and at most a million"));
  }
  const Micros interval = ToMicros(numbers.Get(director.interval, "interval"));
  const Micros pause = ToMicros(numbers.Get(director.pause, "pause"));
  const float burst = numbers.Get(director.burst, "burst");
  std::vector<double> counts;
  counts.reserve(stage.monsters.size());
  for (const pack::MonsterGroup& group : stage.monsters) counts.push_back(CountOf(group, numbers));
  if (!numbers.fault().empty()) return numbers.fault();

  const int64_t limit = state.setup.limits.max_queued_spawns;
  uint32_t queued = 0;
  bool capped = false;
  for (size_t group = 0; group < counts.size(); ++group) {
    for (int64_t i = 0; i < counts[group] && !capped; ++i) {
      capped = std::ssize(waves.queue) >= limit;
      if (capped) break;
      const int32_t archetype = DrawArchetype(state, stage.monsters[group], queued++);
      waves.queue.push_back({archetype, waves.level, strength});
    }
  }
  if (capped) {
    output.Report({ProblemCode::kOverLimit, absl::StrCat("events[", place, "].start_stage"),
                   absl::StrCat("stage ", Quoted(stage.name), " is cut to ", queued,
                                " monsters by the limit max_queued_spawns, ", limit)});
  }
  waves.interval = interval;
  waves.pause = pause;
  waves.burst = static_cast<int32_t>(std::clamp<float>(burst, 1, kLargestBurst));
  waves.spawned_in_burst = 0;
  waves.next_spawn_at = state.now + interval;
  if (waves.paused_at != kNever) waves.paused_at = state.now;
  output.news.push_back({&stage, waves.stage, waves.level, queued, strength});
  return "";
}

}  // namespace

void StartStage(State& state, const event::StartStage& start, uint32_t place, Output& output) {
  Waves& waves = state.waves;
  const uint32_t number = start.stage > 0 ? start.stage : waves.stage + 1;
  const uint32_t last_stage = std::exchange(waves.stage, number);
  const uint32_t last_level =
      std::exchange(waves.level, start.level > 0 ? start.level : waves.level);
  ++waves.stages_started;
  const std::vector<pack::Stage>& stages = state.pack.director.stages;
  const auto stage = std::ranges::find_if(
      stages, [&](const pack::Stage& each) { return EvaluateForWorld(state, each.when) > 0; });
  const std::string fault = stage == stages.end() ? "none of the pack's stages applies"
                                                  : QueueStage(state, *stage, place, output);
  if (fault.empty()) return;
  waves.stage = last_stage;
  waves.level = last_level;
  const std::string name = stage == stages.end() ? "" : " (" + Quoted(stage->name) + ")";
  output.Report({ProblemCode::kSpawnFailed, absl::StrCat("events[", place, "].start_stage"),
                 absl::StrCat("stage ", number, name, " cannot start: ", fault)});
}

void PauseDirector(State& state, bool paused) {
  Waves& waves = state.waves;
  if (paused == (waves.paused_at != kNever)) return;
  if (!paused) waves.next_spawn_at += state.now - waves.paused_at;
  waves.paused_at = paused ? state.now : kNever;
}

void SetSpawnPoints(State& state, std::span<const Vec3> points) {
  if (std::ranges::equal(points, state.waves.points)) return;
  state.waves.points.assign(points.begin(), points.end());
  state.waves.next_point = 0;
}

void ApplySpawnResult(State& state, const event::Result& result) {
  const auto ticket = state.waves.tickets.find(result.command);
  if (ticket == state.waves.tickets.end() || result.outcome != Outcome::kRefused) return;
  ticket->second.retry_at = state.now + result.retry_after;
}

void RunDirector(State& state, Output& output) {
  if (state.waves.paused_at != kNever) return;
  RetryTickets(state, output);
  SpawnWhatIsDue(state, output);
}

void IssueTicket(State& state, Ticket ticket, Output& output) {
  ticket.number = state.waves.next_ticket++;
  Issue(state, state.waves.tickets[ticket.number] = ticket, output);
}

void SkipTickets(State& state, uint64_t frames) {
  state.waves.next_ticket += std::min<uint64_t>(frames, 1'000'000'000) * kLargestBurst;
}

int64_t Strengthened(double base, float strength) {
  const double product = std::min(base * AsOnPaper(strength), 9e15);
  return static_cast<int64_t>(std::floor(product * (1 + 1e-14)));
}

int64_t SpawnHp(const pack::Archetype& archetype, float strength) {
  return std::max<int64_t>(1, Strengthened(archetype.stats.hp, strength));
}

}  // namespace wits::world
