// Where tests find files.
#pragma once

#include <filesystem>
#include <string_view>

#include <gtest/gtest.h>

namespace wits::test {

std::filesystem::path SourcePath(std::string_view relative);
// A path in ../shared, which holds other people's data and is not part of the project.
std::filesystem::path SharedPath(std::string_view relative);
// The `wits` program of this build.
std::filesystem::path WitsProgram();

// An empty folder that is removed with the object.
class TempFolder {
 public:
  TempFolder();
  ~TempFolder();
  TempFolder(const TempFolder&) = delete;
  TempFolder& operator=(const TempFolder&) = delete;

  const std::filesystem::path& path() const { return path_; }
  // Writes a file, making its folders, and returns its path.
  std::filesystem::path Write(std::string_view name, std::string_view contents) const;

 private:
  std::filesystem::path path_;
};

}  // namespace wits::test

#define SKIP_WITHOUT_SHARED()                                     \
  if (!std::filesystem::exists(::wits::test::SharedPath("data"))) \
  GTEST_SKIP() << "../shared is absent"
