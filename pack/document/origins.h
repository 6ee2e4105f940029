// Where each part of a bound message was written. Messages are known by their addresses, so one
// must stay where it was bound; Merge (merge.h) makes a copy that keeps its origins.
#pragma once

#include <string_view>
#include <utility>

#include "absl/container/flat_hash_map.h"
#include "pack/document/node.h"

namespace google::protobuf {
class FieldDescriptor;
class Message;
}  // namespace google::protobuf

namespace wits::document {

using Message = google::protobuf::Message;
using Field = google::protobuf::FieldDescriptor;

// In place of an index: the field itself, not one of its items.
inline constexpr int kWhole = -1;

class Origins {
 public:
  // The node of a field's value, or of one item of a list of scalars. Null if it was not written,
  // which tells an empty list from an absent one.
  NodePtr Find(const Message& message, std::string_view field, int index = kWhole) const;
  // The place of that value, or else of the message.
  Place PlaceOf(const Message& message, std::string_view field, int index = kWhole) const;
  // The place of a message: its name, if it has one.
  Place PlaceOf(const Message& message) const;

  // For code that builds messages. A null `field` stands for the message itself.
  NodePtr Get(const Message& message, const Field* field, int index = kWhole) const;
  void Set(const Message& message, const Field* field, int index, NodePtr node);
  // Call it for each new message, which may have the address of an old one.
  void Begin(const Message& message, NodePtr node);

 private:
  absl::flat_hash_map<const Message*, absl::flat_hash_map<std::pair<int, int>, NodePtr>> nodes_;
};

}  // namespace wits::document
