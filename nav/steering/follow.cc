#include "nav/steering/follow.h"

#include <algorithm>

#include "base/hash.h"
#include "nav/mesh/locate.h"
#include "nav/mesh/walk.h"
#include "nav/steering/vec2.h"

namespace wits::nav::steering {
namespace {

constexpr float kAtCorner = 0.05F;  // Metres.
constexpr float kAtEnd = 0.01F;
constexpr float kBraking = 16;        // Metres a second squared.
constexpr float kCornerBerth = 0.5F;  // Of the radius: how wide of a corner it aims.
constexpr float kOneFloor = 2;        // Metres of height.
// Milliseconds between checks of the way ahead; up to twice this, so that walkers take turns.
constexpr int kCheckEvery = 200;

class Follower {
 public:
  Follower(const Mesh& mesh, const Body& body, const Walker& walker, float seconds)
      : mesh_(mesh),
        body_(body),
        walker_(walker),
        points_(walker.points),
        seconds_(seconds),
        last_(static_cast<int32_t>(points_.size()) - 1),
        next_(std::max(0, std::min(walker.next, last_))) {}

  Intent Follow(const Pending& pending, Recall& recall) {
    intent_.at = intent_.aim = body_.position + pending.shift;
    if (!walker_.flying && !IsLink(next_ - 1) && !Stand(pending)) return intent_;
    if (points_.empty()) return intent_;
    const int32_t first = next_;
    while (next_ < last_ && HasPassed()) Pass();
    if (intent_.spot) CheckWay(recall);
    intent_.passed = next_ - first;
    intent_.last_leg = next_ == last_;
    intent_.surrounds = walker_.surrounds;
    intent_.on_link = IsLink(next_ - 1);
    if (InBounds(points_[next_])) Aim();
    return intent_;
  }

 private:
  bool IsLink(int32_t segment) const {
    return std::ranges::find(walker_.links, segment, &PathLink::segment) != walker_.links.end();
  }

  // Finds the spot. False if the body is off the mesh, and its intent is to get back.
  bool Stand(const Pending& pending) {
    // Just after a link, the body itself may still be in the air.
    const bool landing = IsLink(next_ - 2);
    const Vec3 from = landing ? intent_.at : body_.position;
    const std::optional<Spot> spot = Locate(mesh_, from);
    if (!spot) {
      intent_.lost = next_ > 1;
      return true;
    }
    if (FlatDistance(spot->at, from) > std::max(mesh_.spec().margin, kAtCorner)) {
      intent_.aim = spot->at;
      intent_.velocity = Towards(Flat(spot->at - intent_.at), 0);
      return false;
    }
    const bool moves = !landing && pending.seconds > 0;
    intent_.spot = moves ? SlideTowards(mesh_, *spot, intent_.at) : *spot;
    intent_.at = intent_.spot->at;
    return true;
  }

  bool Sees(int32_t corner) const {
    if (!intent_.spot) return true;
    const std::optional<Spot> end = Locate(mesh_, points_[corner]);
    return end && FlatDistance(end->at, points_[corner]) <= mesh_.spec().margin + kAtCorner &&
           IsStraightWalk(mesh_, *intent_.spot, *end, [](PolygonRef) { return true; });
  }

  Vec2 WayIn() const { return FromAbove(points_[next_] - points_[std::max(next_ - 1, 0)]); }
  Vec2 WayOut() const { return FromAbove(points_[next_ + 1] - points_[next_]); }

  bool HasPassed() const {
    const Vec3 beyond = intent_.at - points_[next_];
    if (IsLink(next_ - 1)) {
      const Vec3 way = points_[next_] - points_[next_ - 1];
      return Dot(beyond, Normalized(way)) >= -kAtCorner;
    }
    if (walker_.flying) return Length(beyond) <= std::max(body_.radius, kAtCorner);
    const Vec2 offset = FromAbove(beyond);
    const float near = IsLink(next_) ? std::max(body_.radius, kAtCorner) : kAtCorner;
    if (Squared(offset) <= near * near && std::abs(beyond.y) <= kOneFloor) {
      // One that turned a hair too soon would walk straight into the wall, and lean on it.
      return IsLink(next_) || Along(offset, WayIn()) >= 0 || Sees(next_ + 1);
    }
    if (IsLink(next_)) return false;
    // Only a body that is round the corner, or wide of it, looks for the next. Cutting inside
    // would cross whatever costly ground the path went round.
    const Vec2 in = WayIn();
    const Vec2 out = WayOut();
    const bool wide = Across(in, out) * Across(out, offset) <= 0;
    return (wide || Along(offset, Unit(in) + Unit(out)) >= 0) && intent_.spot && Sees(next_ + 1);
  }

  void Pass() {
    ++next_;
    if (IsLink(next_ - 1)) {
      intent_.spot.reset();
    } else if (IsLink(next_ - 2) && !walker_.flying) {
      intent_.spot = Locate(mesh_, intent_.at);
    }
  }

  void CheckWay(Recall& recall) {
    const auto elapsed = static_cast<int>(std::min(seconds_, 60.0F) * 1000) + 1;
    if (recall.until_check > elapsed) {
      recall.until_check -= elapsed;
      return;
    }
    if (!Sees(next_)) {
      intent_.lost = next_ == last_ || IsLink(next_) || !Sees(next_ + 1);
      if (!intent_.lost) Pass();
    }
    recall.until_check = intent_.lost ? 0 : kCheckEvery + Mix(0, body_.id) % kCheckEvery;
  }

  // A velocity along `way` that goes no more than `overshoot` beyond its end in this frame.
  Vec3 Towards(Vec3 way, float overshoot) const {
    return Normalized(way, {}) * std::min(walker_.top_speed, (Length(way) + overshoot) / seconds_);
  }

  void Aim() {
    intent_.aim = points_[next_];
    const bool aloft = walker_.flying || intent_.on_link;
    const Vec3 way = aloft ? intent_.aim - intent_.at : Flat(intent_.aim - intent_.at);
    if (intent_.last_leg) {
      const float distance = Length(way);
      if (distance <= kAtEnd) return;
      // Half the rest in a frame, so that a longer frame does not carry it past.
      const float speed = std::min(
          {walker_.top_speed, std::sqrt(2 * kBraking * distance), distance / (2 * seconds_)});
      intent_.velocity = way * (speed / distance);
    } else if (aloft || IsLink(next_) || !intent_.spot || !InBounds(points_[next_ + 1]) ||
               Along(FromAbove(way), WayIn()) < 0) {
      // In the last case it is beyond a corner and cannot see the next. Aiming wide again, it would
      // circle for ever.
      intent_.velocity = Towards(way, 0);
    } else {
      const float berth = kCornerBerth * body_.radius;
      const float outside = Across(WayIn(), WayOut()) > 0 ? -1 : 1;
      const Vec2 wide = Left(Unit(FromAbove(way))) * (outside * std::min(berth, Length(way) / 2));
      intent_.velocity = Towards(way + Level3(wide), berth);
    }
  }

  const Mesh& mesh_;
  const Body& body_;
  const Walker& walker_;
  std::span<const Vec3> points_;
  float seconds_;
  int32_t last_;
  int32_t next_;
  Intent intent_;
};

}  // namespace

Intent FollowPath(const Mesh& mesh, const Body& body, const Walker& walker, const Pending& pending,
                  float seconds, Recall& recall) {
  return Follower(mesh, body, walker, seconds).Follow(pending, recall);
}

}  // namespace wits::nav::steering
