#include "cli/scenario/read_step.h"

#include <algorithm>
#include <utility>

#include "cli/scenario/messages.h"
#include "cli/scenario/read_entity.h"
#include "cli/scenario/read_expectation.h"

namespace wits::scenario {
namespace {

using google::protobuf::Descriptor;
using N = const NodePtr&;

// Takes a key out of `entries`, and returns its value or null.
NodePtr Extract(std::vector<Entry>& entries, std::string_view key) {
  const auto found = std::ranges::find_if(entries, [&](const Entry& e) { return IsKey(e, key); });
  if (found == entries.end()) return nullptr;
  NodePtr value = found->value;
  entries.erase(found);
  return value;
}

std::vector<std::string> KindNames(const Descriptor& type) {
  const google::protobuf::OneofDescriptor& kinds = *type.FindOneofByName("kind");
  std::vector<std::string> names(kinds.field_count());
  for (int i = 0; i < kinds.field_count(); ++i) names[i] = kinds.field(i)->name();
  return names;
}

const Field* ReadKind(const Node& word, const Descriptor& type, std::string_view what,
                      Reader& reader) {
  const Field* kind = FindField(type, word.text);
  if (kind != nullptr && kind->containing_oneof() != nullptr) return kind;
  reader.Unknown(word, what, KindNames(type));
  return nullptr;
}

// The kind of a map such as {damage: {...}}, or null after a mistake.
const Field* ReadOnlyKind(const Node& map, const Descriptor& type, const std::string& what,
                          Reader& reader) {
  if (map.entries.size() == 1) return ReadKind(*map.entries[0].key, type, what, reader);
  for (const Entry& entry : map.entries) {
    std::vector<std::string> known = KindNames(type);
    if (what != "event") known.emplace_back("count");
    if (std::ranges::none_of(known, [&](const std::string& key) { return IsKey(entry, key); })) {
      reader.Unknown(*entry.key, "key", known);
      return nullptr;
    }
  }
  reader.Fault(map, "expected one " + what + ", such as {" + KindNames(type)[0] + ": {...}}");
  return nullptr;
}

EventKeys ReadEvent(const NodePtr& node, Reader& reader) {
  EventKeys keys;
  keys.place = node->place;
  const Field* kind = ReadOnlyKind(*node, *v1::Event::descriptor(), "event", reader);
  if (kind == nullptr) return keys;
  NodePtr body = node->entries[0].value;
  if (kind->number() == v1::Event::kResultFieldNumber) {
    reader.Require(*body, "command");
    reader.Require(*body, "outcome");
    std::vector<Entry> entries = body->entries;
    if (const NodePtr command = Extract(entries, "command")) {
      keys.answers = ReadKind(*command, *v1::Command::descriptor(), "command", reader);
    }
    body = MapAt(*body, std::move(entries));
  }
  reader.Bind(body, *v1::Event::GetReflection()->MutableMessage(&keys.event, kind));
  return keys;
}

// From {use_skill: {entity: ogre, skill: swing}} to {entity: ogre, use_skill: {skill: swing}}.
NodePtr ShapedAsMessage(const Entry& written, const Field& kind, Reader& reader) {
  const Descriptor& outer_type = *kind.containing_type();
  std::vector<Entry> outer;
  std::vector<Entry> inner;
  for (const Entry& entry : reader.Entries(*written.value)) {
    const Field* own = FindField(outer_type, entry.key->text);
    if (FindField(*kind.message_type(), entry.key->text) != nullptr) {
      inner.push_back(entry);
    } else if (own != nullptr && own->containing_oneof() == nullptr) {
      outer.push_back(entry);
    } else {
      std::vector<std::string> known = FieldNames(*kind.message_type());
      if (outer_type.FindFieldByName("entity") != nullptr) known.emplace_back("entity");
      reader.Unknown(*entry.key, "key", known);
    }
  }
  outer.push_back({written.key, MapAt(*written.value, std::move(inner))});
  return MapAt(*written.key, std::move(outer));
}

// `what` is the singular of the step's key.
void ReadPatterns(const NodePtr& list, const Message& prototype, const std::string& what,
                  Reader& reader, Step& step) {
  const Descriptor& type = *prototype.GetDescriptor();
  for (const NodePtr& item : Reader::Items(list)) {
    std::vector<Entry> entries;
    if (item->kind == Node::Kind::kScalar && what == "problem") {
      entries.push_back({ScalarAt(*item, "code"), item});
    } else {
      std::ranges::copy(reader.Entries(*item), std::back_inserter(entries));
    }
    const NodePtr count = Extract(entries, "count");
    const NodePtr written = MapAt(*item, entries);
    NodePtr shaped = written;
    if (type.FindOneofByName("kind") != nullptr) {
      const Field* kind = ReadOnlyKind(*written, type, what, reader);
      if (kind == nullptr) continue;
      shaped = ShapedAsMessage(entries[0], *kind, reader);
    } else if (entries.size() == 1 && IsKey(entries[0], what)) {
      shaped = entries[0].value;
    }
    Pattern& pattern = step.patterns.emplace_back(reader.BindPattern(shaped, prototype));
    pattern.place = item->place;
    pattern.text = what + " " + ShowWritten(*written);
    if (count != nullptr) pattern.count = reader.Range(*count, true);
  }
}

}  // namespace

Step ReadStep(const Node& node, Reader& reader) {
  Step step;
  step.place = node.place;
  const auto patterns = [&](const Message& prototype, const char* what) {
    return [&, what](N v) { ReadPatterns(v, prototype, what, reader, step); };
  };
  reader.Require(node, "at");
  reader.Map(node,
             {{"at", [&](N v) { step.at = ToMicros(reader.Number(*v, 0, kLongestSeconds)); }},
              {"skip", [&](N v) { step.skip = reader.Flag(v); }},
              {"add", [&](N v) { step.add = ReadEntities(*v, reader); }},
              {"set", [&](N v) { step.set = ReadEntities(*v, reader); }},
              {"remove",
               [&](N v) {
                 for (N name : Reader::Items(v)) step.remove.push_back(reader.Entity(*name));
               }},
              {"events",
               [&](N v) {
                 for (N event : Reader::Items(v)) step.events.push_back(ReadEvent(event, reader));
               }},
              {"expect", [&](N v) { step.expect = ReadExpectations(*v, reader); }},
              {"commands", patterns(v1::Command::default_instance(), "command")},
              {"decisions", patterns(v1::Decision::default_instance(), "decision")},
              {"threat_tables", patterns(v1::ThreatTable::default_instance(), "threat_table")},
              {"news", patterns(v1::DirectorNews::default_instance(), "news")},
              {"problems", patterns(v1::Problem::default_instance(), "problem")}});
  return step;
}

}  // namespace wits::scenario
