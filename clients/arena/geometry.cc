#include "clients/arena/geometry.h"

#include <algorithm>

namespace wits::arena {
namespace {

bool IsObstacle(const Body& body) {
  return body.alive() && (body.blocks_walking() || body.parts.body().blocks_sight());
}

}  // namespace

nav::Shape ShapeOf(const Body& body) {
  return body.is_box() ? nav::Shape::Box(body.box, body.facing)
                       : nav::Shape::Cylinder(body.radius, body.height);
}

void MakeObstacle(const nav::Shape& shape, v1::Entity& entity) {
  v1::Body& body = *entity.mutable_body();
  body.set_radius(std::max(shape.size.x, shape.size.z) / 2);
  body.set_height(shape.size.y);
  if (shape.kind == nav::Shape::Kind::kBox) ToWire(shape.size, *body.mutable_box());
  body.set_blocks_walking(true);
  body.set_blocks_sight(true);
  ToWire(shape.x_axis, *entity.mutable_transform()->mutable_facing());
}

void Geometry::Update(Bodies& bodies) {
  for (const uint64_t id : obstacles_) {
    const auto body = bodies.find(id);
    if (body == bodies.end() || !IsObstacle(body->second)) ground_.Remove(id);
  }
  obstacles_.clear();
  for (const auto& [id, body] : bodies) {
    if (!IsObstacle(body)) continue;
    obstacles_.push_back(id);
    // Wits reports a size that is out of bounds as a problem.
    ground_
        .Put(id, {.position = body.position,
                  .shape = ShapeOf(body),
                  .blocks_walking = body.blocks_walking(),
                  .blocks_sight = body.parts.body().blocks_sight()})
        .IgnoreError();
  }
  if (ground_.Commit().empty()) return;
  for (auto& [id, body] : bodies) {
    if (body.walk.quest) body.walk.quest->planned_for.reset();
  }
}

bool Geometry::Sees(const Body& viewer, const Body& target) const {
  const Clearance clearance = ClearanceOf(viewer.position, target);
  // The line stops just short, so that a target modelled into the level does not hide itself.
  Vec3 torso = viewer.position - clearance.outward * std::max(clearance.metres - 0.05F, 0.0F);
  torso.y = target.position.y + 0.5F * target.height;
  return ground_.ClearLine(Raised(viewer.position, 0.8F * viewer.height), torso, viewer.id,
                           target.id);
}

}  // namespace wits::arena
