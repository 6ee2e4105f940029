// YAML, from libyaml's events. Unlike yaml-cpp it refuses an unclosed quote, and it tells how each
// scalar was written.
#include <yaml.h>

#include <algorithm>
#include <string>
#include <utility>

#include "absl/container/flat_hash_map.h"
#include "absl/container/flat_hash_set.h"
#include "absl/strings/str_cat.h"
#include "base/text.h"
#include "pack/document/syntaxes.h"
#include "pack/document/yaml_slips.h"

namespace wits::document {
namespace {

std::string Text(const yaml_char_t* text) {
  return text == nullptr ? "" : reinterpret_cast<const char*>(text);
}

bool IsMergeKey(const Node& key) { return key.text == "<<" && !key.quoted; }

class YamlReader {
 public:
  explicit YamlReader(Reading& reading)
      : reading_(reading), text_(WithPlainSpaces(reading.source->text)) {
    yaml_parser_initialize(&parser_);
    yaml_parser_set_encoding(&parser_, YAML_UTF8_ENCODING);
    yaml_parser_set_input_string(&parser_, reinterpret_cast<const yaml_char_t*>(text_.data()),
                                 text_.size());
  }
  ~YamlReader() {
    yaml_event_delete(&event_);
    yaml_parser_delete(&parser_);
  }
  YamlReader(const YamlReader&) = delete;
  YamlReader& operator=(const YamlReader&) = delete;

  Parsed Read() {
    Parsed parsed;
    while (Next()) {
      parsed.complete = event_.type == YAML_STREAM_END_EVENT;
      if (parsed.complete) break;
      if (event_.type != YAML_DOCUMENT_START_EVENT) continue;
      anchors_.clear();
      const NodePtr root = Next() ? ReadNode(1) : nullptr;
      if (root == nullptr) break;
      parsed.documents.push_back(root);
    }
    return parsed;
  }

 private:
  // What an alias stands for, and what writing it out would cost.
  struct Anchor {
    NodePtr node;
    int64_t bytes = 0;
    int64_t height = 0;
  };

  Place PlaceOf(const yaml_mark_t& mark) const {
    return {reading_.source, static_cast<int32_t>(mark.line + 1),
            static_cast<int32_t>(mark.column + 1)};
  }

  bool Next() {
    yaml_event_delete(&event_);
    if (yaml_parser_parse(&parser_, &event_) != 0) return true;
    ReportSyntaxError();
    return false;
  }

  void ReportSyntaxError() {
    const std::string problem = parser_.problem != nullptr ? parser_.problem : "out of memory";
    if (parser_.error == YAML_READER_ERROR) {
      const std::string_view before = std::string_view(text_).substr(0, parser_.problem_offset);
      reading_.mistakes.Add(Place{reading_.source}.After(before), problem);
      return;
    }
    const Place place = PlaceOf(parser_.problem_mark);
    const Place start = parser_.context != nullptr ? PlaceOf(parser_.context_mark) : place;
    // These two are noticed only on a later line than the one at fault.
    const bool unclosed =
        problem.starts_with("found unexpected") && start.Rest().find_first_of("\"'") == 0;
    const bool colonless = problem == "could not find expected ':'";
    const Place at = unclosed || colonless ? start : place;
    std::string message = LikelyCause(at);
    if (message.empty()) {
      message = unclosed    ? "this quote is never closed"
                : colonless ? "this line needs a colon and a space after its key"
                            : Reworded(problem, start);
    }
    reading_.mistakes.Add(at, message);
  }

  static std::string Reworded(const std::string& problem, const Place& start) {
    if (problem.starts_with("did not find expected ',' or ")) {
      return absl::StrCat("expected a comma or the ", problem.substr(problem.size() - 2, 1),
                          " that closes line ", start.line, ", column ", start.column);
    }
    if (problem == "found unexpected ':'") return "a colon needs a space after it";
    if (problem.starts_with("mapping values are not allowed")) {
      return "a key cannot start here; check the indentation and the colon of the line before, or "
             "put a value that holds \": \" in quotes";
    }
    if (problem == "did not find expected key" || problem.ends_with("'-' indicator")) {
      return absl::StrCat("this does not line up with what starts at line ", start.line,
                          ", column ", start.column, "; check the indentation and the brackets");
    }
    return "this is not valid YAML: " + problem;
  }

  NodePtr ReadNode(int64_t depth) {
    const Place place = PlaceOf(event_.start_mark);
    if (event_.type == YAML_ALIAS_EVENT) return ReadAlias(place, depth);
    const auto [anchor, tag] = AnchorAndTag();
    if (!tag.empty() && !tag.starts_with("tag:yaml.org,2002:")) {
      reading_.mistakes.Add(place, "\"!\" starts a tag in YAML; to negate, write \"not\"");
      return nullptr;
    }
    const int64_t spent = reading_.budget.spent_bytes;
    const int64_t outer_deepest = std::exchange(deepest_, depth - 1);
    NodePtr node = event_.type == YAML_SCALAR_EVENT ? ReadScalar(place, !tag.empty())
                                                    : ReadCollection(place, depth);
    if (!anchor.empty()) {
      anchors_[anchor] = {node, reading_.budget.spent_bytes - spent, deepest_ - depth + 1};
    }
    deepest_ = std::max(deepest_, outer_deepest);
    return node;
  }

