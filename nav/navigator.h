// The questions that a Terrain and a Ground both answer. Any number of threads may ask at once, an
// answer depends on the question alone, and a thread that is warm allocates nothing.
//
// `mesh` is an index into the agent sizes of the bake. A mesh is where the middle of a body may be,
// so it already keeps the body's radius from every wall.
#pragma once

#include <optional>
#include <vector>

#include "base/vec3.h"
#include "nav/path.h"
#include "nav/shape.h"

namespace wits::nav {

class Mesh;
class Occluder;
class ObstacleTree;

// A piece of the edge of a mesh. With d = b - a, the ground is on the side of (-d.z, 0, d.x).
struct Wall {
  Vec3 a;
  Vec3 b;

  friend bool operator==(const Wall&, const Wall&) = default;
};

class Navigator {
 public:
  Navigator(const Navigator&) = delete;
  Navigator& operator=(const Navigator&) = delete;

  // Reuses the memory of `path`.
  void FindPath(const PathQuery& query, Path& path) const;

  // The nearest ground within `reach` metres, preferring the floor under the point.
  std::optional<Vec3> NearestGround(int mesh, Vec3 point, float reach = 4) const;

  // Where a body ends up that walks straight from `from` towards `to`, sliding along walls. It
  // starts on the nearest ground; with none within 4 m it stays at `from`.
  Vec3 Slide(int mesh, Vec3 from, Vec3 to) const;

  // Whether a body can walk the straight line. Either end may be nearer to a wall than its radius.
  bool CanWalkStraight(int mesh, Vec3 from, Vec3 to) const;

  // Replaces `walls` with those within `radius` of `point` on the ground that it stands on.
  void WallsNear(int mesh, Vec3 point, float radius, std::vector<Wall>& walls) const;

  // Whether no triangle of the level, and no obstacle but those ignored, lies between two points.
  bool ClearLine(Vec3 from, Vec3 to, std::optional<ObstacleId> ignored = {},
                 std::optional<ObstacleId> also_ignored = {}) const;

  // A point inside each polygon of the largest connected piece of ground, in a fixed order. Empty
  // for the open plane.
  std::vector<Vec3> MainGround(int mesh) const;

  // The outline of every polygon, for drawing. Empty for the open plane.
  std::vector<std::vector<Vec3>> Polygons(int mesh) const;

  int mesh_count() const { return mesh_count_; }
  // For the rest of nav/. An index out of range gives the nearest that is in range.
  const Mesh& mesh(int index) const;

 protected:
  Navigator() = default;
  ~Navigator() = default;

  // The derived class owns what these point to.
  void UseMeshes(const Mesh* meshes, int count);
  void UseOccluder(const Occluder* occluder) { occluder_ = occluder; }
  void UseObstacles(const ObstacleTree* obstacles) { obstacles_ = obstacles; }
  // Answers as `other` does.
  void UseAllOf(const Navigator& other);

 private:
  const Mesh* meshes_ = nullptr;
  int mesh_count_ = 0;
  const Occluder* occluder_ = nullptr;
  const ObstacleTree* obstacles_ = nullptr;
};

}  // namespace wits::nav
