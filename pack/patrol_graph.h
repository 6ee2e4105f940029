// Patrol graphs as BigWorld-style XML: <station> elements with an <id>, a <position>, a <graph> and
// one-way <link> elements. Other elements are passed over.
#pragma once

#include "pack/document/xml_tree.h"
#include "pack/draft.h"

namespace wits::pack {

// Whether the file has stations, and none of the sections of a pack.
bool IsPatrolGraph(const document::XmlElement& root);

// The `stations` of `route`, as nodes for Bind. Null if the file has none for it.
document::NodePtr RouteFromGraph(const document::XmlElement& root, const v1::RouteDef& route,
                                 Draft& draft);

}  // namespace wits::pack
