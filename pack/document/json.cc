// JSON, with the comments and trailing commas that editors' settings files have made usual. The
// JSON libraries at hand give no places, and YAML's readers refuse some valid JSON.
#include <algorithm>
#include <charconv>
#include <optional>
#include <string>
#include <utility>

#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "base/text.h"
#include "pack/document/encoding.h"
#include "pack/document/syntaxes.h"

namespace wits::document {
namespace {

class JsonReader {
 public:
  explicit JsonReader(Reading& reading)
      : reading_(reading), rest_(reading.source->text), place_{reading.source} {}

  Parsed Read() {
    SkipBlanks();
    if (rest_.empty()) return {.complete = true};
    NodePtr root = ReadValue(1);
    if (root != nullptr && !rest_.empty()) root = Expected("the end of the file");
    if (root == nullptr) return {};
    return {{root}, true};
  }

 private:
  void Skip(size_t size) {
    const std::string_view skipped = rest_.substr(0, size);
    place_ = place_.After(skipped);
    rest_.remove_prefix(skipped.size());
  }

  void SkipBlanks() {
    for (;;) {
      Skip(rest_.find_first_not_of(" \t\n"));
      if (rest_.starts_with("//")) {
        Skip(rest_.find('\n'));
      } else if (rest_.starts_with("/*") && rest_.find("*/", 2) != std::string_view::npos) {
        Skip(rest_.find("*/", 2) + 2);
      } else if (rest_.starts_with("\u00a0")) {
        Skip(2);
      } else {
        return;
      }
    }
  }

  bool Take(char sign) {
    if (!rest_.starts_with(sign)) return false;
    Skip(1);
    SkipBlanks();
    return true;
  }

  std::nullptr_t Fail(const Place& place, std::string message) {
    reading_.mistakes.Add(place, std::move(message));
    return nullptr;
  }

  std::nullptr_t Expected(const std::string& wanted, const char* hint = "") {
    if (rest_.empty()) return Fail(place_, "the file ends where JSON needs " + wanted);
    if (StartsWithCurlyQuote(rest_)) hint = "; that is a curly quote, and JSON needs a straight \"";
    if (rest_[0] == '\'') hint = "; JSON takes double quotes, not single ones";
    const size_t size = std::max(WordSize(), CharacterSize(rest_));
    return Fail(place_,
                absl::StrCat("expected ", wanted, ", not ", Quoted(rest_.substr(0, size)), hint));
  }

  size_t WordSize() const {
    const auto in_word = [](char c) {
      return absl::ascii_isalnum(c) || c == '.' || c == '+' || c == '-' || c == '_';
    };
    return std::ranges::find_if_not(rest_, in_word) - rest_.begin();
  }

  NodePtr ReadValue(int64_t depth) {
    if (rest_.starts_with('"')) return ReadString();
    if (!rest_.starts_with('{') && !rest_.starts_with('[')) return ReadWord();
    if (!reading_.budget.AllowsDepth(depth, place_, reading_.mistakes)) return nullptr;
    const bool is_map = rest_[0] == '{';
    const char close = is_map ? '}' : ']';
    Node node{.kind = is_map ? Node::Kind::kMap : Node::Kind::kList, .place = place_};
    Take(rest_[0]);
    while (!Take(close)) {
      if (!(is_map ? ReadEntry(depth, node) : ReadItem(depth, node))) return nullptr;
      if (!Take(',') && !rest_.starts_with(close)) {
        return Expected(absl::StrCat("a comma or the ", std::string(1, close), " that closes line ",
                                     node.place.line));
      }
    }
    reading_.DropRepeatedKeys(node.entries);
    return reading_.Keep(std::move(node));
  }

  bool ReadItem(int64_t depth, Node& list) {
    return list.items.emplace_back(ReadValue(depth + 1)) != nullptr;
  }

  bool ReadEntry(int64_t depth, Node& map) {
    const bool digits = !map.entries.empty() && !rest_.empty() && absl::ascii_isdigit(rest_[0]);
    Entry& entry = map.entries.emplace_back();
    entry.key = rest_.starts_with('"')
                    ? ReadString()
                    : Expected("a key in double quotes",
                               digits ? "; a decimal comma must be written as a point" : "");
    if (entry.key == nullptr) return false;
    entry.value = Take(':') ? ReadValue(depth + 1) : Expected("a colon after the key");
    return entry.value != nullptr;
  }

  // A number is kept as written; the schema's reader judges it, NaN and Infinity included.
  NodePtr ReadWord() {
    const std::string word(rest_.substr(0, WordSize()));
    const std::string lower = absl::AsciiStrToLower(word);
    const bool number = word.find_first_of("0123456789+-.") == 0;
    if (!number && lower != "true" && lower != "false" && lower != "null" && lower != "nan" &&
        lower != "infinity") {
      return Expected("a value", word.empty() ? "" : "; text goes in double quotes");
    }
    Node node{lower == "null" ? Node::Kind::kNull : Node::Kind::kScalar, place_, word};
    Skip(word.size());
    SkipBlanks();
    return reading_.Keep(std::move(node));
  }

  NodePtr ReadString() {
    Node node{.kind = Node::Kind::kScalar, .place = place_, .quoted = true};
    Skip(1);
    for (;;) {
      const std::string_view plain = rest_.substr(0, rest_.find_first_of("\"\\\n"));
      node.text += plain;
      Skip(plain.size());
      if (Take('"')) return reading_.Keep(std::move(node));
      if (!rest_.starts_with('\\')) {
        return Fail(node.place, "this quote is not closed on its line by a straight \"");
      }
      if (!ReadEscape(node.text)) return nullptr;
    }
  }

  std::optional<char32_t> TakeCodeUnit() {
    uint32_t unit = 0;
    if (rest_.size() < 6 || !rest_.starts_with("\\u") ||
        std::from_chars(&rest_[2], &rest_[5] + 1, unit, 16).ptr != &rest_[5] + 1) {
      return std::nullopt;
    }
    Skip(6);
    return unit;
  }

  bool ReadEscape(std::string& text) {
    constexpr std::string_view kWritten = "\"\\/bfnrt";
    constexpr std::string_view kMeant = "\"\\/\b\f\n\r\t";
    const Place start = place_;
    if (const size_t i = kWritten.find(rest_.size() > 1 ? rest_[1] : 'u'); i < kWritten.size()) {
      text += kMeant[i];
      Skip(2);
      return true;
    }
    std::optional<char32_t> code = TakeCodeUnit();
    if (code && IsHighSurrogate(*code)) {
      const char32_t low = TakeCodeUnit().value_or(0);
      if (IsLowSurrogate(low)) code = JoinSurrogates(*code, low);
    }
    if (!code || IsHighSurrogate(*code) || IsLowSurrogate(*code)) {
      Fail(start, code ? "this \\u escape is half of a surrogate pair"
                       : "this is not a JSON escape; write a backslash as \\\\, or a path with /");
      return false;
    }
    AppendCharacter(*code, text);
    return true;
  }

  Reading& reading_;
  std::string_view rest_;
  Place place_;
};

}  // namespace

Parsed ReadJson(Reading& reading) { return JsonReader(reading).Read(); }

}  // namespace wits::document
