#include "clients/arena/wayfinding.h"

#include <algorithm>

namespace wits::arena {
namespace {

constexpr float kNotWorthWalking = 0.3F;  // Metres.

// Being near is not enough with a wall between.
bool HasArrived(const Geometry& geometry, const Body& body, const Body* target) {
  const Quest& quest = *body.walk.quest;
  if (target != nullptr) return Gap(body, *target) <= quest.range && geometry.Sees(body, *target);
  const Vec3 left = quest.destination - body.position;
  return Length(Flat(left)) <= quest.range && std::abs(left.y) <= body.height;
}

// A far destination must move further before a new path is worth its cost.
bool NeedsPath(const Body& body) {
  const Quest& quest = *body.walk.quest;
  const float slack = std::max(0.5F, 0.15F * Distance(body.position, quest.destination));
  return !quest.planned_for || Distance(*quest.planned_for, quest.destination) > slack;
}

// Returns the path's length.
float FindOwnPath(const nav::Ground& ground, Body& body, const Body* target) {
  Walk& walk = body.walk;
  Quest& quest = *walk.quest;
  quest.planned_for = quest.destination;
  walk.next = 0;
  const float waist = body.height / 2;
  if (body.flying && ground.ClearLine(Raised(body.position, waist),
                                      Raised(quest.destination, waist), body.id, quest.target)) {
    walk.path = {{quest.destination, Leg::kAir}};
    walk.falls_short = false;
    return Distance(body.position, quest.destination);
  }
  nav::PathQuery query = {
      .mesh = body.mesh, .from = body.position, .to = quest.destination, .within = quest.range};
  if (target != nullptr && target->blocks_walking()) query.shape = ShapeOf(*target);
  if (target != nullptr) query.within += body.radius + (query.shape ? 0 : target->radius);
  nav::Path path;
  ground.FindPath(query, path);
  walk.path = CornersOf(path);
  walk.falls_short = path.status != nav::PathStatus::kComplete;
  return path.length;
}

}  // namespace

std::vector<Corner> CornersOf(const nav::Path& path) {
  std::vector<Corner> corners;
  for (size_t i = 1; i < path.points.size(); ++i) corners.push_back({path.points[i]});
  // A level's link kinds count from 0, and those on the wire from 1.
  for (const nav::PathLink& link : path.links) {
    corners[link.segment].leg = LegOf(static_cast<v1::LinkKind>(link.kind + 1));
  }
  return corners;
}

std::optional<v1::Outcome> PursueQuest(const Geometry& geometry, Body& body, const Body* target) {
  Quest& quest = *body.walk.quest;
  // It follows its target by eye. Otherwise it knows no more than Wits told it.
  if (target != nullptr && target->HasStatus("stealthed")) target = nullptr;
  if (target != nullptr && geometry.Sees(body, *target)) quest.destination = target->position;
  if (HasArrived(geometry, body, target)) return v1::OUTCOME_ARRIVED;
  if (body.walk.in_the_air() && !body.flying) return std::nullopt;  // A link is crossed whole.
  if (!NeedsPath(body)) return std::nullopt;
  if (FindOwnPath(geometry.ground(), body, target) >= kNotWorthWalking) return std::nullopt;
  return body.walk.outcome();
}

}  // namespace wits::arena
