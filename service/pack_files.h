// The packs of --pack: loaded at the start, and again whenever their files change.
#pragma once

#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "absl/status/status.h"
#include "service/facilities.h"
#include "service/file_watch.h"

namespace wits::service {

class PackFiles {
 public:
  explicit PackFiles(Facilities& facilities) : facilities_(facilities) {}

  // An error lists every mistake of every pack.
  absl::Status Load();
  // A pack with mistakes is logged, and replaces nothing.
  void ReloadChanged();

 private:
  struct Source {
    std::filesystem::path path;
    std::string name;
    FileWatch watch;
    std::optional<FileWatch> named;  // For a pack of one file, the others that it names.
    std::string hash;
    std::string mistakes;  // Of the last load.
    Clock::time_point retry_at;
  };

  absl::Status Load(Source& source);
  void Reload(Source& source);

  Facilities& facilities_;
  std::vector<Source> sources_;
};

}  // namespace wits::service
