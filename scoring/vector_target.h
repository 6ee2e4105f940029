// The instruction set that the kernels run on, chosen at run time.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "absl/status/status.h"

namespace wits::scoring {

// The one in use, such as "AVX2".
std::string VectorTarget();

// Those that this build has and this processor runs, widest first.
std::vector<std::string> VectorTargets();

// Switches the whole process, for checking that results do not depend on the target.
absl::Status UseVectorTarget(std::string_view name);

}  // namespace wits::scoring
