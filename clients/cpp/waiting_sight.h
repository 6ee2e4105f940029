// Answers about lines of sight that are in no frame yet. Only the latest for each pair is kept.
#pragma once

#include <cstddef>
#include <cstdint>
#include <utility>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "absl/functional/function_ref.h"
#include "clients/cpp/draft.h"

namespace wits::client {

class WaitingSight {
 public:
  bool empty() const { return answers_.empty(); }

  void Put(const SightAnswer& answer);
  // For an answer that is older than those waiting.
  void PutIfAbsent(const SightAnswer& answer);
  // Takes the first `most`, and adds to `frame` those of them that `holds` accepts.
  void Take(int most, absl::FunctionRef<bool(const SightAnswer&)> holds, v1::Frame& frame);

 private:
  std::vector<SightAnswer> answers_;
  absl::flat_hash_map<std::pair<uint64_t, uint64_t>, size_t> places_;  // By viewer and target.
};

}  // namespace wits::client
