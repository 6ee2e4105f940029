#include "world/behaviour/paths.h"

#include <algorithm>
#include <cmath>

#include "base/angle.h"

namespace wits::world {
namespace {

constexpr float kAtTheEnd = 0.1F;     // Metres.
constexpr float kLeastEscape = 0.5F;  // Metres gained; with less, it is cornered.

float DistanceToLeg(Vec3 point, Vec3 from, Vec3 to) {
  const Vec3 leg = Flat(to - from);
  const float length_squared = Dot(leg, leg);
  const float along =
      length_squared > 0 ? std::clamp(Dot(point - from, leg) / length_squared, 0.0F, 1.0F) : 0;
  // Height counts for little: a leg over a ramp or a stair does not follow the ground.
  const Vec3 offset = point - (from + (to - from) * along);
  return Length({offset.x, 0.25F * offset.y, offset.z});
}

// A stop that arrives late then leaves the agent beside its target.
void EndBeside(const AgentView& agent, const Intent& intent, nav::Path& path) {
  const float contact = std::min(intent.range, 2.0F) / 2;
  const auto inside = [&](Vec3 point) {
    return agent.GapFrom(point, intent.target, intent.place) < contact;
  };
  std::vector<Vec3>& points = path.points;
  // One that is that close already is walking round something, and needs the whole path.
  if (points.size() < 2 || !inside(points.back()) || inside(points.front())) return;
  while (inside(points[points.size() - 2])) points.pop_back();
  Vec3 outer = points[points.size() - 2];
  for (int halving = 0; halving < 24 && Distance(outer, points.back()) > 0.02F; ++halving) {
    const Vec3 middle = (outer + points.back()) * 0.5F;
    (inside(middle) ? points.back() : outer) = middle;
  }
}

}  // namespace

Vec3 EscapePoint(const AgentView& agent, const Intent& intent) {
  const Vec3 from = agent.position();
  const float gap = agent.GapFrom(from, intent.target, intent.place);
  const float leg = std::clamp(intent.range - gap + 1, 2.0F, 20.0F);
  const Vec3 away = Normalized(Flat(from - intent.place), agent.facing() * -1);
  Vec3 best = from;
  float most = Distance(from, intent.place) + kLeastEscape;
  for (const float turn : {0.0F, 40.0F, -40.0F, 80.0F, -80.0F, 120.0F, -120.0F}) {
    const Vec3 end =
        agent.state.terrain.Slide(agent.archetype.mesh, from, from + Turned(away, turn) * leg);
    if (const float distance = Distance(end, intent.place); distance > most) {
      most = distance;
      best = end;
    }
    if (turn == 0 && Distance(from, end) > 0.9F * leg) break;
  }
  return best;
}

const nav::Path& FindPath(const AgentView& agent, const Intent& intent, Vec3 destination) {
  thread_local nav::Path path;
  const Entities& entities = agent.state.entities;
  const bool to_entity = !intent.away() && intent.target != kNoRow;
  float within = intent.away() ? 1 : intent.range;
  if (to_entity) within += entities.body[agent.row].radius + entities.body[intent.target].radius;
  agent.state.terrain.FindPath({agent.archetype.mesh, agent.position(), destination, within}, path);
  ++agent.out.work.paths;
  if (to_entity) EndBeside(agent, intent, path);
  return path;
}

float PassCorners(Walk& walk, Vec3 position) {
  float off_path = DistanceToLeg(position, walk.leg_start, walk.path[0]);
  size_t passed = 0;
  for (; passed + 1 < walk.path.size(); ++passed) {
    const float off_next = DistanceToLeg(position, walk.path[passed], walk.path[passed + 1]);
    if (off_next > off_path + 0.01F) break;
    off_path = off_next;
    walk.leg_start = walk.path[passed];
  }
  walk.path.erase(walk.path.begin(), walk.path.begin() + passed);
  return off_path;
}

bool HasEnded(const Walk& walk, Vec3 position) {
  return walk.path.size() == 1 && Length(Flat(walk.path[0] - position)) <= kAtTheEnd;
}

}  // namespace wits::world
