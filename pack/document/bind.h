// From nodes to a protobuf message of any schema, by reflection.
//
// A message is a map of its fields, and a repeated field is a list or a single value. An enum value
// is written without its prefix. Keys and enum values match in any letter case. A message of just
// x, y and z, such as Vector3, is a list of numbers. The `key` option of wits/v1/document.proto
// adds ranges, required keys, maps of named things (use them in place of `map` fields), short
// forms, and fields that are left as nodes.
#pragma once

#include <google/protobuf/message.h>

#include "pack/document/mistakes.h"
#include "pack/document/node.h"
#include "pack/document/origins.h"

namespace wits::document {

// Fills an empty `message` with all that is right in `node`, and reports the rest.
void Bind(const NodePtr& node, google::protobuf::Message& message, Origins& origins,
          Mistakes& mistakes);

}  // namespace wits::document
