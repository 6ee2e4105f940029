#include "clients/arena/stride.h"

#include <algorithm>

namespace wits::arena {
namespace {

constexpr float kUnnoticed = 0.05F;     // Metres of snapping.
constexpr float kTrendSeconds = 0.2F;   // In a crowd a velocity wavers, and a face should not.
constexpr float kSlowestTrend = 0.25F;  // Of the move's speed.

}  // namespace

void SlideTo(const nav::Navigator& ground, Body& body, Vec3 to) {
  const Vec3 from = body.position;
  const Vec3 end = ground.Slide(body.mesh, from, to);
  const float step = Length(Flat(to - from));
  const float covered = Length(Flat(end - from));
  if (covered > step + kUnnoticed) {
    body.position = from + (end - from) * (step / covered);
  } else {
    body.position = end == from && !ground.NearestGround(body.mesh, from) ? to : end;
  }
}

float CrossAir(Body& body, float metres) {
  const Corner& corner = body.walk.path[body.walk.next];
  const float distance = corner.leg == Leg::kBlink ? 0 : Distance(body.position, corner.place);
  if (distance > metres) {
    body.position = body.position + (corner.place - body.position) * (metres / distance);
    return 0;
  }
  body.position = corner.place;
  ++body.walk.next;
  return metres - distance;
}

std::optional<Vec3> ApplyDrive(const nav::Navigator& ground, Body& body, float seconds) {
  Drive& drive = *body.walk.drive;
  const Vec3 to = body.position + drive.velocity * seconds;
  if (drive.airborne) {
    body.position = to;
  } else if (to != body.position) {
    SlideTo(ground, body, to);
  }
  const float share = std::min(seconds / kTrendSeconds, 1.0F);
  drive.trend = drive.trend + (Flat(drive.velocity) - drive.trend) * share;
  if (Length(drive.trend) <= kSlowestTrend * body.walk.speed) return std::nullopt;
  return Normalized(drive.trend, body.facing);
}

}  // namespace wits::arena
