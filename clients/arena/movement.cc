#include "clients/arena/movement.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "base/angle.h"
#include "base/random.h"
#include "clients/arena/stride.h"
#include "clients/arena/wayfinding.h"

namespace wits::arena {
namespace {

constexpr float kLongestStep = 0.051F;  // Seconds; a frame at 20 a second is one step.
constexpr float kMostSteps = 2000;      // A longer gap between frames is taken as a pause.
constexpr float kLookAhead = 0.6F;      // Metres.
constexpr float kOtherFloor = 1.8F;     // Bodies this far apart in height do not meet.
constexpr float kTouching = 0.02F;
constexpr float kJoinWithin = 1.5F;
// Slower than anyone walks, so a walker can always squeeze through a crowd and no door stays
// jammed.
constexpr float kShoveSpeed = 2;
constexpr float kPatience = 1.5F;  // Seconds of sidestepping before a walker squeezes through.

float FlatDistance(Vec3 a, Vec3 b) { return Length(Flat(a - b)); }

// Positive if `b` lies to the side of `a` that a positive turn goes to.
float Cross(Vec3 a, Vec3 b) { return a.x * b.z - a.z * b.x; }

bool Walking(const Body& body) { return !body.walk.done() || body.walk.drive.has_value(); }

// Wits keeps those that it steers apart, and a leap cannot be bent.
bool Pushable(const Body& body) {
  return !body.walk.drive && (body.flying || !body.walk.in_the_air());
}

// The share of an overlap that `body` gives way by: the small yield to the large, and walkers to
// those who stand.
float Yield(const Body& body, const Body& other) {
  const auto mass = [](const Body& b) { return b.radius * b.radius * (Walking(b) ? 1.0F : 3.0F); };
  return mass(other) / (mass(body) + mass(other));
}

// Parts two bodies on one spot, each the opposite way.
Vec3 AnyWayApart(const Body& body, const Body& other) {
  const float angle = 360 * RandomUnit(std::min(body.id, other.id), std::max(body.id, other.id));
  return Turned({body.id < other.id ? 1.0F : -1.0F, 0, 0}, angle);
}

}  // namespace

void Movement::Begin(Body& body, Walk walk) const {
  float nearest = walk.path.empty() ? 0 : Distance(body.position, walk.path.front().place);
  nearest = std::min(nearest, kJoinWithin);
  for (size_t i = 1; i < walk.path.size(); ++i) {
    const Corner& corner = walk.path[i];
    const float distance = DistanceToSegment(body.position, walk.path[i - 1].place, corner.place);
    if (distance < nearest && (corner.leg != Leg::kGround ||
                               ground_.CanWalkStraight(body.mesh, body.position, corner.place))) {
      nearest = distance;
      walk.next = i;
    }
  }
  body.walk = std::move(walk);
  body.detour.off_path = true;  // It may have moved since the path was made.
  body.turning_to.reset();
}

std::span<const Arrival> Movement::Advance(Bodies& bodies, float seconds) {
  arrivals_.clear();
  loose_.clear();
  fixed_.clear();
  widest_loose_ = 0;
  for (auto& [id, body] : bodies) {
    if (!body.alive() || body.blocks_walking() || body.is_open()) continue;
    if (body.fixed()) {
      fixed_.push_back(&body);
    } else {
      loose_.push_back({.body = &body});
      widest_loose_ = std::max(widest_loose_, body.radius);
    }
  }
  seconds = std::min(seconds, kLongestStep * kMostSteps);
  const int steps = static_cast<int>(std::ceil(seconds / kLongestStep));
  for (int step = 0; step < steps; ++step) {
    if (!Step(seconds / static_cast<float>(steps))) break;
  }
  return arrivals_;
}

bool Movement::Step(float seconds) {
  for (Place& place : loose_) place.x = place.body->position.x;
  std::ranges::sort(loose_, {}, [](const Place& p) { return std::pair(p.x, p.body->id); });

  bool busy = false;
  const auto act = [&](Body& body) {
    busy = busy || Walking(body) || body.turning_to.has_value();
    Act(body, seconds);
  };
  for (Body* body : fixed_) act(*body);
  for (const Place& place : loose_) act(*place.body);

  shoves_.clear();
  for (const Place& place : loose_) {
    Vec3& shove = shoves_.emplace_back();
    if (!Pushable(*place.body)) continue;
    FindNeighbours(*place.body);
    shove = Shove(*place.body, seconds);
  }
  for (size_t i = 0; i < loose_.size(); ++i) {
    Body& body = *loose_[i].body;
    if (!Pushable(body)) continue;
    const Vec3 before = body.position;
    if (shoves_[i] != Vec3()) Push(body, shoves_[i]);
    KeepOutOfFixed(body);
    if (body.position != before) busy = body.detour.off_path = true;
  }
  return busy;
}

void Movement::Act(Body& body, float seconds) {
  if (body.walk.drive) {
    const std::optional<Vec3> heading = ApplyDrive(ground_, body, seconds);
    if (heading && !body.turning_to) Turn(body, *heading, seconds);
  } else if (!body.walk.done()) {
    WalkOn(body, seconds);
  }
  if (body.turning_to) Turn(body, *body.turning_to, seconds);
  if (body.turning_to == body.facing && !Walking(body)) body.turning_to.reset();
}

void Movement::Push(Body& body, Vec3 offset) const {
  if (!body.flying) return SlideTo(ground_, body, body.position + offset);
  const Vec3 waist = Raised(body.position, body.height / 2);
  if (ground_.ClearLine(waist, waist + offset + Normalized(offset) * body.radius)) {
    body.position = body.position + offset;
  }
}

void Movement::FindNeighbours(const Body& body) {
  neighbours_.clear();
  const auto consider = [&](const Body& other) {
    if (&other != &body && std::abs(other.position.y - body.position.y) < kOtherFloor &&
        ClearanceOf(body.position, other).metres < body.radius + kLookAhead) {
      neighbours_.push_back(&other);
    }
  };
  const float reach = body.radius + widest_loose_ + kLookAhead;
  auto place = std::ranges::lower_bound(loose_, body.position.x - reach, {}, &Place::x);
  for (; place != loose_.end() && place->x <= body.position.x + reach; ++place) {
    consider(*place->body);
  }
  for (const Body* other : fixed_) consider(*other);
}

void Movement::WalkOn(Body& body, float seconds) {
  FindNeighbours(body);
  GiveUpTakenEnd(body);
  Walk& walk = body.walk;
  std::optional<Vec3> heading;
  float left = walk.speed * seconds;
  while (!walk.done() && left > 0) {
    if (walk.in_the_air()) {
      heading = Normalized(Flat(walk.path[walk.next].place - body.position), body.facing);
      left = CrossAir(body, left);
      continue;
    }
    if (CanLeaveCorner(body)) {
      ++walk.next;
      continue;
    }
    if (std::exchange(body.detour.off_path, false)) RegainPath(body);
    const Vec3 corner = walk.path[walk.next].place;
    const float distance = FlatDistance(body.position, corner);
    const Vec3 wanted = Normalized(Flat(corner - body.position), body.facing);
    heading = Steer(body, wanted, std::min(distance, kLookAhead), seconds);
    // Among others it goes only as fast as it faces the way, or it would dart from side to side.
    if (body.detour.seconds > 0) left *= std::max(Dot(body.facing, *heading), 0.1F);
    const bool reaches = heading == wanted && distance <= left;
    const Vec3 to = reaches ? corner : body.position + *heading * left;
    SlideTo(ground_, body, to);
    if (!reaches) break;
    left -= distance;
    ++walk.next;
  }
  if (heading && !body.turning_to) Turn(body, *heading, seconds);
  if (!walk.done() || (walk.quest && !walk.quest->planned_for)) return;
  if (walk.command != 0) arrivals_.push_back({body.id, walk.command, walk.outcome()});
  walk = {};
}

// Without this, those who come second would queue behind the first instead of surrounding a target.
void Movement::GiveUpTakenEnd(Body& body) const {
  Walk& walk = body.walk;
  Vec3& end = walk.path.back().place;
  const auto stands_on_end = [&](const Body* other) {
    return !Walking(*other) && ClearanceOf(end, *other).metres < body.radius;
  };
  if (!walk.approaching || std::ranges::none_of(neighbours_, stands_on_end)) return;
  walk.stops_short = FlatDistance(end, *walk.approaching);
  end = *std::exchange(walk.approaching, std::nullopt);
  body.detour.off_path = true;
}

// A crowd cannot all tread on one corner, and nobody can tread on one that is taken.
bool Movement::CanLeaveCorner(const Body& body) const {
  const Walk& walk = body.walk;
  const Vec3 corner = walk.path[walk.next].place;
  const bool last = walk.next + 1 == walk.path.size();
  const bool taken = std::ranges::any_of(neighbours_, [&](const Body* other) {
    if (last ? Walking(*other) : !other->fixed()) return false;
    // The end may be a target that stands just beside the other, so there it must be inside.
    return ClearanceOf(corner, *other).metres < (last ? 0 : body.radius) &&
           ClearanceOf(body.position, *other).metres < body.radius + 0.1F;
  });
  if (taken) return true;
  if (last) return FlatDistance(body.position, corner) < walk.stops_short;
  const Corner& after = walk.path[walk.next + 1];
  return !neighbours_.empty() && after.leg == Leg::kGround &&
         Distance(body.position, corner) < body.radius + kJoinWithin &&
         ground_.CanWalkStraight(body.mesh, body.position, after.place);
}

// A body that was jostled round the end of a wall walks back round it.
void Movement::RegainPath(Body& body) {
  Walk& walk = body.walk;
  const Vec3 corner = walk.path[walk.next].place;
  if (ground_.CanWalkStraight(body.mesh, body.position, corner)) return;
  ground_.FindPath({.mesh = body.mesh, .from = body.position, .to = corner, .link_kinds = 0},
                   path_);
  if (path_.status != nav::PathStatus::kComplete) return;
  const std::vector<Corner> way = CornersOf(path_);
  walk.path.insert(walk.path.begin() + static_cast<ptrdiff_t>(walk.next), way.begin(),
                   way.end() - 1);
}

Vec3 Movement::Steer(Body& body, Vec3 wanted, float look, float seconds) const {
  Detour& detour = body.detour;
  detour.squeezing = std::max(detour.squeezing - seconds, 0.0F);
  const Body* blocker = Blocker(body, wanted, look);
  if (blocker == nullptr) {
    detour.seconds = std::max(detour.seconds - seconds, 0.0F);
    if (detour.seconds == 0) detour.side = 0;
    return wanted;
  }
  // It walks up to whoever stands where it is going, rather than round and round them.
  if (ClearanceOf(body.walk.path[body.walk.next].place, *blocker).metres < 0) return wanted;

  if (detour.side == 0) {
    detour.side = Cross(wanted, ClearanceOf(body.position, *blocker).outward) < 0 ? -1 : 1;
  }
  std::optional<Vec3> way = WayRound(body, wanted, look, detour.side);
  if (!way) {
    detour.side = -detour.side;
    detour.seconds += kPatience / 3;  // So that it does not pace to and fro behind a crowd.
    way = WayRound(body, wanted, look, detour.side);
  }
  detour.seconds += seconds;
  if (!way || detour.seconds > kPatience) detour = {.side = detour.side, .squeezing = 1};
  detour.off_path = true;
  return way.value_or(wanted);
}

std::optional<Vec3> Movement::WayRound(const Body& body, Vec3 wanted, float look,
                                       float side) const {
  for (int degrees = 15; degrees <= 150; degrees += 15) {
    const Vec3 direction = Turned(wanted, side * static_cast<float>(degrees));
    if (Blocker(body, direction, look) != nullptr) continue;
    const Vec3 end = ground_.Slide(body.mesh, body.position, body.position + direction * look);
    // A wall closes this side. Turning further would only lead back the way that it came.
    if (Dot(end - body.position, direction) < 0.9F * look) break;
    return direction;
  }
  return std::nullopt;
}

// A neighbour that `body` would walk into. Those that are walking its way are just jostled.
const Body* Movement::Blocker(const Body& body, Vec3 direction, float look) const {
  for (const Body* other : neighbours_) {
    const bool in_the_way = !Walking(*other) || Dot(other->facing, direction) < -0.5F;
    if (!other->fixed() && (body.detour.squeezing > 0 || !in_the_way)) continue;
    const Clearance here = ClearanceOf(body.position, *other);
    if (Dot(direction, here.outward) > -0.1F) continue;
    const float ahead = ClearanceOf(body.position + direction * look, *other).metres;
    if (std::min(here.metres, ahead) < body.radius) return other;
  }
  return nullptr;
}

Vec3 Movement::Shove(const Body& body, float seconds) const {
  Vec3 shove;
  for (const Body* other : neighbours_) {
    const Clearance clearance = ClearanceOf(body.position, *other);
    const float overlap = body.radius - clearance.metres;
    if (other->fixed() || overlap < kTouching) continue;
    const bool same_spot = FlatDistance(body.position, other->position) < 1e-3F;
    Vec3 away = same_spot ? AnyWayApart(body, *other) : clearance.outward;
    // Who stands in a walker's way is moved aside, and not driven along before it.
    if (Walking(*other) && !Walking(body) && Dot(away, other->facing) > 0.5F) {
      away = Turned(other->facing, Cross(other->facing, away) < 0 ? -90 : 90);
    }
    shove = shove + away * (overlap * Yield(body, *other));
  }
  const float most = std::min(kShoveSpeed, Walking(body) ? body.walk.speed / 2 : kShoveSpeed);
  const float length = Length(shove);
  return length > most * seconds ? shove * (most * seconds / length) : shove;
}

void Movement::KeepOutOfFixed(Body& body) const {
  for (const Body* other : fixed_) {
    if (std::abs(other->position.y - body.position.y) >= kOtherFloor) continue;
    const Clearance clearance = ClearanceOf(body.position, *other);
    const float overlap = body.radius - clearance.metres;
    if (overlap < kTouching) continue;
    Push(body, clearance.outward * overlap);
  }
}

void Movement::Turn(Body& body, Vec3 direction, float seconds) const {
  const float rate = body.turning_to ? body.turn_rate.value_or(turn_rate_) : turn_rate_;
  const float most = rate * seconds;
  if (rate == 0 || DegreesBetween(body.facing, direction) <= most) {
    body.facing = direction;
  } else {
    body.facing = Normalized(Turned(body.facing, Cross(body.facing, direction) < 0 ? -most : most));
  }
}

}  // namespace wits::arena
