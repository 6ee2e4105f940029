#include "pack/document/parse.h"

#include <algorithm>
#include <utility>

#include "absl/container/flat_hash_map.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "base/text.h"
#include "pack/document/encoding.h"
#include "pack/document/syntaxes.h"

namespace wits::document {
namespace {

// Reading recurses, so no setting may lift the limit on nesting above this.
constexpr int64_t kDeepest = 1000;

struct Syntax {
  std::string_view ending;
  Parsed (*read)(Reading&);
};

constexpr Syntax kSyntaxes[] = {{".yaml", ReadYaml}, {".yml", ReadYaml}, {".json", ReadJson}};

const Syntax* SyntaxOf(std::string_view name) {
  for (const Syntax& syntax : kSyntaxes) {
    if (absl::EndsWithIgnoreCase(Absl(name), Absl(syntax.ending))) return &syntax;
  }
  return nullptr;
}

}  // namespace

bool Budget::Spend(int64_t bytes, const Place& place, Mistakes& mistakes) {
  if (exhausted()) return false;
  spent_bytes += bytes;
  if (!exhausted()) return true;
  mistakes.Add(
      place,
      absl::StrCat("with its aliases and names expanded, the text is larger than the limit of ",
                   max_text_bytes, " bytes (max_text_bytes)"));
  return false;
}

bool Budget::AllowsDepth(int64_t depth, const Place& place, Mistakes& mistakes) const {
  const int64_t limit = std::min(max_depth, kDeepest);
  if (depth <= limit) return true;
  mistakes.Add(place, absl::StrCat("nesting is deeper than the limit of ", limit, " (max_depth)"));
  return false;
}

NodePtr Reading::Keep(Node node) {
  if (!budget.Spend(kNodeBytes + std::ssize(node.text), node.place, mistakes)) return nullptr;
  return std::make_shared<const Node>(std::move(node));
}

void Reading::DropRepeatedKeys(std::vector<Entry>& entries) {
  absl::flat_hash_map<std::string, Place> first;
  std::erase_if(entries, [&](const Entry& entry) {
    const auto [earlier, is_new] = first.emplace(entry.key->text, entry.key->place);
    if (!is_new) {
      mistakes.Add(entry.key->place,
                   absl::StrCat(Quoted(entry.key->text), " is repeated; it is first written at ",
                                earlier->second.ToString()));
    }
    return !is_new;
  });
}

bool IsDocumentName(std::string_view name) { return SyntaxOf(name) != nullptr; }

Reading StartReading(const std::string& name, std::string_view bytes, Budget& budget,
                     Mistakes& mistakes) {
  if (std::ssize(bytes) > budget.max_text_bytes) {
    budget.Spend(std::ssize(bytes), StartOf(name), mistakes);
    return {nullptr, budget, mistakes};
  }
  std::shared_ptr<const Source> source = Decode(name, bytes, mistakes);
  if (source != nullptr && source->text.starts_with("```")) {
    mistakes.Add(StartOf(name), "this is a Markdown code fence; remove it, and the one at the end");
    source = nullptr;
  }
  return {std::move(source), budget, mistakes};
}

Parsed Parse(const std::string& name, std::string_view bytes, Budget& budget, Mistakes& mistakes) {
  Reading reading = StartReading(name, bytes, budget, mistakes);
  if (reading.source == nullptr) return {};
  const std::string& text = reading.source->text;
  if (text.starts_with("<") && !text.starts_with("<<")) {
    mistakes.Add(StartOf(name),
                 "this looks like XML; that is read only as a pack, from a file named *.xml");
    return {};
  }
  const Syntax* syntax = SyntaxOf(name);
  Parsed parsed = syntax != nullptr ? syntax->read(reading) : ReadYaml(reading);
  std::erase_if(parsed.documents, [](const auto& root) { return root->kind == Node::Kind::kNull; });
  return parsed;
}

}  // namespace wits::document
