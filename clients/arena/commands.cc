// Obeying Wits: all that an engine has to do with a reply.
#include <algorithm>
#include <utility>

#include "clients/arena/arena.h"
#include "clients/arena/movement.h"

namespace wits::arena {
namespace {

// A command is at least a frame old, so a target may step this many metres out of range and still
// be hit.
constexpr float kGrace = 0.5F;

Walk WalkFor(const v1::Command& command) {
  Walk walk = {.speed = command.move().speed(), .command = command.id()};
  for (const v1::Vector3& corner : command.move().path()) walk.path.push_back(FromWire(corner));
  const v1::Way way = command.move().way();
  if ((way == v1::WAY_MARCH || way == v1::WAY_CHASE) && !command.move().partial()) {
    walk.approaching = FromWire(command.move().destination());
  }
  return walk;
}

}  // namespace

void Arena::TakeInReplies() {
  while (const v1::Reply* reply = wits_.Poll()) {
    TakeIn(*reply);
    replies_.push_back(*reply);
  }
}

void Arena::TakeIn(const v1::Reply& reply) {
  if (reply.resync()) StartOver(reply);
  for (const auto* decisions : {&reply.decisions(), &reply.everything().decisions()}) {
    for (const v1::Decision& decision : *decisions) {
      const auto body = bodies_.find(decision.entity());
      if (body != bodies_.end() && wits_.IsCurrent(decision.entity(), decision.generation())) {
        body->second.decision = decision;
      }
    }
  }
  for (const v1::Command& command : reply.commands()) {
    commands_.push_back({frame_ + 1 + options_.delay, command});
  }
}

void Arena::StartOver(const v1::Reply& resync) {
  commands_.clear();
  for (auto& [id, body] : bodies_) {
    if (body.walk.command != 0) body.walk = {};
    body.decision.Clear();
    body.winding_up.clear();
  }
  // The other history may use a ticket again. Only those that it has yet to hear of still count.
  std::erase_if(tickets_, [&](const auto& ticket) { return ticket.second <= resync.time_us(); });
  for (const v1::Command& command : resync.everything().commands()) {
    const bool is_new = std::ranges::find(resync.commands(), command.id(), &v1::Command::id) !=
                        resync.commands().end();
    if (!is_new) commands_.push_back({frame_ + 1 + options_.delay, command});
  }
}

void Arena::Obey(const v1::Command& command) {
  if (command.has_spawn()) {
    if (options_.confirm_spawns) Spawn(command.spawn());
    return;
  }
  Body* body = Living(command.entity());
  if (!options_.play || body == nullptr || !wits_.IsCurrent(body->id, command.generation())) return;
  switch (command.kind_case()) {
    case v1::Command::kMove:
      movement_->Begin(*body, WalkFor(command));
      break;
    case v1::Command::kStop:
      body->walk = {};
      break;
    case v1::Command::kFace:
      TurnTo(body->id, FromWire(command.face().direction()));
      break;
    case v1::Command::kTelegraph:
      body->winding_up = command.telegraph().skill();
      break;
    case v1::Command::kCancel:
      body->winding_up.clear();
      break;
    case v1::Command::kUseSkill:
      UseSkill(*body, command);
      break;
    default:  // The rest only change how a body looks.
      break;
  }
}

void Arena::UseSkill(Body& user, const v1::Command& command) {
  const v1::UseSkill& use = command.use_skill();
  user.winding_up.clear();
  if (use.cost() > 0) {
    user.mp = std::max(user.mp - use.cost(), 0.0F);
    ReportVitals(user);
  }
  const Body* target = Living(use.target());
  if (target == nullptr || !wits_.IsCurrent(target->id, use.target_generation()) ||
      Gap(user, *target) > use.range() + kGrace) {
    happenings_.push_back({Happening::Kind::kMiss, user.id, use.target()});
    return;
  }
  const auto power = options_.skill_power.find(use.skill());
  Hit(user.id, target->id, power == options_.skill_power.end() ? 1 : power->second);
}

void Arena::Spawn(const v1::Spawn& spawn) {
  if (!tickets_.try_emplace(spawn.ticket(), now_).second) return;
  while (bodies_.contains(next_spawn_id_)) ++next_spawn_id_;
  v1::Entity parts;
  parts.set_id(next_spawn_id_++);
  v1::Identity& identity = *parts.mutable_identity();
  identity.set_archetype(spawn.archetype());
  identity.set_faction(spawn.faction());
  identity.set_ticket(spawn.ticket());
  *parts.mutable_transform()->mutable_position() = spawn.position();
  *parts.mutable_transform()->mutable_facing() = spawn.facing();
  parts.mutable_body()->set_radius(spawn.radius());
  v1::Vitals& vitals = *parts.mutable_vitals();
  vitals.set_hp(static_cast<float>(spawn.hp()));
  vitals.set_max_hp(vitals.hp());
  vitals.set_mp(static_cast<float>(spawn.mp()));
  vitals.set_max_mp(vitals.mp());
  Put(parts, {.ap = static_cast<float>(spawn.ap()), .def = static_cast<float>(spawn.def())});
  bodies_[parts.id()].spawned = true;
  happenings_.push_back({Happening::Kind::kSpawn, 0, parts.id()});
}

}  // namespace wits::arena
