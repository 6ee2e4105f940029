// Finds a pack's files on disk, and keeps the pack from reaching outside itself.
#pragma once

#include <cstdint>
#include <filesystem>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "pack/load.h"

namespace wits::pack {

// The folder that a pack's files are named from: `path`, or the one that holds it.
std::filesystem::path FolderOf(const std::filesystem::path& path);

// The file at `path`, or the documents in and below the folder there, sorted by name.
absl::StatusOr<std::vector<SourceFile>> ReadDocuments(const std::filesystem::path& path,
                                                      int64_t max_bytes);

// A path that a pack wrote, as SourceFile::name. It is refused if it leads out of the pack.
absl::StatusOr<std::string> NameInPack(const std::string& written);

// The file of that name, unless a link leads out of `folder`.
absl::StatusOr<std::string> ReadInside(const std::filesystem::path& folder,
                                       const std::string& name);

}  // namespace wits::pack