  std::pair<std::string, std::string> AnchorAndTag() const {
    const auto of = [](const auto& data) { return std::pair(Text(data.anchor), Text(data.tag)); };
    if (event_.type == YAML_SCALAR_EVENT) return of(event_.data.scalar);
    if (event_.type == YAML_SEQUENCE_START_EVENT) return of(event_.data.sequence_start);
    return of(event_.data.mapping_start);
  }

  NodePtr ReadAlias(const Place& place, int64_t depth) {
    const std::string name = Text(event_.data.alias.anchor);
    const auto found = anchors_.find(name);
    if (found == anchors_.end()) {
      std::vector<std::string> known;
      for (const auto& [anchor, unused] : anchors_) known.push_back(anchor);
      std::ranges::sort(known);
      reading_.mistakes.Add(place,
                            absl::StrCat("no anchor ", Quoted(name), " ends before this alias",
                                         DidYouMean(name, known)));
      return nullptr;
    }
    const Anchor& anchor = found->second;
    deepest_ = std::max(deepest_, depth - 1 + anchor.height);
    const bool fits = reading_.budget.AllowsDepth(deepest_, place, reading_.mistakes) &&
                      reading_.budget.Spend(anchor.bytes, place, reading_.mistakes);
    return fits ? anchor.node : nullptr;
  }

  NodePtr ReadScalar(const Place& place, bool tagged) {
    const auto& scalar = event_.data.scalar;
    Node node{Node::Kind::kScalar, place,
              std::string(reinterpret_cast<const char*>(scalar.value), scalar.length),
              scalar.style != YAML_PLAIN_SCALAR_STYLE};
    const std::string& text = node.text;
    if (!node.quoted && !tagged &&
        (text.empty() || text == "~" || text == "null" || text == "Null" || text == "NULL")) {
      node.kind = Node::Kind::kNull;
    }
    return reading_.Keep(std::move(node));
  }

  NodePtr ReadCollection(const Place& place, int64_t depth) {
    if (!reading_.budget.AllowsDepth(depth, place, reading_.mistakes)) return nullptr;
    deepest_ = depth;
    const bool is_map = event_.type == YAML_MAPPING_START_EVENT;
    const bool in_brackets = is_map ? event_.data.mapping_start.style == YAML_FLOW_MAPPING_STYLE
                                    : event_.data.sequence_start.style == YAML_FLOW_SEQUENCE_STYLE;
    Node node{is_map ? Node::Kind::kMap : Node::Kind::kList, place};
    for (;;) {
      if (!Next()) return nullptr;
      if (event_.type == YAML_MAPPING_END_EVENT || event_.type == YAML_SEQUENCE_END_EVENT) break;
      NodePtr item = ReadNode(depth + 1);
      if (item == nullptr) return nullptr;
      if (!is_map) {
        node.items.push_back(std::move(item));
      } else if (!ReadValueOf(item, depth, node)) {
        return nullptr;
      }
    }
    if (in_brackets) JoinCutValues(node, reading_.mistakes);
    reading_.DropRepeatedKeys(node.entries);
    ApplyMergeKey(node.entries);
    return reading_.Keep(std::move(node));
  }

  bool ReadValueOf(const NodePtr& key, int64_t depth, Node& map) {
    NodePtr value = Next() ? ReadNode(depth + 1) : nullptr;
    if (value == nullptr) return false;
    if (key->kind == Node::Kind::kList || key->kind == Node::Kind::kMap) {
      reading_.mistakes.Add(key->place, "a key must be a name, not a list or a map");
    } else {
      map.entries.push_back({key, std::move(value)});
    }
    return true;
  }

  // The merged keys take the place of "<<". A map's own keys win, and then the earlier source.
  void ApplyMergeKey(std::vector<Entry>& entries) {
    const auto merge = std::ranges::find_if(entries, [](auto& e) { return IsMergeKey(*e.key); });
    if (merge == entries.end()) return;
    absl::flat_hash_set<std::string> taken;
    for (const Entry& entry : entries) taken.insert(entry.key->text);
    std::vector<Entry> merged;
    const NodePtr value = merge->value;
    for (const NodePtr& map :
         value->kind == Node::Kind::kList ? value->items : std::vector{value}) {
      if (map->kind != Node::Kind::kMap) {
        reading_.mistakes.Add(merge->key->place, "\"<<\" merges a map or a list of maps");
      }
      for (const Entry& entry : map->entries) {
        if (taken.insert(entry.key->text).second) merged.push_back(entry);
      }
    }
    entries.insert(entries.erase(merge), merged.begin(), merged.end());
  }

  Reading& reading_;
  const std::string text_;
  yaml_parser_t parser_{};
  yaml_event_t event_{};
  absl::flat_hash_map<std::string, Anchor> anchors_;
  int64_t deepest_ = 0;  // The deepest level reached inside the node being read.
};

}  // namespace

Parsed ReadYaml(Reading& reading) { return YamlReader(reading).Read(); }

}  // namespace wits::document
