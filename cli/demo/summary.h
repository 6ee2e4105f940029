// How a demo ends: what happened, and how fast Wits was.
#pragma once

#include <chrono>
#include <cstdint>
#include <mutex>
#include <optional>
#include <string>
#include <vector>

#include "clients/arena/siege/siege.h"

namespace wits::cli {

struct Percentiles {
  double median = 0;  // Milliseconds.
  double p99 = 0;
};

// Any thread may add to it.
class Timings {
 public:
  void Add(std::chrono::nanoseconds time);
  // By nearest rank. Absent if there are none.
  std::optional<Percentiles> percentiles() const;

 private:
  mutable std::mutex mutex_;
  std::vector<std::chrono::nanoseconds> times_;
};

struct Summary {
  double seconds = 0;  // Of game time.
  arena::Tally tally;
  float nexus_share = 0;  // Of its full HP, at the end.
  // These two are known only of a server in this process.
  std::optional<std::string> simd;
  std::optional<Percentiles> step;
  std::optional<Percentiles> round_trip;
};

std::string SummaryText(const Summary& summary);
std::string SummaryJson(const Summary& summary);

}  // namespace wits::cli
