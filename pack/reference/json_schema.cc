#include <utility>

#include "absl/strings/str_cat.h"
#include "pack/document/print.h"
#include "pack/reference/reference.h"

namespace wits::pack {
namespace {

using document::Field;
using document::MakeList;
using document::MakeLiteral;
using document::MakeMap;
using document::MakeText;
using document::NodePtr;
using document::RuleOf;
using Entries = std::vector<document::Entry>;

document::Entry Key(const std::string& key, NodePtr value) {
  return {MakeText(key), std::move(value)};
}
document::Entry Key(const std::string& key, const std::string& text) {
  return Key(key, MakeText(text));
}
document::Entry Key(const std::string& key, double number) {
  return Key(key, MakeLiteral(document::NumberText(number)));
}

template <typename Words>
NodePtr Texts(const Words& words) {
  std::vector<NodePtr> items;
  items.reserve(words.size());
  for (const auto& word : words) items.push_back(MakeText(word));
  return MakeList(std::move(items));
}

Entries AnyOf(std::vector<NodePtr> forms) { return {Key("anyOf", MakeList(std::move(forms)))}; }

Entries Number(const Field& field, NodePtr type) {
  const document::Range range = document::RangeOf(field);
  return {Key("type", std::move(type)),
          Key(range.above ? "exclusiveMinimum" : "minimum", range.min), Key("maximum", range.max)};
}

Entries OneValue(const Field& field) {
  const v1::KeyRule& rule = RuleOf(field);
  if (rule.expression() != v1::EXPRESSION_KIND_UNSPECIFIED) {
    using Types = std::vector<std::string>;
    if (rule.expression() == v1::EXPRESSION_KIND_CONDITION) {
      return {Key("type", Texts(Types{"string", "boolean"}))};
    }
    return Number(field, Texts(Types{"string", "number", "boolean"}));
  }
  switch (field.cpp_type()) {
    case Field::CPPTYPE_MESSAGE:
      return {Key("$ref", "#/$defs/" + field.message_type()->name())};
    case Field::CPPTYPE_ENUM:
      return {Key("enum", Texts(document::WordsOf(*field.enum_type())))};
    case Field::CPPTYPE_BOOL:
      return {Key("type", "boolean")};
    case Field::CPPTYPE_FLOAT:
    case Field::CPPTYPE_DOUBLE:
      return Number(field, MakeText("number"));
    case Field::CPPTYPE_STRING:
      // Stations may have numbers for names, and a cell or a term may be a number.
      if (rule.words().empty()) return {Key("type", Texts(std::vector{"string", "number"}))};
      return {Key("type", "string"),
              Key(rule.refers().empty() ? "enum" : "examples", Texts(rule.words()))};
    default:
      return Number(field, MakeText("integer"));
  }
}

Entries Value(const Field& field) {
  if (!field.is_repeated()) return OneValue(field);
  const NodePtr one = MakeMap(OneValue(field));
  if (RuleOf(field).named()) {
    return {Key("type", Texts(std::vector{"object", "null"})), Key("additionalProperties", one)};
  }
  return AnyOf({MakeMap({Key("type", "array"), Key("items", one)}), one});
}

NodePtr Property(const Field& field) {
  const v1::KeyRule& rule = RuleOf(field);
  std::string description = rule.doc();
  if (!rule.unit().empty()) absl::StrAppend(&description, " Unit: ", rule.unit(), ".");
  const std::string usual = rule.default_() + rule.otherwise();
  if (!usual.empty()) absl::StrAppend(&description, " Default: ", usual, ".");
  Entries property = Value(field);
  if (!description.empty()) property.insert(property.begin(), Key("description", description));
  return MakeMap(std::move(property));
}

Entries Definition(const SchemaPart& part) {
  if (const Field* only = document::OnlyMap(*part.schema, part.named)) return Value(*only);
  Entries properties;
  std::vector<std::string> required;
  std::vector<NodePtr> forms;
  if (part.path.empty()) properties.push_back(Key("$schema", MakeMap({Key("type", "string")})));
  for (const Field* key : document::KeysOf(*part.schema, part.named)) {
    properties.push_back(Key(key->name(), Property(*key)));
    if (RuleOf(*key).required()) required.push_back(key->name());
    if (RuleOf(*key).bare()) forms.push_back(MakeMap(Value(*key)));
  }
  if (document::IsPoint(*part.schema)) {
    forms.push_back(
        MakeMap({Key("type", "array"), Key("items", MakeMap(Value(*part.schema->field(0)))),
                 Key("minItems", 2), Key("maxItems", part.schema->field_count())}));
  }
  Entries map = {
      Key("type", required.empty() ? Texts(std::vector{"object", "null"}) : MakeText("object")),
      Key("properties", MakeMap(std::move(properties))),
      Key("additionalProperties", MakeLiteral("false"))};
  if (!required.empty()) map.push_back(Key("required", Texts(required)));
  if (forms.empty()) return map;
  forms.insert(forms.begin(), MakeMap(std::move(map)));
  return AnyOf(std::move(forms));
}

}  // namespace

std::string JsonSchema() {
  Entries schema = {Key("$schema", "https://json-schema.org/draft/2020-12/schema"),
                    Key("title", "Wits pack")};
  Entries definitions;
  for (const SchemaPart& part : SchemaParts()) {
    Entries definition = Definition(part);
    if (part.path.empty()) {
      schema.insert(schema.end(), definition.begin(), definition.end());
    } else {
      definitions.push_back(Key(part.schema->name(), MakeMap(std::move(definition))));
    }
  }
  schema.push_back(Key("$defs", MakeMap(std::move(definitions))));
  return document::ToJson(*MakeMap(std::move(schema)));
}

}  // namespace wits::pack
