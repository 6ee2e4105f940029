#pragma once

#include <string>

#include "cli/scenario/cast.h"
#include "wits/v1/explanation.pb.h"

namespace wits::scenario {

// An agent's mind as lines for people: its decision, its threat table and its options.
std::string ShowExplanation(const v1::Explanation& explanation, const Cast& cast);

}  // namespace wits::scenario
