#include "pack/document/origins.h"

#include "pack/document/schema.h"

namespace wits::document {
namespace {

std::pair<int, int> Slot(const Field* field, int index) {
  return {field == nullptr ? 0 : field->number(), index};
}

}  // namespace

NodePtr Origins::Find(const Message& message, std::string_view field, int index) const {
  return Get(message, &FieldOf(message, field), index);
}

Place Origins::PlaceOf(const Message& message, std::string_view field, int index) const {
  const NodePtr node = Find(message, field, index);
  return node != nullptr ? node->place : PlaceOf(message);
}

Place Origins::PlaceOf(const Message& message) const {
  const NodePtr node = Get(message, nullptr);
  return node != nullptr ? node->place : Place();
}

NodePtr Origins::Get(const Message& message, const Field* field, int index) const {
  const auto slots = nodes_.find(&message);
  if (slots == nodes_.end()) return nullptr;
  const auto slot = slots->second.find(Slot(field, index));
  return slot == slots->second.end() ? nullptr : slot->second;
}

void Origins::Set(const Message& message, const Field* field, int index, NodePtr node) {
  nodes_[&message][Slot(field, index)] = std::move(node);
}

void Origins::Begin(const Message& message, NodePtr node) {
  nodes_.erase(&message);
  Set(message, nullptr, kWhole, std::move(node));
}

}  // namespace wits::document
