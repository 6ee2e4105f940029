// Judges steps once their frame has been answered.
#pragma once

#include <span>

#include "cli/scenario/game.h"
#include "cli/scenario/scenario.h"
#include "clients/cpp/client.h"

namespace wits::scenario {

// `steps` all fell in the last frame, and `replies` are those since the step before them. A failure
// says where, what was expected, what happened, and what the agents concerned have in mind.
absl::Status CheckSteps(std::span<const Step> steps, std::span<const v1::Reply> replies,
                        const Game& game, client::Client& wits);

}  // namespace wits::scenario
