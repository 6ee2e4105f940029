// How a demo ends: what happened, and how fast Wits was.
#pragma once

#include <chrono>
#include <cstdint>
#include <mutex>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "clients/arena/examples/example.h"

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
  int64_t frames = 0;
  std::string outcome;  // A sentence.
  std::vector<arena::Moment> story;
  std::vector<std::pair<std::string, int64_t>> counts;
  // These two are only in the JSON.
  std::vector<std::pair<std::string, arena::CountsByName>> counts_by_name;
  std::vector<std::pair<std::string, float>> shares;
  std::vector<std::string> complaints;  // For standard error.
  bool failed = false;
  // These two are known only of a server in this process.
  std::optional<std::string> simd;
  std::optional<Percentiles> step;
  std::optional<Percentiles> round_trip;
};

std::string SummaryText(const Summary& summary);
std::string SummaryJson(const Summary& summary);

}  // namespace wits::cli
