#include "world/batches.h"

#include <algorithm>
#include <numeric>

#include "base/float_mode.h"
#include "world/senses/sleep.h"

namespace wits::world {
namespace {

constexpr size_t kBatchRows = 256;

}  // namespace

void Batches::Group(State& state) {
  const std::span<const Row> awake = AwakeAgents(state);
  const std::vector<int32_t>& archetypes = state.entities.archetype;
  ends_.assign(state.pack.archetypes.size(), 0);
  for (const Row row : awake) ++ends_[archetypes[row]];
  std::exclusive_scan(ends_.begin(), ends_.end(), ends_.begin(), size_t{0});
  rows_.resize(awake.size());
  for (const Row row : awake) rows_[ends_[archetypes[row]]++] = row;

  in_use_ = 0;
  for (size_t first = 0; first < rows_.size();) {
    const int32_t archetype = archetypes[rows_[first]];
    if (in_use_ == batches_.size()) batches_.emplace_back();
    Batch& batch = batches_[in_use_++];
    batch.archetype = &state.pack.archetypes[archetype];
    batch.rows = std::span(rows_).subspan(first, std::min(kBatchRows, ends_[archetype] - first));
    first += batch.rows.size();
  }
}

void Batches::Run(Parallel& parallel, absl::FunctionRef<void(Batch&)> stage) {
  if (rows_.size() < parallel.fewest_items()) {
    for (Batch& batch : std::span(batches_).first(in_use_)) stage(batch);
    return;
  }
  parallel.For(in_use_, [&](size_t index) {
    const StandardFloatMode mode;
    stage(batches_[index]);
  });
}

void Batches::Collect(Outbox& out) {
  for (Batch& batch : batches_) out.Take(batch.out);
}

}  // namespace wits::world
