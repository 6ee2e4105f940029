// Checks that a world is a pure function, by playing a recording into fresh worlds that are run in
// different ways, and comparing every reply and every saved state.
#pragma once

#include <functional>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "base/parallel.h"
#include "cli/scenario/recording.h"
#include "world/world.h"

namespace wits::scenario {

// A way of running a world that must make no difference.
struct Variant {
  std::string name;                    // Completes "the reply differs ...".
  std::shared_ptr<Parallel> parallel;  // Null is serial.
  std::string vector_target;           // Empty is the one in use.
  // Called before each frame; it may replace the world.
  std::function<absl::Status(std::unique_ptr<world::World>&)> before_frame;
};

// A cold restore at every frame, thread counts, jobs run backwards, and each vector target.
absl::StatusOr<std::vector<Variant>> StandardVariants(const world::Setup& setup);

// A failure names the first frame and field that differ from a plain replay's. `recorded_as` is
// like a variant's name, for the recording's own replies.
absl::Status Verify(const world::Setup& setup, const Recording& recording,
                    const std::string& recorded_as, std::span<const Variant> variants);

}  // namespace wits::scenario
