// Finds a pack's files on disk, and keeps the pack from reaching outside itself.
#pragma once

#include <cstdint>
#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

#include "absl/status/statusor.h"
#include "pack/load.h"

namespace wits::pack {

// The folder that a pack's files are named from: `path`, or the one that holds it.
std::filesystem::path FolderOf(const std::filesystem::path& path);

// Whether the name ends as that of a file in one of a pack's syntaxes.
bool IsPackDocument(std::string_view name);

// The names of the files in and below a pack's folder, less clutter and scenarios.
absl::StatusOr<std::vector<std::string>> ListFolder(const std::filesystem::path& folder);

// The file at `path`, or the documents in and below the folder there, sorted by name.
absl::StatusOr<std::vector<SourceFile>> ReadDocuments(const std::filesystem::path& path,
                                                      int64_t max_bytes);

// A path that a pack wrote, as SourceFile::name. It is refused if it leads out of the pack.
absl::StatusOr<std::string> NameInPack(const std::string& written);

// The file of that name, in any letter case, unless a link leads out of `folder`.
absl::StatusOr<std::string> ReadInside(const std::filesystem::path& folder,
                                       const std::string& name);

}  // namespace wits::pack
