// A great siege in the city, with just enough of an engine to keep it going. Nobody dies, so every
// frame has the same number of minds to run.
#pragma once

#include <cstdint>
#include <memory>
#include <vector>

#include "absl/status/statusor.h"
#include "base/random.h"
#include "base/vec3.h"
#include "wits/v1/frame.pb.h"
#include "wits/v1/reply.pb.h"
#include "world/world.h"

namespace wits::bench {

class Battle {
 public:
  static constexpr int kAgents = 10'000;
  static constexpr int kHeroes = 400;
  static constexpr int kTowers = 100;
  static constexpr int kEvents = 2'000;  // In each frame.
  static constexpr int kFramesPerSecond = 20;

  // The siege's pack, with every agent thinking in every frame and steered by velocity.
  static absl::StatusOr<world::Setup> MakeSetup();

  explicit Battle(const world::Setup& setup);

  const v1::Frame& NextFrame();
  void Obey(const v1::Reply& reply);

  // Where the agents stand, and the nexus that each would march on.
  std::vector<Vec3> AgentPositions() const;
  std::vector<Vec3> AgentGoals() const;

 private:
  struct Figure {
    Vec3 position;
    Vec3 facing = {1, 0, 0};
    Vec3 velocity;
    int mesh = 0;
    bool moved = false;
  };

  void AddEveryone();
  void MoveEveryone();
  void AddEvents();
  float Roll() { return RandomUnit(frame_.sequence(), ++rolls_); }

  world::Setup setup_;
  std::vector<Figure> figures_;  // Agents, heroes, towers and nexuses; an id is an index plus 1.
  std::vector<std::vector<int>> near_;  // For each hero and tower, the agents that it can hit.
  v1::Frame frame_;
  uint64_t rolls_ = 0;
};

}  // namespace wits::bench
