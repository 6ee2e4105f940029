// Small levels, written in each format from its specification.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "nav/level.h"
#include "nav/path.h"

namespace wits::nav {

template <typename Number>
std::string BytesOf(const std::vector<Number>& numbers) {
  return {reinterpret_cast<const char*>(numbers.data()), numbers.size() * sizeof(Number)};
}

// Corners three to a triangle. A closed room of 12 by 8 m and 3 m high, at x > 0 and z > 0, with a
// wall along x = 4 from z = 0 to z = 6.
std::vector<Vec3> RoomCorners();
// A box that faces outwards.
std::vector<Vec3> BoxCorners(Vec3 low, Vec3 high);
std::vector<Vec3> TurnedOver(std::vector<Vec3> corners);

std::string AsObj(const std::vector<Vec3>& corners);
// `members` are those of the JSON besides "asset" and "buffers".
std::string AsGlb(std::string_view members, std::string buffer);
std::string AsGltf(std::string_view members, const std::string& buffer);
// The members for one mesh of `count` unindexed vertices at the start of the buffer.
std::string PlainMeshMembers(size_t count);

// Two squares of 4 m. The first has plain ground that rises to 1 m at its middle, (2, 2). The
// second has area 5 and starts at x = 10. A one-way link leads from the first to the second.
std::string DetourSample(bool wide_references, float unit = 1);
// A square of 4 m, in a scene that uses it twice, with a link between the two.
extern const std::string_view kGodotScene;

std::string RefusalOf(std::string_view name, std::string_view contents,
                      const LevelLimits& limits = {});
// With the default settings. Fails the test if the level is refused.
Path PathOn(const absl::StatusOr<Level>& level, Vec3 from, Vec3 to);

}  // namespace wits::nav
