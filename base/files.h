#pragma once

#include <cstddef>
#include <filesystem>
#include <string>
#include <string_view>

#include "absl/status/statusor.h"

namespace wits {

// The whole file. Errors name the path and the cause.
absl::StatusOr<std::string> ReadFile(const std::filesystem::path& path,
                                     size_t max_bytes = size_t{1} << 30);

// Replaces the file whole or not at all.
absl::Status WriteFile(const std::filesystem::path& path, std::string_view contents);

}  // namespace wits
