// The ways in which one body takes one step, with no regard to other bodies.
#pragma once

#include <optional>

#include "base/vec3.h"
#include "clients/arena/body.h"
#include "nav/navigator.h"

namespace wits::arena {

// Moves it towards `to`, sliding along walls. One that is off the ground spends the step on getting
// back, and does not snap to it.
void SlideTo(const nav::Navigator& ground, Body& body, Vec3 to);

// Takes it along the leg through the air that it is on, for at most `metres`. Returns how many are
// left.
float CrossAir(Body& body, float metres);

// Applies the velocity that Wits gave it. Returns where it should face, unless it is barely moving.
std::optional<Vec3> ApplyDrive(const nav::Navigator& ground, Body& body, float seconds);

}  // namespace wits::arena
