#include "pack/document/sheet_numbers.h"

#include <algorithm>
#include <optional>
#include <string>
#include <vector>

#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_replace.h"
#include "absl/strings/str_split.h"
#include "base/text.h"
#include "pack/document/scalars.h"

namespace wits::document {
namespace {

// The digits of a whole number that may be in groups of three.
std::optional<std::string> Ungrouped(const std::string& whole, char separator) {
  const std::vector<std::string> groups =
      absl::StrSplit(whole, absl::ByAnyChar(std::string{separator, ' ', '\''}));
  const auto is_three = [](const std::string& group) { return group.size() == 3; };
  if (groups.size() > 1 && (groups[0].empty() || groups[0].size() > 3 || groups[0][0] == '0' ||
                            !std::all_of(groups.begin() + 1, groups.end(), is_three))) {
    return std::nullopt;
  }
  std::string digits = absl::StrJoin(groups, "");
  return std::ranges::all_of(digits, absl::ascii_isdigit) ? std::optional(digits) : std::nullopt;
}

// The plain spelling of `written`, if it is a number where `mark` is the decimal mark. It stays
// text, so that a large id loses no digit.
std::optional<std::string> WithMark(std::string_view written, char mark) {
  if (written.find_first_of("0123456789") == std::string_view::npos) return std::nullopt;
  std::string text = absl::StrReplaceAll(
      Absl(written), {{"−", "-"}, {"\u00a0", " "}, {"\u202f", " "}, {"’", "'"}});
  std::string tail;
  if (text.ends_with('%')) {
    text.pop_back();
    absl::StripTrailingAsciiWhitespace(&text);
    tail = "e-2";
  } else if (const size_t exponent = text.find_first_of("eE"); exponent != std::string::npos) {
    tail = text.substr(exponent);
    text.resize(exponent);
  }
  if (const size_t at = text.find(mark); at != std::string::npos) {
    tail = absl::StrCat(".", text.substr(at + 1), tail);
    text.resize(at);
    if (tail == ".") return std::nullopt;
  }
  const std::string sign = text.starts_with('-') ? "-" : "";
  if (text.starts_with('-') || text.starts_with('+')) text.erase(0, 1);
  const std::optional<std::string> digits = Ungrouped(text, mark == '.' ? ',' : '.');
  if (!digits) return std::nullopt;
  std::string plain = absl::StrCat(sign, *digits, tail);
  return PlainNumber(plain) ? std::optional(plain) : std::nullopt;
}

}  // namespace

bool IsSheetNumber(std::string_view text) { return WithMark(text, '.') || WithMark(text, ','); }

void SheetNumbers::Notice(const Node& cell) {
  const bool with_point = WithMark(cell.text, '.').has_value();
  const bool with_comma = WithMark(cell.text, ',').has_value();
  if (with_point != with_comma) (with_point ? has_decimal_point_ : has_decimal_comma_) = true;
}

bool SheetNumbers::Respell(Node& cell, Mistakes& mistakes) const {
  const std::optional<std::string> with_point = WithMark(cell.text, '.');
  const std::optional<std::string> with_comma = WithMark(cell.text, ',');
  if (!with_point || !with_comma || with_point == with_comma) {
    cell.text = with_point.value_or(with_comma.value_or(cell.text));
    return true;
  }
  if (has_decimal_point_ != has_decimal_comma_) {
    // A point that somebody typed among decimal commas must not become a thousand.
    if (has_decimal_point_ || cell.text.find(',') != std::string::npos) {
      cell.text = has_decimal_point_ ? *with_point : *with_comma;
      return true;
    }
  } else if (!has_decimal_comma_ && separator_ != ';' && cell.text.find(',') == std::string::npos) {
    cell.text = *with_point;
    return true;
  }
  mistakes.Add(cell.place,
               absl::StrCat(Quoted(cell.text),
                            " could have a decimal mark or a separator of thousands; write "
                            "thousands with no separator, and a fraction with more or fewer "
                            "than three digits"));
  return false;
}

}  // namespace wits::document
