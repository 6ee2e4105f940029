// The ways in which people's YAML means something else to a parser than it did to them.
#pragma once

#include <string>
#include <string_view>

#include "pack/document/mistakes.h"
#include "pack/document/node.h"

namespace wits::document {

// Makes plain spaces of the blanks that nobody can see and that can mean nothing else: tabs on a
// line with no content, and the no-break spaces of pasted text in an indent or after a key.
std::string WithPlainSpaces(std::string_view text);

// The likely cause of a syntax error at `place` in a designer's words, or "".
std::string LikelyCause(const Place& place);

// Inside {...} and [...], a comma ends a value, even in min(a, b) or 1,5. Reports each such cut and
// joins the pieces again, so that it leads to no further mistakes.
void JoinCutValues(Node& collection, Mistakes& mistakes);

}  // namespace wits::document
