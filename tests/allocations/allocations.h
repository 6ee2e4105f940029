// Counts calls of operator new, which this test program replaces.
#pragma once

#include <cstddef>

#include "absl/functional/function_ref.h"

namespace wits::test {

// How many times this thread allocates in `work`.
size_t CountAllocations(absl::FunctionRef<void()> work);

}  // namespace wits::test
