#include "cli/scenario/reader.h"

#include <algorithm>
#include <utility>

#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "base/text.h"
#include "cli/scenario/messages.h"
#include "pack/document/bind.h"

namespace wits::scenario {

NodePtr MapAt(const Node& at, std::vector<Entry> entries) {
  auto map = std::make_shared<Node>();
  map->kind = Node::Kind::kMap;
  map->place = at.place;
  map->entries = std::move(entries);
  return map;
}

NodePtr ScalarAt(const Node& at, std::string text) {
  auto scalar = std::make_shared<Node>();
  scalar->kind = Node::Kind::kScalar;
  scalar->place = at.place;
  scalar->text = std::move(text);
  return scalar;
}

bool IsKey(const Entry& entry, std::string_view key) {
  return document::Folded(entry.key->text) == document::Folded(key);
}

void Reader::Unknown(const Node& word, std::string_view what, std::span<const std::string> known) {
  std::string hint = DidYouMean(word.text, known);
  if (hint.empty() && !known.empty() && known.size() <= 20) {
    hint = "; known: " + absl::StrJoin(known.begin(), known.end(), ", ");
  }
  Fault(word, absl::StrCat("unknown ", Absl(what), " ", Quoted(word.text), hint));
}

void Reader::UsePack(const pack::Pack& pack) {
  const auto add = [&](const std::string& what, const auto& things) {
    std::set<std::string>& names = pack_names_[what];
    for (const auto& thing : things) names.insert(thing.name);
  };
  add("archetype", pack.archetypes);
  for (const pack::Archetype& archetype : pack.archetypes) {
    add("skill", archetype.skills);
    add("weapon", archetype.weapons);
    add("tactic", archetype.tactics);
    add("phase", archetype.phases);
    add("task", archetype.tasks);
    add("mutation", archetype.mutations);
  }
}

std::span<const Entry> Reader::Entries(const Node& node) {
  if (node.kind != Node::Kind::kMap && node.kind != Node::Kind::kNull) {
    Fault(node, "expected a map, such as {key: value}");
  }
  return node.entries;
}

std::span<const NodePtr> Reader::Items(const NodePtr& node) {
  if (node->kind == Node::Kind::kList || node->kind == Node::Kind::kNull) return node->items;
  return {&node, 1};
}

void Reader::Map(const Node& node, std::span<const Key> keys) {
  std::vector<const Entry*> found(keys.size());
  for (const Entry& entry : Entries(node)) {
    const auto key = std::ranges::find_if(keys, [&](const Key& k) { return IsKey(entry, k.name); });
    if (key == keys.end()) {
      std::vector<std::string> names(keys.size());
      std::ranges::transform(keys, names.begin(), &Key::name);
      Unknown(*entry.key, "key", names);
    } else if (std::exchange(found[key - keys.begin()], &entry) != nullptr) {
      Fault(*entry.key, "the key " + Quoted(key->name) + " is written twice");
    }
  }
  for (size_t i = 0; i < keys.size(); ++i) {
    if (found[i] != nullptr) keys[i].read(found[i]->value);
  }
}

void Reader::Require(const Node& map, std::string_view key) {
  if (map.Find(key) == nullptr) Fault(map, "the key " + Quoted(key) + " is missing");
}

std::string Reader::Text(const Node& node) {
  if (node.kind != Node::Kind::kScalar) Fault(node, "expected a single value");
  return node.text;
}

double Reader::Number(const Node& node, double min, double max) {
  double number = 0;
  if (!absl::SimpleAtod(node.text, &number) || std::isnan(number)) {
    Fault(node, "expected a number, not " + ShowWritten(node));
  } else if (number < min || number > max) {
    Fault(node, absl::StrCat("expected a number from ", min, " to ", max, ", not ", node.text));
  } else {
    return number;
  }
  return std::clamp(1.0, min, max);
}

uint64_t Reader::Whole(const Node& node, uint64_t max) {
  uint64_t number = 0;
  if (absl::SimpleAtoi(node.text, &number) && number <= max) return number;
  Fault(node, absl::StrCat("expected a whole number from 0 to ", max, ", not ", ShowWritten(node)));
  return 0;
}

Wanted Reader::Range(const Node& node, bool whole) {
  const auto number = [&](const Node& end) {
    return whole ? static_cast<double>(Whole(end, 1'000'000'000)) : Number(end, -1e38, 1e38);
  };
  Wanted wanted = {.place = node.place, .text = ShowWritten(node)};
  if (node.kind != Node::Kind::kMap) {
    wanted.min = wanted.max = number(node);
    return wanted;
  }
  if (node.entries.empty()) Fault(node, "a range needs `min` or `max`");
  Map(node, {{"min", [&](const NodePtr& v) { wanted.min = number(*v); }},
             {"max", [&](const NodePtr& v) { wanted.max = number(*v); }}});
  if (wanted.min > wanted.max) Fault(node, "`min` is above `max`");
  return wanted;
}

// Through a message, so that it is spelt as in a pack.
bool Reader::Flag(const NodePtr& node) {
  v1::PauseDirector holder;
  document::Origins origins;
  document::Mistakes mistakes;
  document::Bind(MapAt(*node, {{ScalarAt(*node, "paused"), node}}), holder, origins, mistakes);
  if (!mistakes.empty() || node->kind != Node::Kind::kScalar) {
    Fault(*node, "expected true or false, not " + ShowWritten(*node));
  }
  return holder.paused();
}

v1::Vector3 Reader::Vector(const NodePtr& node) {
  v1::Vector3 vector;
  if (node->kind == Node::Kind::kNull) {
    Fault(*node, "expected [x, y, z]");
  } else {
    Bind(node, vector);
  }
  return vector;
}

Vec3 Reader::Point(const NodePtr& node) {
  const v1::Vector3 vector = Vector(node);
  return {vector.x(), vector.y(), vector.z()};
}

Named Reader::Entity(const Node& name) {
  if (name.kind != Node::Kind::kScalar) {
    Fault(name, "expected an entity's name");
  } else if (const std::optional<Role> role = cast_.Find(name.text)) {
    return {name.place, *role};
  } else if (IsSpawnName(name.text)) {
    return {name.place, cast_.Foresee(name.text)};
  } else {
    Unknown(name, "entity", cast_.names());
  }
  return {name.place};
}

void Reader::CheckInPack(const Node& name, const std::string& what) {
  const auto names = pack_names_.find(what);
  if (names == pack_names_.end() || names->second.contains(name.text)) return;
  Unknown(name, what, std::vector(names->second.begin(), names->second.end()));
}

void Reader::Bind(const NodePtr& node, Message& message) {
  document::Origins origins;
  document::Bind(Resolved(node, *message.GetDescriptor(), false), message, origins, mistakes_);
}

Pattern Reader::BindPattern(const NodePtr& node, const Message& prototype) {
  const std::shared_ptr<Message> message(prototype.New());
  const NodePtr resolved = Resolved(node, *prototype.GetDescriptor(), true);
  document::Origins origins;
  document::Bind(resolved, *message, origins, mistakes_);
  return {.place = node->place,
          .text = ShowWritten(*node),
          .message = message,
          .written = resolved,
          .count = std::nullopt};
}

NodePtr Reader::Resolved(const NodePtr& node, const google::protobuf::Descriptor& type,
                         bool check_names) {
  if (node->kind == Node::Kind::kNull) return MapAt(*node, {});
  if (node->kind == Node::Kind::kScalar) return node;
  auto copy = std::make_shared<Node>(*node);
  for (NodePtr& item : copy->items) item = Resolved(item, type, check_names);
  for (Entry& entry : copy->entries) {
    const Field* field = FindField(type, entry.key->text);
    if (field != nullptr) entry.value = ResolvedValue(entry.value, *field, check_names);
  }
  return copy;
}

NodePtr Reader::ResolvedValue(const NodePtr& node, const Field& field, bool check_names) {
  if (field.message_type() != nullptr) {
    const bool no_items = field.is_repeated() && node->kind == Node::Kind::kNull;
    return no_items ? node : Resolved(node, *field.message_type(), check_names);
  }
  if (check_names && node->kind == Node::Kind::kNull) Fault(*node, "expected a value");
  const bool none = node->kind == Node::Kind::kScalar && document::Folded(node->text) == "none";
  if (NamesEntity(field)) return ScalarAt(*node, absl::StrCat(none ? 0 : Entity(*node).role));
  if (check_names && field.full_name() == "wits.v1.Decision.mutations") {
    auto list = std::make_shared<Node>(*MapAt(*node, {}));
    list->kind = Node::Kind::kList;
    if (!none) std::ranges::copy(Items(node), std::back_inserter(list->items));
    for (const NodePtr& name : list->items) CheckInPack(*name, "mutation");
    return list;
  }
  const auto names = pack_names_.find(field.name());
  if (!check_names || names == pack_names_.end() || node->text.empty()) return node;
  if (none && !names->second.contains(node->text)) return ScalarAt(*node, "");
  CheckInPack(*node, field.name());
  return node;
}

bool Reader::IsSpawnName(const std::string& name) const {
  const size_t mark = name.rfind('#');
  uint32_t number = 0;
  if (mark == std::string::npos || !absl::SimpleAtoi(name.substr(mark + 1), &number)) return false;
  const auto archetypes = pack_names_.find("archetype");
  return number > 0 &&
         (archetypes == pack_names_.end() || archetypes->second.contains(name.substr(0, mark)));
}

}  // namespace wits::scenario
