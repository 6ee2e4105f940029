#include "service/metrics/process.h"

#include <sys/resource.h>
#include <unistd.h>

#include <cstdint>
#include <ctime>
#include <filesystem>
#include <fstream>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"

namespace wits::service {
namespace {

const std::time_t kStartTime = std::time(nullptr);

int64_t CountEntries(const char* folder) {
  int64_t count = 0;
  std::error_code error;
  for (std::filesystem::directory_iterator entry(folder, error);
       !error && entry != std::filesystem::directory_iterator(); entry.increment(error)) {
    ++count;
  }
  return count;
}

}  // namespace

std::string ProcessMetrics() {
  std::string text;
  const auto add = [&text](const char* name, const char* type, const char* help, auto value) {
    absl::StrAppendFormat(&text, "# HELP process_%1$s %2$s\n# TYPE process_%1$s %3$s\n", name, help,
                          type);
    absl::StrAppendFormat(&text, "process_%s %.15g\n", name, static_cast<double>(value));
  };
  int64_t mapped_pages = 0;
  int64_t resident_pages = 0;
  std::ifstream("/proc/self/statm") >> mapped_pages >> resident_pages;
  rlimit files{};
  getrlimit(RLIMIT_NOFILE, &files);
  add("cpu_seconds_total", "counter", "User and system CPU time.",
      static_cast<double>(std::clock()) / CLOCKS_PER_SEC);
  add("resident_memory_bytes", "gauge", "Resident memory.", resident_pages * sysconf(_SC_PAGESIZE));
  add("open_fds", "gauge", "Open file descriptors.", CountEntries("/proc/self/fd"));
  add("max_fds", "gauge", "The limit on open file descriptors.", files.rlim_cur);
  add("threads", "gauge", "Threads.", CountEntries("/proc/self/task"));
  add("start_time_seconds", "gauge", "When the process started, since 1970.", kStartTime);
  return text;
}

}  // namespace wits::service
