#pragma once

#include <string>

#include "cli/scenario/cast.h"
#include "wits/v1/explanation.pb.h"

namespace wits::scenario {

// An agent's mind as lines for people: its decision, senses, threat table, options, scripts and
// mood.
std::string ShowExplanation(const v1::Explanation& explanation, const Cast& cast);

}  // namespace wits::scenario
