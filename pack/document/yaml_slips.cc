#include "pack/document/yaml_slips.h"

#include <algorithm>
#include <memory>
#include <utility>
#include <vector>

#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_replace.h"
#include "base/text.h"
#include "pack/document/encoding.h"

namespace wits::document {
namespace {

constexpr auto kNowhere = std::string_view::npos;
constexpr size_t kLongestJoin = 4096;
constexpr char kQuoteIt[] =
    "inside {...} or [...], YAML ends a value at every comma; put this expression in quotes";

bool IsPlain(const Node& node) { return node.kind == Node::Kind::kScalar && !node.quoted; }

bool HasOpenBracket(std::string_view text) {
  return std::ranges::count(text, '(') > std::ranges::count(text, ')');
}

bool IsCutInBrackets(const Node& value) {
  return IsPlain(value) && value.text.size() < kLongestJoin && HasOpenBracket(value.text);
}

bool IsCutInNumber(const Node& value, const Node& piece) {
  return IsPlain(value) && IsPlain(piece) && !value.text.empty() && !piece.text.empty() &&
         value.text.size() < kLongestJoin && absl::ascii_isdigit(value.text.back()) &&
         absl::ascii_isdigit(piece.text[0]) &&
         value.place.After(value.text).column + 1 == piece.place.column;
}

NodePtr Joined(const Node& value, const char* joint, const Node& piece) {
  Node joined = value;
  const char* quote = piece.quoted ? "\"" : "";
  absl::StrAppend(&joined.text, joint, quote, piece.text, quote);
  return std::make_shared<const Node>(std::move(joined));
}

// Whether `piece` was cut from `value`, to which it is then joined.
bool Rejoin(NodePtr& value, const Node& piece, bool in_map, Mistakes& mistakes) {
  if (piece.kind != Node::Kind::kScalar) return false;
  if (IsCutInBrackets(*value)) {
    mistakes.Add(value->place, kQuoteIt);
    value = Joined(*value, ", ", piece);
    return true;
  }
  if (!in_map || !IsCutInNumber(*value, piece)) return false;
  mistakes.Add(value->place,
               absl::StrCat("the comma in ", Quoted(value->text + "," + piece.text),
                            " ends the value; write a decimal comma as a point, and thousands "
                            "with no separator"));
  value = Joined(*value, ".", piece);
  return true;
}

}  // namespace

std::string WithPlainSpaces(std::string_view text) {
  std::string plain;
  plain.reserve(text.size());
  while (!text.empty()) {
    const std::string_view line = text.substr(0, std::min(text.find('\n'), text.size() - 1) + 1);
    text.remove_prefix(line.size());
    // Up to the first value, or to the first quote.
    const size_t colon = line.find(':');
    const size_t value = colon == kNowhere ? line.find_first_not_of(" -\u00a0")
                                           : line.find_first_not_of(" \u00a0", colon + 1);
    const std::string_view head = line.substr(0, std::min(value, line.find_first_of("\"'")));
    std::string spaced = absl::StrReplaceAll(Absl(head), {{"\u00a0", " "}});
    spaced += line.substr(head.size());
    const size_t first = std::min(spaced.find_first_not_of(" \t\n"), spaced.size());
    if (first == spaced.size() || spaced[first] == '#') {
      std::replace(spaced.begin(), spaced.begin() + first, '\t', ' ');
    }
    plain += spaced;
  }
  return plain;
}

std::string LikelyCause(const Place& place) {
  std::string_view line = Place{place.source, place.line}.Rest();
  line = line.substr(0, line.find('\n'));
  const std::string_view rest = place.Rest();
  const std::string_view before = line.substr(0, rest.data() - line.data());
  const std::string_view indent = line.substr(0, line.find_first_not_of(" \t\u00a0"));
  if (indent.find('\t') != kNowhere || rest.starts_with('\t')) {
    return "YAML cannot be indented with tabs; use spaces";
  }
  if (line.find("\u00a0") != kNowhere || line.find("\u3000") != kNowhere) {
    return "this line has a no-break or full-width space; use plain spaces";
  }
  if (line.starts_with("<<<<<<<") || line.starts_with("=======") || line.starts_with(">>>>>>>")) {
    return "this is the mark of an unfinished merge";
  }
  if (line.find("：") != kNowhere || line.find("，") != kNowhere) {
    return "this line has a full-width colon or comma; write \": \" and \", \"";
  }
  for (size_t i = 0; i < line.size(); ++i) {
    if (StartsWithCurlyQuote(line.substr(i)))
      return "this line has curly quotes; use straight ones";
  }
  if (HasOpenBracket(before) && before.find(',') != kNowhere &&
      before.find_first_of("{[") != kNowhere) {
    return kQuoteIt;
  }
  if (before.ends_with("\" ") || before.ends_with("' ")) {
    return "a value that starts with a quote ends with it; put the whole of it in other quotes";
  }
  return "";
}

void JoinCutValues(Node& collection, Mistakes& mistakes) {
  std::vector<NodePtr> items;
  for (NodePtr& item : collection.items) {
    if (items.empty() || !Rejoin(items.back(), *item, false, mistakes)) {
      items.push_back(std::move(item));
    }
  }
  collection.items = std::move(items);
  std::vector<Entry> entries;
  for (Entry& entry : collection.entries) {
    const bool lone = entry.value->kind == Node::Kind::kNull && entry.value->text.empty();
    if (entries.empty() || !lone || !Rejoin(entries.back().value, *entry.key, true, mistakes)) {
      entries.push_back(std::move(entry));
    }
  }
  collection.entries = std::move(entries);
}

}  // namespace wits::document
