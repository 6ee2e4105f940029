#include "world/movement/steering.h"

#include <algorithm>

namespace wits::world {
namespace {

constexpr float kFastestBody = 50;  // Metres a second; anything faster was teleported.

nav::Body BodyOf(const State& state, Row row, float seconds) {
  const Entities& entities = state.entities;
  const Stride& stride = entities.stride[row];
  const Vec3 velocity = stride.frame == state.frame ? stride.offset * (1 / seconds) : Vec3();
  return {.id = entities.serial[row],
          .position = entities.position[row],
          .velocity = Dot(velocity, velocity) <= kFastestBody * kFastestBody ? velocity : Vec3(),
          .radius = entities.body[row].radius,
          .height = entities.body[row].height};
}

}  // namespace

void Steering::Gather(State& state, std::vector<Row>& steered) {
  const Entities& entities = state.entities;
  for (const Row row : state.attention.awake) {
    if (state.minds.walk[row].walking()) steered.push_back(row);
  }
  bodies_.clear();
  walkers_.clear();
  if (steered.empty()) return;
  const auto id = [&](Row row) { return entities.id[row]; };
  if (!std::ranges::is_sorted(steered, {}, id)) std::ranges::sort(steered, {}, id);
  const float seconds = ToSeconds(state.now - state.before);
  for (const Row row : steered) {
    const Walk& walk = state.minds.walk[row];
    walkers_.push_back({.body = static_cast<int32_t>(bodies_.size()),
                        .mesh = state.pack.archetypes[entities.archetype[row]].mesh,
                        .top_speed = walk.intent.speed,
                        .flying = walk.airborne,
                        .commanded = walk.velocity,
                        .points = walk.points,
                        .links = walk.links,
                        .next = walk.next,
                        .memory = walk.steering});
    walkers_.back().surrounds = walk.intent.target != kNoRow && !walk.intent.away();
    bodies_.push_back(BodyOf(state, row, seconds));
  }
  for (Row row = 0; row < entities.size(); ++row) {
    const bool walks = entities.is_agent(row) && state.minds.walk[row].walking();
    if (!walks && entities.living(row) && !entities.body[row].blocks_walking) {
      bodies_.push_back(BodyOf(state, row, seconds));
    }
  }
}

void Steering::Steer(State& state, Output& output, Parallel& parallel) {
  if (!state.steers() || state.now == state.before) return;
  Gather(state, output.steered);
  if (walkers_.empty()) return;
  steps_.resize(walkers_.size());
  crowd_.Steer(state.ground, ToSeconds(state.now - state.before), bodies_, walkers_, steps_,
               parallel);
  for (size_t i = 0; i < steps_.size(); ++i) {
    Walk& walk = state.minds.walk[output.steered[i]];
    walk.velocity = steps_[i].velocity;
    walk.next += steps_[i].passed;
    walk.steering = steps_[i].memory;
    if (steps_[i].lost) walk.waiting_since = std::min(walk.waiting_since, state.now);
  }
}

}  // namespace wits::world
