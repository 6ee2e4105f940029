// From a bound message back to nodes, and from nodes to JSON.
#pragma once

#include <string>
#include <vector>

#include "pack/document/node.h"
#include "pack/document/origins.h"

namespace wits::document {

// What Bind reads back as the same message. Equal messages give equal nodes: keys come in the
// schema's order, and short forms are used wherever they can be.
NodePtr Unbind(const Message& message, const Origins& origins);

// Indented, with a final line break. A scalar that is not `quoted` must be a JSON number, true or
// false.
std::string ToJson(const Node& node);

NodePtr MakeText(std::string text);
NodePtr MakeLiteral(std::string text);
NodePtr MakeList(std::vector<NodePtr> items);
NodePtr MakeMap(std::vector<Entry> entries);

}  // namespace wits::document
