// Events that are in no frame yet.
#pragma once

#include <cstdint>

#include "absl/container/flat_hash_set.h"
#include "absl/functional/function_ref.h"
#include "clients/cpp/draft.h"

namespace wits::client {

// Whether `test` holds for the id of any entity that the event is about.
bool AnyEntity(const v1::Event& event, absl::FunctionRef<bool(uint64_t)> test);

class WaitingEvents {
 public:
  bool empty() const { return events_.empty(); }
  int size() const { return events_.size(); }

  // These two take the contents of their argument.
  void Append(v1::Event& event) { events_.Add()->Swap(&event); }
  void Prepend(Events& earlier);
  // Moves the first `most` to an empty list.
  void Take(int most, Events& taken);
  void DropIf(absl::FunctionRef<bool(const v1::Event&)> test);

  bool AnyAbout(uint64_t id);

 private:
  void ForgetNamed();

  Events events_;
  // The ids in the first `indexed_` events. Filled only on demand, which takes a lagging server or
  // an id used again.
  absl::flat_hash_set<uint64_t> named_;
  int indexed_ = 0;
};

}  // namespace wits::client
