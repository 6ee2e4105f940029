#include "base/files.h"

#include <array>
#include <cerrno>
#include <fstream>
#include <random>
#include <system_error>

#include "absl/strings/str_cat.h"

namespace wits {
namespace {

std::string LastError() { return std::generic_category().message(errno); }

bool WriteInPlace(const std::filesystem::path& path, std::string_view contents) {
  std::ofstream file(path, std::ios::binary);
  file.write(contents.data(), static_cast<std::streamsize>(contents.size()));
  file.close();
  return file.good();
}

}  // namespace

absl::StatusOr<std::string> ReadFile(const std::filesystem::path& path, size_t max_bytes) {
  std::error_code ignored;
  if (std::filesystem::is_directory(path, ignored)) {
    return absl::InvalidArgumentError(absl::StrCat(path.string(), ": is a folder, not a file"));
  }
  std::ifstream file(path, std::ios::binary);
  if (!file) return absl::NotFoundError(absl::StrCat(path.string(), ": ", LastError()));
  std::string contents;
  std::array<char, 1 << 16> block;
  while (file.read(block.data(), block.size()) || file.gcount() > 0) {
    contents.append(block.data(), file.gcount());
    if (contents.size() > max_bytes) {
      return absl::ResourceExhaustedError(
          absl::StrCat(path.string(), ": is larger than the limit of ", max_bytes, " bytes"));
    }
  }
  if (file.bad()) return absl::DataLossError(absl::StrCat(path.string(), ": ", LastError()));
  return contents;
}

absl::Status WriteFile(const std::filesystem::path& path, std::string_view contents) {
  const auto failure = [&](const std::string& cause) {
    return absl::UnavailableError(absl::StrCat(path.string(), ": cannot be written: ", cause));
  };
  std::error_code error;
  // Renaming over a device or a link, such as /dev/stdout, would replace it.
  const std::filesystem::file_status existing = std::filesystem::symlink_status(path, error);
  if (std::filesystem::exists(existing) && !std::filesystem::is_regular_file(existing)) {
    return WriteInPlace(path, contents) ? absl::OkStatus() : failure(LastError());
  }
  std::filesystem::path draft = path;
  draft += absl::StrCat(".", std::random_device()(), ".tmp");
  std::string cause;
  if (WriteInPlace(draft, contents)) {
    std::filesystem::rename(draft, path, error);
    if (!error) return absl::OkStatus();
    cause = error.message();
  } else {
    cause = LastError();
  }
  std::filesystem::remove(draft, error);
  return failure(cause);
}

}  // namespace wits
