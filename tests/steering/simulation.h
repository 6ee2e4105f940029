// The least of a world and an engine that it takes to run a crowd, for tests and benchmarks.
#pragma once

#include <cstddef>
#include <deque>
#include <span>
#include <vector>

#include "absl/functional/function_ref.h"
#include "nav/steering/crowd.h"

namespace wits::test {

struct CrowdEngine {
  float seconds = 1.0F / 30;  // A frame.
  int lag = 0;                // Frames by which commands are late.
  bool solid = false;         // It slides bodies along walls, and pushes them apart.
};

// Visits each pair of bodies that overlap, seen from above, with the depth in metres.
void ForEachOverlap(std::span<const nav::Body> bodies,
                    absl::FunctionRef<void(size_t, size_t, float)> visit);

struct CrowdSimulation {
  explicit CrowdSimulation(const nav::Navigator& ground, CrowdEngine engine = {})
      : ground(ground), engine(engine) {}

  // Each returns the index of the body.
  int AddBody(Vec3 at, float radius = 0.4F);
  int AddWalker(Vec3 at, Vec3 goal, float radius = 0.4F, float top_speed = 3.5F);
  // Ends the steering of each walker that is within `distance` of its goal.
  void StopThoseWithin(float distance);

  // Steers, and finds new paths for the lost.
  void Think(Parallel& parallel = Serial());
  void Move();
  void Step() {
    Think();
    Move();
  }
  void Run(float seconds);

  void FindPath(nav::Walker& walker);
  float DistanceLeft(int body) const { return Distance(bodies[body].position, goals[body]); }

  const nav::Navigator& ground;
  CrowdEngine engine;
  nav::Crowd crowd;
  std::vector<nav::Walker> walkers;
  std::vector<nav::SteeringStep> steps;
  int replans = 0;
  // By body.
  std::vector<nav::Body> bodies;
  std::vector<Vec3> goals;
  std::deque<nav::Path> paths;
  std::deque<std::vector<Vec3>> commands;  // A frame each, oldest first.
};

}  // namespace wits::test
