#include "tests/steering/simulation.h"

#include <algorithm>
#include <numeric>

namespace wits::test {

void ForEachOverlap(std::span<const nav::Body> bodies,
                    absl::FunctionRef<void(size_t, size_t, float)> visit) {
  std::vector<std::pair<float, size_t>> order;
  for (const nav::Body& body : bodies)
    order.emplace_back(body.position.x - body.radius, order.size());
  std::ranges::sort(order);
  for (size_t i = 0; i < order.size(); ++i) {
    const nav::Body& a = bodies[order[i].second];
    for (size_t j = i + 1; j < order.size() && order[j].first < a.position.x + a.radius; ++j) {
      const nav::Body& b = bodies[order[j].second];
      const float depth = a.radius + b.radius - Length(Flat(a.position - b.position));
      if (depth > 0) visit(order[i].second, order[j].second, depth);
    }
  }
}

int CrowdSimulation::AddBody(Vec3 at, float radius) {
  bodies.push_back({.id = bodies.size() + 1, .position = at, .radius = radius});
  goals.push_back(at);
  paths.emplace_back();
  return static_cast<int>(bodies.size()) - 1;
}

int CrowdSimulation::AddWalker(Vec3 at, Vec3 goal, float radius, float top_speed) {
  const int body = AddBody(at, radius);
  goals[body] = goal;
  FindPath(walkers.emplace_back(nav::Walker{.body = body, .top_speed = top_speed}));
  return body;
}

void CrowdSimulation::FindPath(nav::Walker& walker) {
  nav::Path& path = paths[walker.body];
  ground.FindPath({.from = bodies[walker.body].position, .to = goals[walker.body]}, path);
  walker.points = path.points;
  walker.links = path.links;
  walker.next = 1;
}

void CrowdSimulation::StopThoseWithin(float distance) {
  std::erase_if(walkers,
                [&](const nav::Walker& walker) { return DistanceLeft(walker.body) <= distance; });
}

void CrowdSimulation::Think(Parallel& parallel) {
  steps.resize(walkers.size());
  crowd.Steer(ground, engine.seconds, bodies, walkers, steps, parallel);
  for (size_t i = 0; i < walkers.size(); ++i) {
    walkers[i].commanded = steps[i].velocity;
    walkers[i].next += steps[i].passed;
    walkers[i].memory = steps[i].memory;
    if (!steps[i].lost) continue;
    FindPath(walkers[i]);
    ++replans;
  }
}

void CrowdSimulation::Move() {
  std::vector<Vec3>& latest = commands.emplace_back(bodies.size());
  for (const nav::Walker& walker : walkers) latest[walker.body] = walker.commanded;
  std::vector<Vec3> moves;
  while (std::ssize(commands) > engine.lag) {
    moves = std::move(commands.front());
    commands.pop_front();
  }
  moves.resize(bodies.size());
  for (Vec3& move : moves) move = move * engine.seconds;
  if (engine.solid) {
    ForEachOverlap(bodies, [&](size_t a, size_t b, float depth) {
      const Vec3 push = Normalized(Flat(bodies[a].position - bodies[b].position)) * (depth / 2);
      moves[a] = moves[a] + push;
      moves[b] = moves[b] - push;
    });
  }
  for (size_t i = 0; i < bodies.size(); ++i) {
    const Vec3 from = bodies[i].position;
    bodies[i].position = engine.solid ? ground.Slide(0, from, from + moves[i]) : from + moves[i];
    if (engine.seconds > 0) bodies[i].velocity = (bodies[i].position - from) * (1 / engine.seconds);
  }
}

void CrowdSimulation::Run(float seconds) {
  for (int frame = 0; static_cast<float>(frame) * engine.seconds < seconds; ++frame) Step();
}

}  // namespace wits::test
