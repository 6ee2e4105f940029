#include "pack/document/node.h"

#include <algorithm>
#include <utility>

#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "pack/document/encoding.h"

namespace wits::document {
namespace {

bool IsBlank(char letter) { return absl::ascii_isspace(letter); }

// What comes before a scalar's text: an anchor, a tag, a quote, or a block's first line.
size_t OpeningSize(std::string_view written, bool quoted) {
  size_t size = 0;
  while (size < written.size() && (written[size] == '&' || written[size] == '!')) {
    size = written.find_first_not_of(" \n", written.find_first_of(" \n", size));
  }
  if (size >= written.size()) return 0;
  if (!quoted) return size;
  const bool block = written[size] == '|' || written[size] == '>';
  return block ? std::min(written.find('\n', size), written.size()) : size + 1;
}

// How many bytes at the start of `written` spell the one character at the start of `meant`.
size_t SpellingSize(std::string_view written, std::string_view meant, char quote) {
  if (quote == '\'' && written.starts_with("''")) return 2;
  if (written.starts_with("&lt;") && meant.starts_with('<')) return 4;
  if (written.starts_with("&gt;") && meant.starts_with('>')) return 4;
  if (written.starts_with("&quot;") && meant.starts_with('"')) return 6;
  if (quote == '"' && written.starts_with("\"\"")) return 2;
  const size_t size = CharacterSize(meant);
  if (quote != '"' || !written.starts_with('\\')) return size;
  if (written.starts_with("\\u")) return size == 4 ? 12 : 6;
  if (written.starts_with("\\U")) return 10;
  return written.starts_with("\\x") ? 4 : 2;
}

// Blanks are folded and escaped in many ways, so they are matched only as runs.
size_t BlankSize(std::string_view written, char quote) {
  size_t size = 0;
  while (size < written.size()) {
    const bool escape = quote == '"' && written[size] == '\\' && size + 1 < written.size() &&
                        std::string_view("nrt \n").find(written[size + 1]) != std::string::npos;
    if (!escape && !IsBlank(written[size])) break;
    size += escape ? 2 : 1;
  }
  return size;
}

}  // namespace

std::string Place::ToString() const {
  return absl::StrCat(source == nullptr ? "" : source->name, ":", line, ":", column);
}

std::string_view Place::Rest() const {
  if (source == nullptr || std::cmp_greater(line, source->line_starts.size())) return {};
  std::string_view rest = std::string_view(source->text).substr(source->line_starts[line - 1]);
  for (int32_t i = 1; i < column && !rest.empty(); ++i) rest.remove_prefix(CharacterSize(rest));
  return rest;
}

Place Place::After(std::string_view text) const {
  Place after = *this;
  for (const char byte : text) {
    if (byte == '\n') {
      ++after.line;
      after.column = 1;
    } else if ((byte & 0xc0) != 0x80) {
      ++after.column;
    }
  }
  return after;
}

Place StartOf(std::string name) {
  return {std::make_shared<const Source>(Source{.name = std::move(name)})};
}

const Node* Node::Find(std::string_view key) const {
  const std::string folded = Folded(key);
  for (const Entry& entry : entries) {
    if (Folded(entry.key->text) == folded) return entry.value.get();
  }
  return nullptr;
}

Place Node::PlaceAt(size_t offset) const {
  const std::string_view written = place.Rest();
  size_t at = OpeningSize(written, quoted);
  const char quote = quoted && at > 0 ? written[at - 1] : '\0';
  const std::string_view meant = text;
  for (size_t i = 0; i < meant.size() && at < written.size(); i += CharacterSize(meant.substr(i))) {
    if (IsBlank(meant[i])) continue;
    at += BlankSize(written.substr(at), quote);
    if (i >= offset) break;
    at += SpellingSize(written.substr(at), meant.substr(i), quote);
  }
  return place.After(written.substr(0, at));
}

std::string Folded(std::string_view word) {
  std::string folded;
  for (const char letter : word) {
    if (letter != '_' && letter != '-' && letter != ' ') folded += absl::ascii_tolower(letter);
  }
  return folded;
}

}  // namespace wits::document
