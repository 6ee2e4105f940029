#include "pack/document/print.h"

#include <algorithm>
#include <utility>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "pack/document/scalars.h"
#include "pack/document/schema.h"

namespace wits::document {
namespace {

NodePtr Make(Node node) { return std::make_shared<const Node>(std::move(node)); }

NodePtr TextOrLiteral(std::string text, const Field& field) {
  const bool is_expression = RuleOf(field).expression() != v1::EXPRESSION_KIND_UNSPECIFIED;
  const bool literal = is_expression && (text == "true" || text == "false" || PlainNumber(text));
  return literal ? MakeLiteral(std::move(text)) : MakeText(std::move(text));
}

class Unbinder {
 public:
  explicit Unbinder(const Origins& origins) : origins_(origins) {}

  NodePtr OfMessage(const Message& message, bool named) const {
    const Schema& schema = *message.GetDescriptor();
    std::vector<const Field*> keys = KeysOf(schema, named);
    std::erase_if(keys, [&](const Field* key) { return !IsWritten(message, *key); });
    if (const Field* only = OnlyMap(schema, named)) return OfField(message, *only);
    if (keys.size() == 1 && RuleOf(*keys[0]).bare()) {
      NodePtr value = OfField(message, *keys[0]);
      if (value->kind != Node::Kind::kMap) return value;  // A map would pass for this one's keys.
    }
    Node node{IsPoint(schema) ? Node::Kind::kList : Node::Kind::kMap};
    for (const Field* key : keys) {
      if (node.kind == Node::Kind::kList) {
        node.items.push_back(OfField(message, *key));
      } else {
        node.entries.push_back({MakeText(key->name()), OfField(message, *key)});
      }
    }
    return Make(std::move(node));
  }

 private:
  bool IsWritten(const Message& message, const Field& field) const {
    const auto& reflection = *message.GetReflection();
    if (field.has_presence()) return reflection.HasField(message, &field);
    if (field.is_repeated() && reflection.FieldSize(message, &field) > 0) return true;
    // An empty list is worth writing only where an absent one means something else.
    const v1::KeyRule& rule = RuleOf(field);
    const bool same_as_absent = field.is_repeated() && rule.otherwise().empty() && !rule.required();
    return !same_as_absent && origins_.Get(message, &field) != nullptr;
  }

  NodePtr OfField(const Message& message, const Field& field) const {
    if (!field.is_repeated()) return OfValue(message, field, kWhole);
    const auto& reflection = *message.GetReflection();
    Node node{RuleOf(field).named() ? Node::Kind::kMap : Node::Kind::kList};
    for (int i = 0; i < reflection.FieldSize(message, &field); ++i) {
      if (node.kind == Node::Kind::kList) {
        node.items.push_back(OfValue(message, field, i));
      } else {
        const Message& item = reflection.GetRepeatedMessage(message, &field, i);
        node.entries.push_back({MakeText(NameOf(item)), OfMessage(item, true)});
      }
    }
    return Make(std::move(node));
  }

  NodePtr OfValue(const Message& message, const Field& field, int index) const {
    const auto& reflection = *message.GetReflection();
#define WITS_GET(Name)                                     \
  (index == kWhole ? reflection.Get##Name(message, &field) \
                   : reflection.GetRepeated##Name(message, &field, index))
    switch (field.cpp_type()) {
      case Field::CPPTYPE_INT32:
        return MakeLiteral(absl::StrCat(WITS_GET(Int32)));
      case Field::CPPTYPE_INT64:
        return MakeLiteral(absl::StrCat(WITS_GET(Int64)));
      case Field::CPPTYPE_UINT32:
        return MakeLiteral(absl::StrCat(WITS_GET(UInt32)));
      case Field::CPPTYPE_UINT64:
        return MakeLiteral(absl::StrCat(WITS_GET(UInt64)));
      case Field::CPPTYPE_DOUBLE:
        return MakeLiteral(NumberText(WITS_GET(Double)));
      case Field::CPPTYPE_FLOAT:
        return MakeLiteral(NumberText(WITS_GET(Float)));
      case Field::CPPTYPE_BOOL:
        return MakeLiteral(WITS_GET(Bool) ? "true" : "false");
      case Field::CPPTYPE_ENUM:
        return MakeText(WordOf(*WITS_GET(Enum)));
      case Field::CPPTYPE_STRING:
        return TextOrLiteral(WITS_GET(String), field);
      default:
        return OfMessage(WITS_GET(Message), false);
    }
#undef WITS_GET
  }

  const Origins& origins_;
};

void AppendString(const std::string& text, std::string& json) {
  json += '"';
  for (const char letter : text) {
    if (letter == '"' || letter == '\\') json += '\\';
    if (static_cast<unsigned char>(letter) < ' ') {
      absl::StrAppendFormat(&json, "\\u%04x", letter);
    } else {
      json += letter;
    }
  }
  json += '"';
}

void Append(const Node& node, const std::string& line_start, std::string& json) {
  if (node.quoted) return AppendString(node.text, json);
  if (node.kind == Node::Kind::kNull || node.kind == Node::Kind::kScalar) {
    json += node.kind == Node::Kind::kNull ? "null" : node.text;
    return;
  }
  const bool is_map = node.kind == Node::Kind::kMap;
  const bool one_line = node.entries.empty() && std::ranges::all_of(node.items, [](auto& item) {
                          return item->kind == Node::Kind::kScalar;
                        });
  const std::string inner = line_start + "  ";
  json += is_map ? '{' : '[';
  for (size_t i = 0; i < node.items.size() + node.entries.size(); ++i) {
    if (i > 0) json += one_line ? ", " : ",";
    if (!one_line) json += inner;
    if (is_map) {
      AppendString(node.entries[i].key->text, json);
      json += ": ";
    }
    Append(is_map ? *node.entries[i].value : *node.items[i], inner, json);
  }
  if (!one_line) json += line_start;
  json += is_map ? '}' : ']';
}

}  // namespace

NodePtr Unbind(const Message& message, const Origins& origins) {
  return Unbinder(origins).OfMessage(message, false);
}

std::string ToJson(const Node& node) {
  std::string json;
  Append(node, "\n", json);
  return json + '\n';
}

NodePtr MakeText(std::string text) {
  return Make({.kind = Node::Kind::kScalar, .text = std::move(text), .quoted = true});
}

NodePtr MakeLiteral(std::string text) {
  return Make({.kind = Node::Kind::kScalar, .text = std::move(text)});
}

NodePtr MakeList(std::vector<NodePtr> items) {
  return Make({.kind = Node::Kind::kList, .items = std::move(items)});
}

NodePtr MakeMap(std::vector<Entry> entries) {
  return Make({.kind = Node::Kind::kMap, .entries = std::move(entries)});
}

}  // namespace wits::document
