// The ways in which people's YAML means something else to a parser than it did to them.
#pragma once

#include <string>

#include "pack/document/mistakes.h"
#include "pack/document/node.h"

namespace wits::document {

// Turns tabs into spaces on lines that hold nothing else, or only a comment.
std::string WithoutIdleTabs(std::string text);

// The likely cause of a syntax error at `place` in a designer's words, or "".
std::string LikelyCause(const Place& place);

// Inside {...} and [...], a comma ends a value, even in min(a, b) or 1,5. Reports each such cut and
// joins the pieces again, so that it leads to no further mistakes.
void JoinCutValues(Node& collection, Mistakes& mistakes);

}  // namespace wits::document
