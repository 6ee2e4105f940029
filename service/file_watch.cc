#include "service/file_watch.h"

#include <sys/stat.h>

#include <set>
#include <system_error>
#include <utility>

#include "base/hash.h"

namespace wits::service {
namespace {

// A sum, so that the order in which a folder lists its files does not matter.
uint64_t Fingerprint(const std::filesystem::path& path,
                     std::set<std::pair<dev_t, ino_t>>& folders) {
  struct stat facts{};
  if (stat(path.c_str(), &facts) != 0) return 0;
  uint64_t print = HashBytes(path.native());
  if (!S_ISDIR(facts.st_mode)) {
    for (const int64_t fact : {facts.st_size, facts.st_ctim.tv_sec, facts.st_ctim.tv_nsec}) {
      print = Mix(print, fact);
    }
    return Mix(print, facts.st_ino);
  }
  if (!folders.emplace(facts.st_dev, facts.st_ino).second) return 0;  // Links can make a loop.
  std::error_code error;
  for (std::filesystem::directory_iterator entry(path, error);
       !error && entry != std::filesystem::directory_iterator(); entry.increment(error)) {
    if (!entry->path().filename().native().starts_with('.')) {
      print += Fingerprint(entry->path(), folders);
    }
  }
  return print;
}

}  // namespace

FileWatch::FileWatch(std::vector<std::filesystem::path> paths)
    : paths_(std::move(paths)), reported_(Look()), seen_(reported_) {}

bool FileWatch::Changed() {
  const uint64_t now = Look();
  return std::exchange(seen_, now) == now && std::exchange(reported_, now) != now;
}

uint64_t FileWatch::Look() const {
  std::set<std::pair<dev_t, ino_t>> folders;
  uint64_t print = 0;
  for (const std::filesystem::path& path : paths_) print += Fingerprint(path, folders);
  return print;
}

}  // namespace wits::service
