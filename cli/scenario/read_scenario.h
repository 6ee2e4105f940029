#pragma once

#include <filesystem>

#include "absl/status/statusor.h"
#include "cli/scenario/read_pack.h"
#include "cli/scenario/scenario.h"

namespace wits::scenario {

// `folder` is the file's. An error lists every mistake, one "file:line:column: message" a line.
absl::StatusOr<Scenario> ReadScenario(const Node& root, const std::filesystem::path& folder,
                                      PackReader& packs);

}  // namespace wits::scenario
