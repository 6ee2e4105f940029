#include "tests/support/paths.h"

#include <random>
#include <string>

#include "base/files.h"

namespace wits::test {

std::filesystem::path SourcePath(std::string_view relative) {
  return std::filesystem::path(WITS_SOURCE_DIR) / relative;
}

std::filesystem::path SharedPath(std::string_view relative) {
  return std::filesystem::path(WITS_SOURCE_DIR).parent_path() / "shared" / relative;
}

std::filesystem::path WitsProgram() { return std::filesystem::path(WITS_BINARY_DIR) / "wits"; }

TempFolder::TempFolder() {
  do {
    path_ = std::filesystem::temp_directory_path() /
            ("wits-test-" + std::to_string(std::random_device()()));
  } while (!std::filesystem::create_directory(path_));
}

TempFolder::~TempFolder() {
  std::error_code ignored;
  std::filesystem::remove_all(path_, ignored);
}

std::filesystem::path TempFolder::Write(std::string_view name, std::string_view contents) const {
  std::filesystem::path file = path_ / name;
  std::filesystem::create_directories(file.parent_path());
  EXPECT_EQ(WriteFile(file, contents), absl::OkStatus());
  return file;
}

}  // namespace wits::test
