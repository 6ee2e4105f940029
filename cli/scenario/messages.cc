#include "cli/scenario/messages.h"

#include <algorithm>
#include <cmath>

#include <google/protobuf/text_format.h>

#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "base/text.h"
#include "pack/document/schema.h"
#include "wits/v1/reply.pb.h"

namespace wits::scenario {
namespace {

using document::Node;

constexpr int kSingle = -1;  // In place of an index, for a field that is not repeated.

bool IsVector(const Message& message) {
  return message.GetDescriptor() == v1::Vector3::descriptor();
}

// Whether a field holds a sentence for people, of which a part will do to match.
bool IsSentence(const Field& field) {
  return field.cpp_type() == Field::CPPTYPE_STRING &&
         (field.name() == "message" || field.name() == "reason" || field.name() == "ruled_out");
}

// One value of a field, repeated or not.
struct Value {
  const Message& owner;
  const Field& field;
  int index = kSingle;

  const Message& message() const {
    return index == kSingle ? owner.GetReflection()->GetMessage(owner, &field)
                            : owner.GetReflection()->GetRepeatedMessage(owner, &field, index);
  }
  float number() const {
    return index == kSingle ? owner.GetReflection()->GetFloat(owner, &field)
                            : owner.GetReflection()->GetRepeatedFloat(owner, &field, index);
  }
  std::string text() const {
    if (field.cpp_type() == Field::CPPTYPE_STRING) {
      return index == kSingle ? owner.GetReflection()->GetString(owner, &field)
                              : owner.GetReflection()->GetRepeatedString(owner, &field, index);
    }
    std::string printed;
    google::protobuf::TextFormat::PrintFieldValueToString(owner, &field, index, &printed);
    return printed;
  }
};

bool ValueMatches(const Value& expected, const Node& written, const Value& actual) {
  if (expected.field.message_type() != nullptr) {
    return Matches(expected.message(), written, actual.message());
  }
  if (expected.field.cpp_type() == Field::CPPTYPE_FLOAT) {
    return IsClose(expected.number(), actual.number());
  }
  if (IsSentence(expected.field) && !expected.text().empty()) {
    return actual.text().find(expected.text()) != std::string::npos;
  }
  return expected.text() == actual.text();
}

bool FieldMatches(const Message& expected, const Field& field, const Node& written,
                  const Message& actual) {
  const google::protobuf::Reflection& reflection = *expected.GetReflection();
  if (!field.is_repeated()) {
    if (field.containing_oneof() != nullptr && !reflection.HasField(actual, &field)) return false;
    return ValueMatches({expected, field}, written, {actual, field});
  }
  const int size = reflection.FieldSize(expected, &field);
  if (size != reflection.FieldSize(actual, &field)) return false;
  for (int i = 0; i < size; ++i) {
    const Node& item = std::ssize(written.items) == size ? *written.items[i] : written;
    if (!ValueMatches({expected, field, i}, item, {actual, field, i})) return false;
  }
  return true;
}

std::string ShowText(const std::string& text) {
  const bool plain = !text.empty() && std::ranges::all_of(text, [](char letter) {
    return absl::ascii_isalnum(letter) ||
           std::string_view("_#.-").find(letter) != std::string::npos;
  });
  return plain ? text : Quoted(text);
}

std::string ShowValue(const Value& value, const Cast& cast) {
  const Field& field = value.field;
  if (NamesEntity(field)) {
    return cast.NameOf(value.owner.GetReflection()->GetUInt64(value.owner, &field));
  }
  if (field.message_type() != nullptr) return Show(value.message(), cast);
  if (field.enum_type() != nullptr) {
    const auto* known = field.enum_type()->FindValueByName(value.text());
    return known == nullptr ? value.text() : document::WordOf(*known);
  }
  if (field.cpp_type() == Field::CPPTYPE_FLOAT) return absl::StrCat(value.number());
  if (IsSentence(field)) return absl::StrCat("'", value.text(), "'");
  return ShowText(value.text());
}

// A command's own fields go inside its kind, as a scenario writes them.
void ShowFields(const Message& message, const Cast& cast, std::vector<std::string>& shown) {
  std::vector<const Field*> fields;
  message.GetReflection()->ListFields(message, &fields);
  for (const Field* field : fields) {
    if (field == KindOf(message)) {
      ShowFields(Value{message, *field}.message(), cast, shown);
    } else if (field->full_name() != "wits.v1.Command.id") {
      shown.push_back(absl::StrCat(field->name(), ": ", ShowField(message, *field, cast)));
    }
  }
}

}  // namespace

const Field* FindField(const google::protobuf::Descriptor& type, std::string_view key) {
  const std::string folded = document::Folded(key);
  for (int i = 0; i < type.field_count(); ++i) {
    if (document::Folded(type.field(i)->name()) == folded) return type.field(i);
  }
  return nullptr;
}

std::vector<std::string> FieldNames(const google::protobuf::Descriptor& type) {
  std::vector<std::string> names(type.field_count());
  for (int i = 0; i < type.field_count(); ++i) names[i] = type.field(i)->name();
  return names;
}

const Field* KindOf(const Message& message) {
  const auto* kinds = message.GetDescriptor()->FindOneofByName("kind");
  return kinds == nullptr ? nullptr
                          : message.GetReflection()->GetOneofFieldDescriptor(message, kinds);
}

bool IsClose(double expected, double actual) {
  return std::abs(expected - actual) <= std::max(0.001, 0.001 * std::abs(expected));
}

bool Matches(const Message& expected, const Node& written, const Message& actual) {
  const google::protobuf::Descriptor& type = *expected.GetDescriptor();
  if (written.kind == Node::Kind::kList && IsVector(expected)) {
    return std::ranges::all_of(FieldNames(type), [&](const std::string& axis) {
      return FieldMatches(expected, *type.FindFieldByName(axis), written, actual);
    });
  }
  return std::ranges::all_of(written.entries, [&](const document::Entry& entry) {
    return FieldMatches(expected, *FindField(type, entry.key->text), *entry.value, actual);
  });
}

std::string Show(const Message& message, const Cast& cast) {
  if (IsVector(message)) {
    const auto& v = static_cast<const v1::Vector3&>(message);
    return absl::StrCat("[", v.x(), ", ", v.y(), ", ", v.z(), "]");
  }
  std::vector<std::string> fields;
  ShowFields(message, cast, fields);
  const Field* kind = KindOf(message);
  return absl::StrCat(kind == nullptr ? "" : kind->name() + ": ", "{", absl::StrJoin(fields, ", "),
                      "}");
}

std::string ShowField(const Message& message, const Field& field, const Cast& cast) {
  if (!field.is_repeated()) return ShowValue({message, field}, cast);
  std::vector<std::string> items(message.GetReflection()->FieldSize(message, &field));
  for (int i = 0; i < std::ssize(items); ++i) items[i] = ShowValue({message, field, i}, cast);
  return absl::StrCat("[", absl::StrJoin(items, ", "), "]");
}

std::string ShowWritten(const Node& node) {
  if (node.kind == Node::Kind::kScalar) return ShowText(node.text);
  std::vector<std::string> parts;
  parts.reserve(node.items.size() + node.entries.size());
  for (const document::NodePtr& item : node.items) parts.push_back(ShowWritten(*item));
  for (const document::Entry& entry : node.entries) {
    parts.push_back(absl::StrCat(ShowText(entry.key->text), ": ", ShowWritten(*entry.value)));
  }
  const bool is_list = node.kind == Node::Kind::kList;
  return absl::StrCat(is_list ? "[" : "{", absl::StrJoin(parts, ", "), is_list ? "]" : "}");
}

}  // namespace wits::scenario
