// A world's state as bytes, and back.
#pragma once

#include <cstdint>

#include "absl/status/statusor.h"
#include "wits/v1/state.pb.h"
#include "world/state.h"

namespace wits::world {

inline constexpr uint32_t kSavedFormat = 1;

// All but the history.
void SaveState(const State& state, v1::SavedWorld& saved);

// Fills the seed, the axes and the limits.
absl::Status RestoreSetup(const v1::SavedWorld& saved, Setup& setup);
// Into a fresh state. What the state's pack no longer has is dropped, unless an agent is one.
absl::Status RestoreState(const v1::SavedWorld& saved, State& state);

}  // namespace wits::world
