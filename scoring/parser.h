// Parses an expression and checks its types, emitting its program in the same pass.
#pragma once

#include <optional>
#include <string_view>

#include "scoring/compilation.h"

namespace wits::scoring {

// Returns nothing when `compilation` has an error.
std::optional<Term> Parse(std::string_view text, Compilation& compilation);

}  // namespace wits::scoring
