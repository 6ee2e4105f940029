#include "nav/steering/orca.h"

#include <algorithm>
#include <array>
#include <optional>

namespace wits::nav::steering {
namespace {

constexpr float kSlack = 1e-5F;

// The velocity on the edge of `edge` that is nearest to the wish and that the others permit.
std::optional<Vec2> NearestOnEdge(const Limit& edge, Vec2 wish, float top_speed,
                                  std::span<const Limit> others) {
  const float room = top_speed * top_speed - edge.least * edge.least;
  if (room < 0) return std::nullopt;
  const Vec2 foot = edge.normal * edge.least;
  const Vec2 way = Left(edge.normal);
  float high = std::sqrt(room);
  float low = -high;
  for (const Limit& other : others) {
    const float rate = Along(way, other.normal);
    const float lack = other.least - Along(foot, other.normal) - kSlack;
    if (rate > kSlack) {
      low = std::max(low, lack / rate);
    } else if (rate < -kSlack) {
      high = std::min(high, lack / rate);
    } else if (lack > 0) {
      return std::nullopt;
    }
  }
  if (low > high) return std::nullopt;
  return foot + way * std::clamp(Along(wish, way), low, high);
}

}  // namespace

// The closing velocities that lead to a touch are a cone, its tip cut off by a circle. The limit
// lies along the nearest piece of that outline.
Limit LimitFor(const Encounter& encounter, Vec2 velocity) {
  const auto& [offset, closing, radius, horizon, parting, share] = encounter;
  Vec2 normal;
  float change = 0;  // Of the closing velocity along the normal, to reach the outline.
  if (Squared(offset) <= radius * radius) {
    const float distance = Norm(offset);
    normal = offset * (-1 / distance);
    change = (radius - distance) / parting - Along(closing, normal);
  } else {
    const float rate = 1 / horizon;
    const Vec2 from_tip = closing - offset * rate;
    const float ahead = Along(from_tip, offset);
    if (ahead < -kSlack && ahead * ahead > radius * radius * Squared(from_tip)) {
      const float length = Norm(from_tip);
      normal = from_tip * (1 / length);
      change = radius * rate - length;
    } else {
      const float side = Across(offset, closing) > 0 ? 1 : -1;
      normal = Left(Grazing(offset, radius, side)) * side;
      change = -Along(closing, normal);
    }
  }
  // Room to spare is split the other way, so whoever must yield more may also take less.
  const float part = change > 0 || share == 1 ? share : 1 - share;
  return {normal, Along(velocity, normal) + part * change};
}

Vec2 NearestPermitted(Vec2 wish, float top_speed, std::span<const Limit> limits) {
  std::array<Limit, kMostLimits> met;
  size_t count = 0;
  Vec2 best = wish;
  for (Limit limit : limits) {
    limit.least = std::min(limit.least, 0.9F * top_speed);
    if (Along(best, limit.normal) < limit.least) {
      const std::span<const Limit> before(met.data(), count);
      std::optional<Vec2> found = NearestOnEdge(limit, wish, top_speed, before);
      if (!found && limit.least > 0) {
        limit.least = 0;
        found =
            Along(best, limit.normal) >= 0 ? best : NearestOnEdge(limit, wish, top_speed, before);
      }
      if (!found) continue;
      best = *found;
    }
    met[count++] = limit;
  }
  return best;
}

}  // namespace wits::nav::steering
