// Compares and shows the protocol's messages by reflection, so that a new command or event needs
// no code in the runner.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "cli/scenario/cast.h"
#include "pack/document/node.h"

namespace wits::scenario {

// In any letter case. Null if there is none.
const Field* FindField(const google::protobuf::Descriptor& type, std::string_view key);
std::vector<std::string> FieldNames(const google::protobuf::Descriptor& type);
// The field that is set in a message's `kind`. Null if it has none.
const Field* KindOf(const Message& message);

// Within 0.1% or 0.001.
bool IsClose(double expected, double actual);
// Whether `actual` agrees with `expected` in each field that `written` has a key for.
bool Matches(const Message& expected, const document::Node& written, const Message& actual);

// As a scenario would write them.
std::string Show(const Message& message, const Cast& cast);
std::string ShowField(const Message& message, const Field& field, const Cast& cast);
std::string ShowWritten(const document::Node& node);

}  // namespace wits::scenario
