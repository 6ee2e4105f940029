// Two worlds that must agree. One runs undisturbed. The other runs on threads, is often restored
// from a save, and then has its agents' minds checked.
#pragma once

#include <map>

#include "base/parallel.h"
#include "tests/world/table.h"

namespace wits::test {

class Twins {
 public:
  // Minds are checked for the ids from 1 to `questioned`.
  Twins(const world::Setup& setup, int questioned, int restore_every = 3)
      : plain_(setup), disturbed_(setup), questioned_(questioned), restore_every_(restore_every) {}

  void Send(const v1::Frame& frame);

  const v1::Reply& reply() const { return reply_; }
  int sent(v1::Command::KindCase kind) const { return sent_.contains(kind) ? sent_.at(kind) : 0; }
  Table& plain() { return plain_; }

 private:
  Table plain_;
  Table disturbed_;
  Threads threads_{3};
  int questioned_;
  int restore_every_;
  v1::Reply reply_;
  std::map<v1::Command::KindCase, int> sent_;
};

}  // namespace wits::test
