// From XML to the nodes that YAML would give. XML does not tell a map from a list, so the schema
// does; docs/formats.md has the rules.
#pragma once

#include "pack/document/mistakes.h"
#include "pack/document/node.h"
#include "pack/document/parse.h"
#include "pack/document/schema.h"
#include "pack/document/xml_tree.h"

namespace wits::document {

// What Bind takes for a message of `schema`. Null if a limit is passed.
NodePtr FromXml(XmlElement root, const Schema& schema, Budget& budget, Mistakes& mistakes);

}  // namespace wits::document
