// Path following: where a walker would go if it were alone.
#pragma once

#include <cstdint>
#include <optional>

#include "nav/mesh/mesh.h"
#include "nav/steering/crowd.h"
#include "nav/steering/recall.h"

namespace wits::nav::steering {

struct Intent {
  // Where it will be when this frame's command takes effect. All else is reckoned from there.
  Vec3 at;
  std::optional<Spot> spot;  // The same on the mesh, if the mesh holds it.
  Vec3 velocity;
  Vec3 aim;  // The corner that it makes for.
  bool last_leg = false;
  bool surrounds = false;
  bool on_link = false;
  bool lost = false;
  int32_t passed = 0;
};

// `seconds`, above 0, is how long the command will hold.
Intent FollowPath(const Mesh& mesh, const Body& body, const Walker& walker, const Pending& pending,
                  float seconds, Recall& recall);

}  // namespace wits::nav::steering
