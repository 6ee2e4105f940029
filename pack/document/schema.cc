#include "pack/document/schema.h"

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <cstdio>
#include <cstdlib>

#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "base/text.h"

namespace wits::document {
namespace {

constexpr double kBillion = 1e9;

template <typename Number>
std::string ShortestText(Number value) {
  std::array<char, 64> text;
  const bool plain = value == 0 || (std::abs(value) >= 1e-5 && std::abs(value) < 1e15);
  const auto format = plain ? std::chars_format::fixed : std::chars_format::scientific;
  // Adding 0 makes -0 into 0.
  return {text.data(),
          std::to_chars(text.data(), text.data() + text.size(), value + 0, format).ptr};
}

}  // namespace

const Field& FieldOf(const Message& message, std::string_view name) {
  const Field* field = message.GetDescriptor()->FindFieldByName(std::string(name));
  if (field == nullptr) {
    std::fprintf(stderr, "%s has no field %s\n", message.GetTypeName().c_str(),
                 Quoted(name).c_str());
    std::abort();
  }
  return *field;
}

std::vector<const Field*> FieldsOf(const Schema& schema) {
  std::vector<const Field*> fields(schema.field_count());
  for (int i = 0; i < schema.field_count(); ++i) fields[i] = schema.field(i);
  return fields;
}

const v1::KeyRule& RuleOf(const Field& field) { return field.options().GetExtension(v1::key); }

std::string NameOf(const Message& named) {
  return named.GetReflection()->GetString(named, &FieldOf(named, "name"));
}

std::string LabelOf(const Message& message, const Field& field) {
  const Schema& schema = *message.GetDescriptor();
  const bool just_a_value =
      RuleOf(field).bare() && schema.field_count() == 2 && schema.field(0)->name() == "name";
  return Quoted(just_a_value ? NameOf(message) : field.name());
}

std::vector<const Field*> KeysOf(const Schema& schema, bool named) {
  std::vector<const Field*> keys = FieldsOf(schema);
  if (named) std::erase(keys, schema.FindFieldByName("name"));
  return keys;
}

const Field* FindKey(const std::vector<const Field*>& keys, const std::string& written) {
  for (const Field* field : keys) {
    if (field->name() == written) return field;
  }
  const std::string folded = Folded(written);
  const auto found =
      std::ranges::find_if(keys, [&](const Field* key) { return Folded(key->name()) == folded; });
  return found == keys.end() ? nullptr : *found;
}

bool IsPoint(const Schema& schema) {
  if (schema.field_count() < 2 || schema.field_count() > 3) return false;
  return std::ranges::all_of(FieldsOf(schema), [](const Field* field) {
    return field->name() == std::string(1, "xyz"[field->index()]);
  });
}

const Field* BareField(const Schema& schema, bool list) {
  const Field* bare = nullptr;
  for (const Field* field : FieldsOf(schema)) {
    if (RuleOf(*field).bare() && (bare == nullptr || list)) bare = field;
  }
  return bare;
}

const Field* OnlyMap(const Schema& schema, bool named) {
  if (schema.field_count() != 1 + named) return nullptr;
  const Field* last = schema.field(named ? 1 : 0);
  return RuleOf(*last).bare() && RuleOf(*last).named() ? last : nullptr;
}

std::string WordOf(const google::protobuf::EnumValueDescriptor& value) {
  // The prefix is the type's name, with "_" after each of its words.
  const std::string& type = value.type()->name();
  const size_t prefix = type.size() + std::ranges::count_if(type, absl::ascii_isupper);
  const bool prefixed = Folded(value.name().substr(0, prefix)) == Folded(type);
  return absl::AsciiStrToLower(value.name().substr(prefixed ? prefix : 0));
}

std::vector<std::string> WordsOf(const google::protobuf::EnumDescriptor& type) {
  std::vector<std::string> words(type.value_count());
  for (int i = 0; i < type.value_count(); ++i) words[i] = WordOf(*type.value(i));
  std::erase(words, "unspecified");
  return words;
}

std::string Range::ToString() const {
  return absl::StrCat(above ? "above " : "from ", NumberText(min), above ? " and up to " : " to ",
                      NumberText(max));
}

Range RangeOf(const Field& field) {
  const v1::KeyRule& rule = RuleOf(field);
  const Field::CppType type = field.cpp_type();
  const bool is_unsigned = type == Field::CPPTYPE_UINT32 || type == Field::CPPTYPE_UINT64;
  const double most = type == Field::CPPTYPE_INT64    ? 0x1p63
                      : type == Field::CPPTYPE_UINT64 ? 0x1p64
                                                      : kBillion;
  Range range{is_unsigned ? 0 : -most, rule.has_max() ? rule.max() : most, rule.has_above()};
  if (rule.has_min()) range.min = rule.min();
  if (rule.has_above()) range.min = rule.above();
  return range;
}

std::optional<std::string> RangeProblem(const Field& field, double value) {
  const Range range = RangeOf(field);
  // A float is judged as it will be kept, too: 1e-50 is not above 0.
  if (range.Holds(value) && (!range.above || static_cast<float>(value) > range.min)) {
    return std::nullopt;
  }
  const std::string& unit = RuleOf(field).unit();
  const bool as_float = std::abs(value) < kBillion && static_cast<float>(value) == value;
  const std::string written = std::isnan(value) ? "undefined (NaN)"
                              : as_float        ? NumberText(static_cast<float>(value))
                                                : NumberText(value);
  return absl::StrCat(" must be ", range.ToString(), unit.empty() ? "" : " ", unit, ", but is ",
                      written);
}

std::string NumberText(double value) { return ShortestText(value); }
std::string NumberText(float value) { return ShortestText(value); }

}  // namespace wits::document
