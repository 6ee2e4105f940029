#include "pack/compile/keys.h"

#include "absl/strings/str_cat.h"
#include "base/text.h"
#include "pack/document/scalars.h"
#include "pack/document/schema.h"

namespace wits::pack {

using document::Field;
using document::RuleOf;

Keys::Keys(const document::Message& message, std::string path)
    : message_(&message), path_(std::move(path)) {
  static const auto* const kNowhere = new document::Origins;
  origins_ = kNowhere;
}

bool Keys::Has(std::string_view key) const {
  const Field& field = FieldOf(key);
  return field.has_presence() ? message_->GetReflection()->HasField(*message_, &field)
                              : NodeOf(key) != nullptr;
}

bool Keys::HasUnreadKey() const {
  const document::NodePtr node = origins_->Get(*message_, nullptr);
  if (node == nullptr) return false;
  size_t read = 0;
  for (const Field* field : document::FieldsOf(*message_->GetDescriptor())) {
    if (NodeOf(field->name()) == nullptr) continue;
    if (HasUnreadValue(field->name())) return true;
    ++read;
  }
  return node->kind == document::Node::Kind::kMap ? read < node->entries.size() : read == 0;
}

bool Keys::HasUnreadValue(std::string_view key) const {
  const document::NodePtr node = NodeOf(key);
  if (node == nullptr) return false;
  if (!FieldOf(key).is_repeated()) return !Has(key);
  const bool is_single = node->kind == document::Node::Kind::kScalar;
  return Count(key) == 0 && (is_single || !node->items.empty() || !node->entries.empty());
}

int Keys::Count(std::string_view key) const {
  return message_->GetReflection()->FieldSize(*message_, &FieldOf(key));
}

std::string Keys::Text(std::string_view key, int index) const {
  const Field& field = FieldOf(key);
  const auto& reflection = *message_->GetReflection();
  if (index != document::kWhole) return reflection.GetRepeatedString(*message_, &field, index);
  if (field.is_repeated() || (field.has_presence() && !Has(key))) return RuleOf(field).default_();
  return reflection.GetString(*message_, &field);
}

std::vector<std::string> Keys::Texts(std::string_view key) const {
  std::vector<std::string> texts(Count(key));
  for (int i = 0; i < std::ssize(texts); ++i) texts[i] = Text(key, i);
  return texts;
}

double Keys::Number(std::string_view key) const {
  const Field& field = FieldOf(key);
  if (!Has(key)) return document::PlainNumber(RuleOf(field).default_()).value_or(0);
  const auto& reflection = *message_->GetReflection();
  // Adding 0 makes -0 into 0, as it is in the resolved pack.
  return 0.0 + (field.cpp_type() == Field::CPPTYPE_FLOAT ? reflection.GetFloat(*message_, &field)
                                                         : reflection.GetDouble(*message_, &field));
}

int64_t Keys::Whole(std::string_view key) const {
  if (!Has(key)) return static_cast<int64_t>(Number(key));
  const Field& field = FieldOf(key);
  const auto& reflection = *message_->GetReflection();
  return field.cpp_type() == Field::CPPTYPE_INT32 ? reflection.GetInt32(*message_, &field)
                                                  : reflection.GetInt64(*message_, &field);
}

bool Keys::Flag(std::string_view key) const {
  const Field& field = FieldOf(key);
  return Has(key) ? message_->GetReflection()->GetBool(*message_, &field)
                  : RuleOf(field).default_() == "true";
}

int Keys::EnumNumber(std::string_view key) const {
  const Field& field = FieldOf(key);
  if (Has(key)) return message_->GetReflection()->GetEnumValue(*message_, &field);
  const auto& type = *field.enum_type();
  for (int i = 0; i < type.value_count(); ++i) {
    if (document::WordOf(*type.value(i)) == RuleOf(field).default_())
      return type.value(i)->number();
  }
  return 1;
}

Keys Keys::Child(std::string_view key) const {
  return {message_->GetReflection()->GetMessage(*message_, &FieldOf(key)), *origins_, PathOf(key)};
}

std::vector<Keys> Keys::Items(std::string_view key) const {
  const Field& field = FieldOf(key);
  const auto& reflection = *message_->GetReflection();
  std::vector<Keys> items;
  for (int i = 0; i < reflection.FieldSize(*message_, &field); ++i) {
    const document::Message& item = reflection.GetRepeatedMessage(*message_, &field, i);
    const std::string name = RuleOf(field).named() ? document::NameOf(item) : absl::StrCat(i);
    items.emplace_back(item, *origins_, absl::StrCat(PathOf(key), ".", name));
  }
  return items;
}

const Field& Keys::FieldOf(std::string_view key) const { return document::FieldOf(*message_, key); }

document::NodePtr Keys::NodeOf(std::string_view key, int index) const {
  return origins_->Find(*message_, key, index);
}

document::Place Keys::PlaceOf(std::string_view key, int index) const {
  return origins_->PlaceOf(*message_, key, index);
}

std::string Keys::PathOf(std::string_view key, int index) const {
  if (index != document::kWhole) return absl::StrCat(PathOf(key), ".", index);
  if (RuleOf(FieldOf(key)).bare()) return path_;
  return absl::StrCat(path_, path_.empty() ? "" : ".", Absl(key));
}

}  // namespace wits::pack
