// From the paths on a command line to the scenarios in them.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "pack/document/node.h"

namespace wits::scenario {

struct Found {
  std::string name;  // Its `name`, or else where it is.
  std::filesystem::path folder;
  absl::StatusOr<document::NodePtr> root;  // An error if the text could not be read.
};

// Those of a file, or of the files in and below a folder, in order of path. A folder may also hold
// packs, which are passed over.
std::vector<Found> FindScenarios(const std::filesystem::path& path);

}  // namespace wits::scenario
