// The arena's own ground: the level, and those of its bodies that block walking or sight.
#pragma once

#include <cstdint>
#include <memory>
#include <vector>

#include "clients/arena/body.h"
#include "nav/ground.h"

namespace wits::arena {

nav::Shape ShapeOf(const Body& body);
// Gives an entity that shape, to block both walking and sight.
void MakeObstacle(const nav::Shape& shape, v1::Entity& entity);

class Geometry {
 public:
  explicit Geometry(std::shared_ptr<const nav::Terrain> terrain) : ground_(std::move(terrain)) {}

  // Makes the ground match `bodies`, and tells those that walk if it changed.
  void Update(Bodies& bodies);

  // Whether there is a clear line from the viewer's eyes to the target's torso.
  bool Sees(const Body& viewer, const Body& target) const;

  const nav::Ground& ground() const { return ground_; }

 private:
  nav::Ground ground_;
  std::vector<uint64_t> obstacles_;  // The ids in `ground_`.
};

}  // namespace wits::arena
