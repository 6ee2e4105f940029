#include "nav/level.h"

#include <algorithm>

#include "absl/container/inlined_vector.h"
#include "absl/strings/str_cat.h"
#include "base/float_mode.h"
#include "base/hash.h"
#include "base/status.h"
#include "base/text.h"
#include "nav/bake/bytes.h"
#include "nav/read/readers.h"

namespace wits::nav {
namespace {

Vec3 Cross(Vec3 a, Vec3 b) {
  return {a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

// Cuts ears off a face until a triangle is left.
class Ears {
 public:
  Ears(std::span<const int32_t> corners, const std::vector<Vec3>& vertices)
      : ring_(corners.begin(), corners.end()), vertices_(vertices) {
    for (size_t i = 2; i < ring_.size(); ++i) {
      normal_ = normal_ + Cross(At(i - 1) - At(0), At(i) - At(0));
    }
  }

  void AppendTo(std::vector<int32_t>& triangles) {
    size_t tip = 1;
    // A face that crosses itself may have no ear; what is left of it becomes a fan.
    bool hopeless = false;
    for (size_t misses = 0; ring_.size() > 3;) {
      hopeless = hopeless || misses == ring_.size();
      if (!hopeless && !IsEar(tip)) {
        tip = (tip + 1) % ring_.size();
        ++misses;
        continue;
      }
      triangles.insert(triangles.end(),
                       {Index(tip + ring_.size() - 1), Index(tip), Index(tip + 1)});
      ring_.erase(ring_.begin() + tip);
      tip %= ring_.size();
      misses = 0;
    }
    triangles.insert(triangles.end(), ring_.begin(), ring_.end());
  }

 private:
  int32_t Index(size_t i) const { return ring_[i % ring_.size()]; }
  Vec3 At(size_t i) const { return vertices_[Index(i)]; }
  float Turn(Vec3 a, Vec3 b, Vec3 c) const { return Dot(Cross(b - a, c - a), normal_); }

  bool IsEar(size_t tip) const {
    const Vec3 a = At(tip + ring_.size() - 1);
    const Vec3 b = At(tip);
    const Vec3 c = At(tip + 1);
    const float turn = Turn(a, b, c);
    if (turn <= 0) return turn == 0;
    return std::ranges::none_of(ring_, [&](int32_t index) {
      const Vec3 p = vertices_[index];
      return p != a && p != b && p != c && Turn(a, b, p) >= 0 && Turn(b, c, p) >= 0 &&
             Turn(c, a, p) >= 0;
    });
  }

  absl::InlinedVector<int32_t, 8> ring_;
  const std::vector<Vec3>& vertices_;
  Vec3 normal_;
};

// What is wrong with the triangles, or nothing.
std::string TriangleFault(const Level& level) {
  if (level.triangles.empty()) return "it has no triangles; is the file empty or cut short?";
  if (level.triangles.size() % 3 != 0) return "the number of indices is not a multiple of 3";
  for (const int32_t index : level.triangles) {
    if (index >= 0 && index < std::ssize(level.vertices)) continue;
    return absl::StrCat("a triangle uses vertex ", index, " of ", level.vertices.size());
  }
  for (size_t i = 0; i < level.vertices.size(); ++i) {
    if (InBounds(level.vertices[i])) continue;
    return absl::StrCat("vertex ", i + 1, " is not within 1,000 km of the origin; ",
                        "is the level's unit right?");
  }
  if (!level.areas.empty() && level.areas.size() != level.triangles.size() / 3) {
    return "there is not one area for each triangle";
  }
  for (const uint8_t area : level.areas) {
    if (area < kAreaCount || area == kNotGround) continue;
    return absl::StrCat("area ", area, " is not below ", kAreaCount);
  }
  return {};
}

}  // namespace

void AddFace(std::span<const int32_t> corners, Level& level) {
  if (corners.size() >= 3) Ears(corners, level.vertices).AppendTo(level.triangles);
}

absl::Status CheckLinks(std::span<const Link> links) {
  for (size_t i = 0; i < links.size(); ++i) {
    const Link& link = links[i];
    if (InBounds(link.from) && InBounds(link.to) && link.kind < kLinkKindCount && link.cost >= 0 &&
        link.cost <= kMaxCoordinate) {
      continue;
    }
    return absl::InvalidArgumentError(
        absl::StrCat("link ", i + 1, " needs ends within 1,000 km of the origin, a kind below ",
                     kLinkKindCount, " and a cost from 0 to 1,000,000"));
  }
  return absl::OkStatus();
}

absl::Status CheckLevel(const Level& level) {
  const LevelSource source = {level.name};
  if (const std::string fault = TriangleFault(level); !fault.empty()) return source.Error(0, fault);
  const Grid& grid = level.grid;
  if (grid.columns < 0 || grid.rows < 0 ||
      std::ssize(grid.floor) != int64_t{grid.columns} * grid.rows) {
    return source.Error(0, "the grid does not have one cell for each column of each row");
  }
  const absl::Status links = CheckLinks(level.links);
  return links.ok() ? links : source.Error(0, Std(links.message()));
}

std::string HashLevel(const Level& level) {
  ByteWriter writer;
  writer.PutAll(level.vertices);
  writer.PutAll(level.triangles);
  writer.PutAll(level.areas);
  writer.PutLinks(level.links);
  writer.Put(level.is_navmesh, level.grid.columns, level.grid.rows);
  writer.PutAll(std::vector<uint8_t>(level.grid.floor.begin(), level.grid.floor.end()));
  return ContentHash(writer.bytes());
}

absl::Status FinishLevel(Level& level, const LevelLimits& limits) {
  const LevelSource source = {.name = level.name, .limits = limits};
  WITS_RETURN_IF_ERROR(source.CheckTriangleCount(std::ssize(level.triangles) / 3));
  WITS_RETURN_IF_ERROR(CheckLevel(level));
  level.hash = HashLevel(level);
  return absl::OkStatus();
}

absl::StatusOr<Level> ParseLevel(std::string_view name, std::string_view contents, const Axes& axes,
                                 const LevelLimits& limits) {
  const StandardFloatMode float_mode;
  if (contents.starts_with("\xEF\xBB\xBF")) contents.remove_prefix(3);
  const LevelSource source = {name, contents, axes, limits};
  if (contents.starts_with("\xFF\xFE") || contents.starts_with("\xFE\xFF")) {
    return source.Error(0, "the file is UTF-16; save it as UTF-8");
  }
  WITS_ASSIGN_OR_RETURN(const LevelReader read, ReaderFor(source));
  Level level = {.name = std::string(name)};
  WITS_RETURN_IF_ERROR(read(source, level));
  WITS_RETURN_IF_ERROR(FinishLevel(level, limits));
  return level;
}

}  // namespace wits::nav
