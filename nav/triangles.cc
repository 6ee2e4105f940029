#include "nav/triangles.h"

#include <numeric>
#include <utility>

#include "absl/strings/str_cat.h"
#include "base/float_mode.h"
#include "base/status.h"
#include "nav/read/readers.h"

namespace wits::nav {
namespace {

absl::Status CheckEngineTriangles(const LevelSource& source, const EngineTriangles& given) {
  const size_t vertex_count = given.vertices.size() / 3;
  const size_t corner_count = given.indices.empty() ? vertex_count : given.indices.size();
  WITS_RETURN_IF_ERROR(source.CheckTriangleCount(static_cast<int64_t>(corner_count / 3)));
  if (given.vertices.size() % 3 != 0) {
    return source.Error(0, absl::StrCat("a vertex is three numbers, but there are ",
                                        given.vertices.size(), " in all"));
  }
  if (corner_count % 3 != 0) {
    return source.Error(0,
                        absl::StrCat("a triangle is three corners, but there are ", corner_count,
                                     given.indices.empty() ? " vertices and no" : "", " indices"));
  }
  for (size_t i = 0; i < given.indices.size(); ++i) {
    if (given.indices[i] < vertex_count) continue;
    return source.Error(0, absl::StrCat("indices[", i, "] is ", given.indices[i],
                                        ", but there are ", vertex_count, " vertices, from 0"));
  }
  for (size_t i = 0; i < given.areas.size(); ++i) {
    if (given.areas[i] < kAreaCount || given.areas[i] == kNotGround) continue;
    return source.Error(
        0, absl::StrCat("areas[", i, "] is ", given.areas[i], ", but must be below ", kAreaCount,
                        ", or ", kNotGround, " for what is not ground"));
  }
  return absl::OkStatus();
}

}  // namespace

absl::StatusOr<Level> LevelFromTriangles(std::string_view name, const EngineTriangles& triangles,
                                         const Axes& axes, const LevelLimits& limits) {
  const StandardFloatMode float_mode;
  WITS_RETURN_IF_ERROR(CheckEngineTriangles({name, {}, axes, limits}, triangles));
  Level level = {.name = std::string(name),
                 .triangles = {triangles.indices.begin(), triangles.indices.end()},
                 .areas = {triangles.areas.begin(), triangles.areas.end()},
                 .is_navmesh = triangles.is_navmesh};
  const std::span<const float> numbers = triangles.vertices;
  level.vertices.reserve(numbers.size() / 3);
  for (size_t i = 0; i < numbers.size(); i += 3) {
    level.vertices.push_back(axes.PointIn({numbers[i], numbers[i + 1], numbers[i + 2]}));
  }
  if (triangles.indices.empty()) {
    level.triangles.resize(level.vertices.size());
    std::iota(level.triangles.begin(), level.triangles.end(), 0);
  }
  if (axes.mirrored()) ReverseWinding(level.triangles);
  WITS_RETURN_IF_ERROR(FinishLevel(level, limits));
  return level;
}

}  // namespace wits::nav
