#include "nav/search/tracer.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "base/random.h"
#include "nav/mesh/walk.h"

namespace wits::nav {
namespace {

// A path follows the height of the ground to within this, judged at points this far apart.
constexpr float kHeightError = 0.25F;
constexpr float kSampleSpacing = 1;
constexpr float kMostSamples = 4096;
// Further than this from the goal, in metres, a small detour does not show.
constexpr float kDetourShows = 80;
// An agent that spreads passes a corner by up to this, in metres, and this share of the room there.
constexpr float kWidestBend = 2.5F;
constexpr float kShareOfRoom = 0.8F;

bool IsLevelWith(const Polygon& polygon, Vec3 point) {
  return polygon.level && std::abs(polygon.height - point.y) <= kHeightError / 2;
}

// Appends the samples that a line from the first to the last would miss by too much.
void AppendStrays(std::span<const Vec3> samples, std::vector<Vec3>& points) {
  size_t worst = 0;
  float most = kHeightError;
  for (size_t i = 1; i + 1 < samples.size(); ++i) {
    const double share = static_cast<double>(i) / static_cast<double>(samples.size() - 1);
    const float error = std::abs(Between(samples.front(), samples.back(), share).y - samples[i].y);
    if (error > most) {
      most = error;
      worst = i;
    }
  }
  if (worst == 0) return;
  AppendStrays(samples.first(worst + 1), points);
  points.push_back(samples[worst]);
  AppendStrays(samples.subspan(worst), points);
}

}  // namespace

void Tracer::Trace(const Rules& rules, const Field& field, std::span<const Goal> goals,
                   const Spot& start, uint64_t spread, Path& path) {
  rules_ = &rules;
  spread_ = spread;
  if (field.serial() != field_serial_) {
    field_serial_ = field.serial();
    tail_of_bend_.Reset(2 * field.label_count());
    tails_.clear();
    tail_points_.clear();
  }
  const Arrival arrival = field.Trace(start, steps_);
  // Following a polygon costs a tenth as much as searching it, unless bends are to be widened.
  path.work += 1 + std::ssize(steps_) / (spread == 0 ? 10 : 1);
  path.points.push_back(start.at);
  size_t first = 0;
  for (size_t i = 0; i < steps_.size(); ++i) {
    const Hop* hop = steps_[i].hop;
    if (hop == nullptr) continue;
    Walk(std::span(steps_).subspan(first, i + 1 - first),
         {hop->from.polygon, hop->from.at, hop->from.at}, hop->from.at, false, path);
    path.links.push_back({static_cast<int32_t>(path.points.size()) - 1, hop->kind});
    path.points.push_back(hop->to.at);
    first = i + 1;
  }
  Walk(std::span(steps_).subspan(first), goals[arrival.goal], arrival.at, spread == 0, path);
}

void Tracer::Walk(std::span<const Step> walk, const Goal& goal, Vec3 aim, bool share, Path& path) {
  walk_ = walk;
  left_level_ground_ = false;
  bends_.assign(1, {{walk.front().polygon, path.points.back()}});
  const auto end_from = [&](const Bend& bend) -> Bend {
    const Vec3 nearest = NearestOnSegment(goal.a, goal.b, bend.spot.at);
    return {{goal.polygon, goal.a == goal.b ? aim : rules_->mesh().OnGround(goal.polygon, nearest)},
            static_cast<int32_t>(walk.size()) - 1};
  };
  // A shared search may have gone round something that is not in this agent's way.
  const bool in_sight = FlatDistance(bends_[0].spot.at, aim) <= kDetourShows &&
                        CanGoStraight(bends_[0], end_from(bends_[0]));
  const bool joined = !in_sight && PullTaut(aim, share);
  if (!joined) {
    const Bend end = end_from(bends_.back());
    if (!in_sight && end.spot.at != aim) PullTaut(end.spot.at, false);
    bends_.push_back(end);
  }
  DropNeedlessBends();
  if (spread_ != 0) WidenBends();
  AppendPoints(joined, path);
}

// Appends the bends, and with `joined` the known tail that follows them. Remembers the new tails.
void Tracer::AppendPoints(bool joined, Path& path) {
  const size_t first_point = path.points.size();
  const size_t first_tail = tails_.size();
  for (size_t i = 1; i < bends_.size(); ++i) {
    const Bend& bend = bends_[i];
    AppendSlope(bends_[i - 1], bend, path.points);
    if (bend.spot.at != path.points.back()) path.points.push_back(bend.spot.at);
    if (bend.shared && tail_of_bend_.Claim(TailKey(bend), static_cast<int32_t>(tails_.size()))) {
      tails_.push_back(
          {static_cast<int32_t>(tail_points_.size() + path.points.size() - first_point)});
    }
  }
  if (joined) {
    const Range tail = tails_[tail_of_bend_.Get(TailKey(bends_.back()))];
    path.points.insert(path.points.end(), tail_points_.begin() + tail.first,
                       tail_points_.begin() + tail.end);
  }
  if (tails_.size() == first_tail) return;
  tail_points_.insert(tail_points_.end(), path.points.begin() + static_cast<ptrdiff_t>(first_point),
                      path.points.end());
  for (Range& tail : std::span(tails_).subspan(first_tail))
    tail.end = static_cast<int32_t>(tail_points_.size());
}

// Adds bends until `to` is in sight, or else, returning true, until the rest is already known.
bool Tracer::PullTaut(Vec3 to, bool share) {
  for (Bend next; (next = NextBend(bends_.back(), to)).step >= 0;) {
    next.shared = share && next.at_wall;
    bends_.push_back(next);
    if (next.shared && tail_of_bend_.Get(TailKey(next)) != ScratchTable::kEmpty) return true;
  }
  return false;
}

int32_t Tracer::TailKey(const Bend& bend) const {
  return 2 * walk_[bend.step - 1].label + (bend.on_left ? 1 : 0);
}

// Narrows a funnel from the apex through the portals until one of its sides is crossed. The step
// is -1 if `to` is in sight.
Tracer::Bend Tracer::NextBend(const Bend& apex, Vec3 to) const {
  const Vec3 eye = apex.spot.at;
  const auto last = static_cast<int32_t>(walk_.size()) - 1;
  int32_t step = apex.step;
  // A portal that the apex touches is already behind it.
  while (step < last && Touches(walk_[step].portal->a, walk_[step].portal->b, eye)) {
    ++step;
  }
  if (step == last) return {.step = -1};
  int32_t left_step = step;
  int32_t right_step = step;
  Offset left(eye, walk_[step].portal->a);
  Offset right(eye, walk_[step].portal->b);
  while (++step <= last) {
    const Offset new_left(eye, step < last ? walk_[step].portal->a : to);
    const Offset new_right(eye, step < last ? walk_[step].portal->b : to);
    if (right.Cross(new_right) >= 0) {
      if (left.Cross(new_right) > 0) {
        const Edge& portal = *walk_[left_step].portal;
        return {{walk_[left_step + 1].polygon, portal.a}, left_step + 1, portal.a_at_wall, true};
      }
      right = new_right;
      right_step = step;
    }
    if (left.Cross(new_left) <= 0) {
      if (right.Cross(new_left) < 0) {
        const Edge& portal = *walk_[right_step].portal;
        return {{walk_[right_step + 1].polygon, portal.b}, right_step + 1, portal.b_at_wall};
      }
      left = new_left;
      left_step = step;
    }
  }
  return {.step = -1};
}

// A new line may not stray onto ground that is dearer than any that the route had there.
bool Tracer::CanGoStraight(const Bend& from, const Bend& to) {
  const Mesh& mesh = rules_->mesh();
  float rate = rules_->Rate(from.spot.polygon);
  if (!rules_->one_rate()) {
    for (const Step& step : StepsBetween(from, to))
      rate = std::min(rate, rules_->Rate(step.polygon));
  }
  bool uneven = false;
  const auto cheap = [&](PolygonRef ref) {
    uneven = uneven || !IsLevelWith(mesh.polygon(ref), to.spot.at);
    return rules_->Rate(ref) <= rate;
  };
  if (!cheap(from.spot.polygon) || !IsStraightWalk(mesh, from.spot, to.spot, cheap)) return false;
  left_level_ground_ = left_level_ground_ || uneven;
  return true;
}

// A route that passes a vertex in open ground on the wrong side bends there for no reason.
void Tracer::DropNeedlessBends() {
  size_t kept = 1;
  for (size_t i = 1; i < bends_.size(); ++i) {
    while (kept > 1 && !bends_[kept - 1].at_wall && CanGoStraight(bends_[kept - 2], bends_[i])) {
      --kept;
    }
    bends_[kept++] = bends_[i];
  }
  bends_.resize(kept);
}

void Tracer::WidenBends() {
  // Counted from the left at every bend, so that lanes do not cross.
  const float lane = RandomUnit(spread_, 1);
  Vec3 previous = bends_[0].spot.at;
  for (size_t i = 1; i + 1 < bends_.size(); ++i) {
    const Spot corner = bends_[i].spot;
    const Vec3 in = Flat(corner.at - std::exchange(previous, corner.at));
    const Vec3 out = Flat(bends_[i + 1].spot.at - corner.at);
    const Vec3 outwards = Normalized(Normalized(in) - Normalized(out), {});
    const float most = std::min(kWidestBend, std::max(Length(in), Length(out)) / 2);
    const float share = kShareOfRoom * (bends_[i].on_left ? lane : 1 - lane);
    const Vec3 far = SlideTowards(rules_->mesh(), corner, corner.at + outwards * most).at;
    const Bend wide = {SlideTowards(rules_->mesh(), corner, Between(corner.at, far, share)),
                       bends_[i].step};
    if (CanGoStraight(bends_[i - 1], wide) && CanGoStraight(wide, bends_[i + 1])) bends_[i] = wide;
  }
}

// Appends points between two bends wherever the ground rises or falls away from the line.
void Tracer::AppendSlope(const Bend& from, const Bend& to, std::vector<Vec3>& points) {
  const Mesh& mesh = rules_->mesh();
  const auto is_level = [&](const Step& step) {
    return IsLevelWith(mesh.polygon(step.polygon), to.spot.at);
  };
  if (mesh.open_plane() ||
      (!left_level_ground_ && std::ranges::all_of(StepsBetween(from, to), is_level)))
    return;
  const auto count = static_cast<int>(
      std::min(kMostSamples, 1 + FlatDistance(from.spot.at, to.spot.at) / kSampleSpacing));
  samples_ = {from.spot.at};
  Spot spot = from.spot;
  for (int i = 1; i < count; ++i) {
    spot = SlideTowards(mesh, spot, Between(from.spot.at, to.spot.at, 1.0 * i / count));
    samples_.push_back(spot.at);
  }
  samples_.push_back(to.spot.at);
  AppendStrays(samples_, points);
}

}  // namespace wits::nav
