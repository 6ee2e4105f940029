// A scenario's pack, written inline or named by its path.
#pragma once

#include <filesystem>
#include <map>

#include "absl/status/statusor.h"
#include "cli/scenario/scenario.h"

namespace wits::scenario {

class PackReader {
 public:
  // `folder` is the scenario file's. A mistake in an inline pack is told at its place in that file.
  absl::StatusOr<ScenarioPack> Read(const Node& node, const std::filesystem::path& folder);

 private:
  std::map<std::filesystem::path, absl::StatusOr<ScenarioPack>> by_path_;
};

// A path as a scenario wrote it, on any system.
std::filesystem::path PathFrom(const std::filesystem::path& folder, std::string written);

}  // namespace wits::scenario
