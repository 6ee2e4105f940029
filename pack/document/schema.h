// What a protobuf schema and its `key` options say about how a document is written.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <google/protobuf/descriptor.h>
#include <google/protobuf/message.h>

#include "pack/document/origins.h"
#include "wits/v1/document.pb.h"

namespace wits::document {

using Schema = google::protobuf::Descriptor;

// Aborts if there is none: the name comes from code, never from a file.
const Field& FieldOf(const Message& message, std::string_view name);
std::vector<const Field*> FieldsOf(const Schema& schema);
const v1::KeyRule& RuleOf(const Field& field);

// The key under which a named thing is written.
std::string NameOf(const Message& named);
// What a message calls a field, in quotes: its key, or the name of a thing that is just one value.
std::string LabelOf(const Message& message, const Field& field);
// The keys of a message, which do not include a named thing's name.
std::vector<const Field*> KeysOf(const Schema& schema, bool named);
// The one that is written so, in any letter case, or null.
const Field* FindKey(const std::vector<const Field*>& keys, const std::string& written);

// Whether it has just x, y and perhaps z, and so is written as a list of numbers.
bool IsPoint(const Schema& schema);
// The field that takes a single value, or a list, when that is all that is written; or null.
const Field* BareField(const Schema& schema, bool list);
// The bare map of named things that is a message's only key, and so is written in its place; or
// null.
const Field* OnlyMap(const Schema& schema, bool named);

// MOVEMENT_KEEP_RANGE is written "keep_range".
std::string WordOf(const google::protobuf::EnumValueDescriptor& value);
// Those that can be written: all but "unspecified".
std::vector<std::string> WordsOf(const google::protobuf::EnumDescriptor& type);

struct Range {
  double min = 0;
  double max = 0;
  bool above = false;  // `min` itself is outside.

  bool Holds(double value) const { return (above ? value > min : value >= min) && value <= max; }
  std::string ToString() const;  // Such as "from 0 to 1".
};
Range RangeOf(const Field& field);
// Why a field cannot have this value, if it cannot, in words that follow its label.
std::optional<std::string> RangeProblem(const Field& field, double value);

// The shortest text that reads back as the same number.
std::string NumberText(double value);
std::string NumberText(float value);

}  // namespace wits::document
