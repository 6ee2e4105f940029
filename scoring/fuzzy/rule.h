// Reads "if health is very low and friends is few then fear is high with 0.8".
#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "scoring/fuzzy/model.h"
#include "scoring/fuzzy/settings.h"
#include "scoring/fuzzy/words.h"

namespace wits::scoring::fuzzy {

// `terms` has the names of each variable's terms. Reports every wrong name, but only the first
// fault of grammar.
std::optional<Rule> ReadRule(const Critic& critic, VariableNames variables,
                             std::span<const std::vector<std::string>> terms);

}  // namespace wits::scoring::fuzzy
