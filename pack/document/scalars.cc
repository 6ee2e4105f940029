#include "pack/document/scalars.h"

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <string>
#include <utility>

#include "absl/strings/ascii.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_replace.h"
#include "base/status.h"
#include "base/text.h"
#include "pack/document/encoding.h"
#include "pack/document/schema.h"

namespace wits::document {
namespace {

using google::protobuf::Reflection;

template <typename... Parts>
absl::Status Mistake(const Parts&... parts) {
  return absl::InvalidArgumentError(absl::StrCat(parts...));
}

std::string Trimmed(const std::string& text) {
  std::string spaced = absl::StrReplaceAll(text, {{"\u00a0", " "}});
  absl::StripAsciiWhitespace(&spaced);
  return spaced;
}

std::optional<bool> Truth(const std::string& text) {
  const std::string word = absl::AsciiStrToLower(text);
  if (word == "true" || word == "yes" || word == "on") return true;
  if (word == "false" || word == "no" || word == "off") return false;
  return std::nullopt;
}

bool IsNotFinite(std::string_view text) {
  text.remove_prefix(std::min(text.find_first_not_of("+-."), text.size()));
  const std::string word = Folded(text);
  return word == "nan" || word == "inf" || word == "infinity";
}

// The number that `text` is, if it is one, in any spelling that leaves no doubt.
absl::StatusOr<std::optional<double>> AnyNumber(std::string text) {
  if (IsNotFinite(text)) {
    return Mistake(" must be a finite number, not ", Quoted(text));
  }
  const std::string written = text;
  text = absl::StrReplaceAll(text, {{"−", "-"}});
  if (text.find_first_not_of("+-0123456789_.") == std::string::npos && !text.starts_with('_')) {
    std::erase(text, '_');
  }
  const size_t comma = text.find(',');
  if (comma == std::string::npos || text.find_first_not_of("+-0123456789,.") != std::string::npos) {
    return PlainNumber(text);
  }
  text[comma] = '.';
  const std::optional<double> number = PlainNumber(text);
  if (number && (text.size() - comma != 4 || std::abs(*number) < 1)) return number;
  return Mistake(" is ", Quoted(written),
                 ", whose comma could be a decimal comma or separate thousands; write a decimal "
                 "point, and thousands with no separator");
}

absl::StatusOr<double> Number(const std::string& text, const Field& field) {
  WITS_ASSIGN_OR_RETURN(const std::optional<double> number, AnyNumber(text));
  if (!number) {
    const std::string& unit = RuleOf(field).unit();
    return Mistake(" takes a plain number", unit.empty() ? "" : " (in " + unit + ")", ", not ",
                   Quoted(text));
  }
  if (const auto problem = RangeProblem(field, *number)) return Mistake(*problem);
  return *number;
}

template <typename Integer>
absl::StatusOr<Integer> Whole(const std::string& text, const Field& field) {
  Integer exact = 0;
  const bool hexadecimal = text.starts_with("0x") || text.starts_with("0X");
  if (hexadecimal ? absl::SimpleHexAtoi(text, &exact) : absl::SimpleAtoi(text, &exact)) {
    if (const auto problem = RangeProblem(field, exact)) return Mistake(*problem);
    return exact;
  }
  WITS_ASSIGN_OR_RETURN(const double number, Number(text, field));
  if (number != std::floor(number) || std::abs(number) > 0x1p53) {
    return Mistake(" takes a whole number that fits in ", sizeof(Integer) * 8, " bits, not ",
                   Quoted(text));
  }
  return static_cast<Integer>(number);
}

absl::Status NotAmong(const std::vector<std::string>& words, const std::string& text) {
  const std::string suggestion = DidYouMean(text, words);
  return Mistake(" cannot be ", Quoted(text),
                 suggestion.empty() ? "; it is one of " + absl::StrJoin(words, ", ") : suggestion);
}

absl::StatusOr<int> EnumNumber(const std::string& text, const Field& field) {
  const auto& type = *field.enum_type();
  for (int i = 0; i < type.value_count(); ++i) {
    const std::string word = WordOf(*type.value(i));
    if (word != "unspecified" && Folded(word) == Folded(text)) return type.value(i)->number();
  }
  return NotAmong(WordsOf(type), text);
}

absl::StatusOr<std::string> ExpressionText(const std::string& text, const Field& field) {
  if (text.empty()) return Mistake(" has no value");
  if (const std::optional<bool> truth = Truth(text)) return *truth ? "true" : "false";
  WITS_ASSIGN_OR_RETURN(const std::optional<double> number, AnyNumber(text));
  if (!number) return text;
  if (const auto problem = RangeProblem(field, *number)) return Mistake(*problem);
  return NumberText(*number);
}

absl::StatusOr<std::string> Text(const Node& scalar, const Field& field) {
  const v1::KeyRule& rule = RuleOf(field);
  if (rule.expression() != v1::EXPRESSION_KIND_UNSPECIFIED) {
    return ExpressionText(Trimmed(scalar.text), field);
  }
  if (rule.words().empty() || !rule.refers().empty()) return scalar.text;
  for (const std::string& word : rule.words()) {
    if (Folded(word) == Folded(scalar.text)) return word;
  }
  return NotAmong({rule.words().begin(), rule.words().end()}, scalar.text);
}

}  // namespace

absl::Status SetScalar(const Node& scalar, const Field& field, Message& message) {
  if (!scalar.quoted && StartsWithCurlyQuote(scalar.text)) {
    return Mistake(" is in curly quotes; use straight ones, or none");
  }
  const auto store = [&](auto value, auto set, auto add) {
    if (value.ok()) {
      (message.GetReflection()->*(field.is_repeated() ? add : set))(&message, &field, *value);
    }
    return value.status();
  };
  const std::string text = Trimmed(scalar.text);
  switch (field.cpp_type()) {
    case Field::CPPTYPE_INT32:
      return store(Whole<int32_t>(text, field), &Reflection::SetInt32, &Reflection::AddInt32);
    case Field::CPPTYPE_INT64:
      return store(Whole<int64_t>(text, field), &Reflection::SetInt64, &Reflection::AddInt64);
    case Field::CPPTYPE_UINT32:
      return store(Whole<uint32_t>(text, field), &Reflection::SetUInt32, &Reflection::AddUInt32);
    case Field::CPPTYPE_UINT64:
      return store(Whole<uint64_t>(text, field), &Reflection::SetUInt64, &Reflection::AddUInt64);
    case Field::CPPTYPE_DOUBLE:
      return store(Number(text, field), &Reflection::SetDouble, &Reflection::AddDouble);
    case Field::CPPTYPE_FLOAT:
      return store(Number(text, field), &Reflection::SetFloat, &Reflection::AddFloat);
    case Field::CPPTYPE_BOOL:
      return store(Flag(text), &Reflection::SetBool, &Reflection::AddBool);
    case Field::CPPTYPE_ENUM:
      return store(EnumNumber(text, field), &Reflection::SetEnumValue, &Reflection::AddEnumValue);
    default:
      return store(Text(scalar, field), &Reflection::SetString, &Reflection::AddString);
  }
}

absl::StatusOr<bool> Flag(const std::string& text) {
  if (text == "0" || text == "1") return text == "1";
  if (const std::optional<bool> truth = Truth(text)) return *truth;
  return Mistake(" takes true or false, not ", Quoted(text));
}

std::optional<double> PlainNumber(std::string_view text) {
  double number = 0;
  const bool plain = text.find_first_not_of("+-0123456789.eE") == std::string_view::npos;
  return plain && absl::SimpleAtod(Absl(text), &number) ? std::optional(number) : std::nullopt;
}

}  // namespace wits::document
