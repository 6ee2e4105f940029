#include "cli/scenario/find.h"

#include <algorithm>
#include <array>
#include <utility>

#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_split.h"
#include "base/files.h"
#include "pack/document/encoding.h"
#include "pack/document/parse.h"

namespace wits::scenario {
namespace {

namespace fs = std::filesystem;
using document::Node;
using document::NodePtr;

std::string NameOf(const Node& root) {
  const Node* written = root.Find("name");
  std::string name = written == nullptr ? "" : written->text;
  std::ranges::replace_if(name, absl::ascii_iscntrl, ' ');
  absl::StripAsciiWhitespace(&name);
  return name.empty() ? absl::StrCat(root.place.source->name, ":", root.place.line) : name;
}

struct Section {
  size_t lines_before = 0;
  std::string text;
};

std::vector<Section> SplitAtDashes(const std::string& text) {
  std::vector<Section> sections(1);
  size_t count = 0;
  for (const absl::string_view line : absl::StrSplit(text, '\n')) {
    if (line.substr(0, 3) == "---" && (line.size() == 3 || absl::ascii_isspace(line[3]))) {
      sections.push_back({count, ""});
    }
    absl::StrAppend(&sections.back().text, line, "\n");
    ++count;
  }
  return sections;
}

// A slip in one scenario's syntax stops the parser, so each is parsed apart, on its own lines.
std::vector<Found> ParseApart(const fs::path& path, const std::string& text) {
  std::vector<Found> found;
  document::Budget budget;
  for (const Section& section : SplitAtDashes(text)) {
    if (budget.spent_bytes > budget.max_text_bytes) break;
    document::Mistakes mistakes;
    const document::Parsed parsed = document::Parse(
        path.string(), std::string(section.lines_before, '\n') + section.text, budget, mistakes);
    if (mistakes.empty()) {
      for (const NodePtr& root : parsed.documents) {
        found.push_back({NameOf(*root), path.parent_path(), root});
      }
    } else {
      found.push_back({parsed.documents.empty()
                           ? absl::StrCat(path.string(), ":", section.lines_before + 1)
                           : NameOf(*parsed.documents[0]),
                       path.parent_path(), mistakes.ToStatus()});
    }
  }
  return found;
}

std::vector<Found> InFile(const fs::path& path) {
  document::Budget budget;
  const absl::StatusOr<std::string> bytes = ReadFile(path, budget.max_text_bytes);
  if (!bytes.ok()) return {{path.string(), path.parent_path(), bytes.status()}};
  document::Mistakes mistakes;
  const document::Parsed parsed = document::Parse(path.string(), *bytes, budget, mistakes);
  std::vector<Found> found;
  if (mistakes.empty()) {
    for (const NodePtr& root : parsed.documents) {
      found.push_back({NameOf(*root), path.parent_path(), root});
    }
    return found;
  }
  document::Mistakes told;
  if (const auto source = document::Decode(path.string(), *bytes, told)) {
    found = ParseApart(path, source->text);
  }
  if (std::ranges::all_of(found, [](const Found& one) { return one.root.ok(); })) {
    found.push_back({path.string(), path.parent_path(), mistakes.ToStatus()});
  }
  return found;
}

bool LooksLikeScenario(const Found& found) {
  return !found.root.ok() ||
         std::ranges::any_of(std::array{"pack", "entities", "steps"},
                             [&](const char* key) { return (*found.root)->Find(key); });
}

}  // namespace

std::vector<Found> FindScenarios(const fs::path& path) {
  std::error_code error;
  if (!fs::is_directory(path, error)) return InFile(path);
  std::vector<fs::path> files;
  for (fs::recursive_directory_iterator entry(path, error), end; !error && entry != end;
       entry.increment(error)) {
    const std::string name = entry->path().filename().string();
    std::error_code ignored;
    if (name.starts_with('.')) {
      entry.disable_recursion_pending();
    } else if (document::IsDocumentName(name) && !entry->is_directory(ignored)) {
      files.push_back(entry->path());
    }
  }
  std::ranges::sort(files);
  std::vector<Found> found;
  for (const fs::path& file : files) {
    std::vector<Found> more = InFile(file);
    if (std::ranges::any_of(more, LooksLikeScenario)) {
      std::ranges::move(more, std::back_inserter(found));
    }
  }
  if (error) {
    found.push_back(
        {path.string(), path, absl::UnknownError(path.string() + ": " + error.message())});
  }
  return found;
}

}  // namespace wits::scenario
