#include "nav/read/godot_text.h"

#include <algorithm>
#include <cmath>

#include "absl/strings/ascii.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_split.h"
#include "base/status.h"
#include "base/text.h"

namespace wits::nav {
namespace {

class GodotScanner {
 public:
  explicit GodotScanner(const LevelSource& source) : source_(source), rest_(source.contents) {}

  absl::StatusOr<std::vector<GodotSection>> Sections() {
    std::vector<GodotSection> sections;
    while (SkipBlanks()) {
      if (rest_[0] == '[') {
        WITS_RETURN_IF_ERROR(ReadHeading(sections.emplace_back()));
      } else if (sections.empty()) {
        return source_.Error(line_, "a Godot file starts with [gd_resource or [gd_scene");
      } else {
        WITS_RETURN_IF_ERROR(ReadPair("\r\n;", sections.back()));
      }
    }
    return sections;
  }

 private:
  char Take() {
    const char letter = rest_[0];
    rest_.remove_prefix(1);
    if (letter == '\n' || (letter == '\r' && !rest_.starts_with('\n'))) ++line_;
    return letter;
  }

  // Skips comments too. Returns whether anything is left.
  bool SkipBlanks() {
    while (!rest_.empty() && (absl::ascii_isspace(rest_[0]) || rest_[0] == ';')) {
      if (Take() == ';') rest_.remove_prefix(std::min(rest_.size(), rest_.find_first_of("\r\n")));
    }
    return !rest_.empty();
  }

  // The text up to one of `ends` that is outside all strings and brackets.
  absl::StatusOr<GodotValue> TakeUntil(std::string_view ends) {
    const GodotValue start = {rest_, line_};
    int64_t depth = 0;
    bool quoted = false;
    while (!rest_.empty() && (quoted || depth > 0 || ends.find(rest_[0]) == std::string::npos)) {
      const char letter = Take();
      if (letter == '"') {
        quoted = !quoted;
      } else if (quoted) {
        if (letter == '\\' && !rest_.empty()) Take();
      } else if (letter == '(' || letter == '[' || letter == '{') {
        ++depth;
      } else if (letter == ')' || letter == ']' || letter == '}') {
        --depth;
      }
    }
    if (quoted || depth != 0) {
      return source_.Error(start.line, "a bracket or quote has no partner; is the file cut short?");
    }
    std::string_view text = start.text.substr(0, start.text.size() - rest_.size());
    text = Std(absl::StripAsciiWhitespace(Absl(text)));
    if (text.size() > 1 && text.starts_with('"')) text = text.substr(1, text.size() - 2);
    return GodotValue{text, start.line};
  }

  absl::Status ReadPair(std::string_view ends, GodotSection& section) {
    WITS_ASSIGN_OR_RETURN(const GodotValue key, TakeUntil("=\r\n"));
    if (rest_.empty() || Take() != '=' || !SkipBlanks()) {
      return source_.Error(key.line, Quoted(key.text) + " has no value; is the file cut short?");
    }
    WITS_ASSIGN_OR_RETURN(const GodotValue value, TakeUntil(ends));
    section.values.emplace(key.text, value);
    return absl::OkStatus();
  }

  absl::Status ReadHeading(GodotSection& section) {
    constexpr std::string_view kEnds = " \t\r\n]";
    section.line = line_;
    Take();
    SkipBlanks();
    WITS_ASSIGN_OR_RETURN(const GodotValue tag, TakeUntil(kEnds));
    section.tag = tag.text;
    while (SkipBlanks() && rest_[0] != ']') WITS_RETURN_IF_ERROR(ReadPair(kEnds, section));
    if (rest_.empty()) return source_.Error(section.line, "no \"]\"; is the file cut short?");
    Take();
    return absl::OkStatus();
  }

  const LevelSource& source_;
  std::string_view rest_;
  int64_t line_ = 1;
};

}  // namespace

absl::StatusOr<std::vector<GodotSection>> ParseGodotText(const LevelSource& source) {
  return GodotScanner(source).Sections();
}

std::optional<std::string_view> TakeGodotArguments(std::string_view& text) {
  for (size_t close = text.find(')'); close != std::string_view::npos; close = text.find(')')) {
    const std::string_view before = text.substr(0, close);
    text.remove_prefix(close + 1);
    const size_t open = before.rfind('(');
    if (open == std::string_view::npos) continue;
    const std::string_view inside = Std(absl::StripAsciiWhitespace(Absl(before.substr(open + 1))));
    if (!inside.starts_with('[')) return inside;
  }
  return std::nullopt;
}

absl::StatusOr<std::vector<float>> ParseGodotNumbers(const LevelSource& source, GodotValue list) {
  std::vector<float> numbers;
  for (const absl::string_view word :
       absl::StrSplit(Absl(list.text), ',', absl::SkipWhitespace())) {
    if (absl::SimpleAtof(word, &numbers.emplace_back()) && std::isfinite(numbers.back())) continue;
    return source.Error(list.line,
                        Quoted(Std(absl::StripAsciiWhitespace(word))) + " is not a finite number");
  }
  return numbers;
}

}  // namespace wits::nav
