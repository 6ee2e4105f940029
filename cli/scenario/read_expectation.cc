#include "cli/scenario/read_expectation.h"

#include <string>

#include "absl/strings/str_cat.h"
#include "cli/scenario/messages.h"

namespace wits::scenario {
namespace {

using N = const NodePtr&;

std::span<const Entry> SomeEntries(const Node& node, Reader& reader) {
  if (reader.Entries(node).empty()) reader.Fault(node, "this checks nothing");
  return node.entries;
}

NearCheck ReadNear(const Node& node, Reader& reader) {
  NearCheck near;
  near.distance = {.place = node.place, .text = ShowWritten(node)};
  if ((node.Find("position") == nullptr) == (node.Find("entity") == nullptr)) {
    reader.Fault(node, "write one of `position` and `entity`");
  }
  if (node.Find("beyond") == nullptr) reader.Require(node, "within");
  reader.Map(node, {{"position", [&](N v) { near.position = reader.Point(v); }},
                    {"entity", [&](N v) { near.entity = reader.Entity(*v); }},
                    {"within", [&](N v) { near.distance.max = reader.Number(*v, 0); }},
                    {"beyond", [&](N v) { near.distance.min = reader.Number(*v, 0); }}});
  return near;
}

std::vector<Reader::Key> BodyKeys(Reader& reader, Expectation& expect) {
  const auto sight = [&](bool is_clear) {
    return [&, is_clear](N viewers) {
      if (Reader::Items(viewers).empty()) reader.Fault(*viewers, "this checks nothing");
      for (N name : Reader::Items(viewers))
        expect.sight.push_back({reader.Entity(*name), is_clear});
    };
  };
  return {{"present", [&](N v) { expect.present = reader.Flag(v); }},
          {"hp", [&](N v) { expect.hp = reader.Range(*v); }},
          {"mp", [&](N v) { expect.mp = reader.Range(*v); }},
          {"near", [&](N v) { expect.near = ReadNear(*v, reader); }},
          {"in_sight_of", sight(true)},
          {"hidden_from", sight(false)}};
}

// A key for each field of a decision, such as `mode`.
void AddDecisionKeys(Reader& reader, Expectation& expect, std::vector<Reader::Key>& keys) {
  for (const std::string& name : FieldNames(*v1::Decision::descriptor())) {
    if (name == "entity") continue;
    const auto read = [name, &reader, &expect](N value) {
      const NodePtr map = MapAt(*value, {{ScalarAt(*value, name), value}});
      expect.decision.push_back(reader.BindPattern(map, v1::Decision::default_instance()));
      expect.decision.back().text = name + ": " + ShowWritten(*value);
    };
    keys.push_back({name, read});
  }
}

void AddThreatKeys(Reader& reader, Expectation& expect, std::vector<Reader::Key>& keys) {
  const auto threats = [&](bool is_final) {
    return [&, is_final](N map) {
      for (const auto& [name, value] : SomeEntries(*map, reader)) {
        expect.threats.push_back({reader.Entity(*name), is_final, reader.Range(*value)});
      }
    };
  };
  const auto table = [&](N names) {
    expect.table = {names->place, {}};
    for (N name : Reader::Items(names)) expect.table->roles.push_back(reader.Entity(*name).role);
  };
  keys.insert(keys.end(),
              {{"table", table}, {"threat", threats(false)}, {"final_threat", threats(true)}});
}

void AddNumberKeys(Reader& reader, Expectation& expect, std::vector<Reader::Key>& keys) {
  const auto add = [&](const std::string& key, NumberCheck::List list) {
    const auto read = [&, key, list](N map) {
      for (const auto& [name, value] : SomeEntries(*map, reader)) {
        if (list == NumberCheck::List::kTacticScores) reader.CheckInPack(*name, "tactic");
        expect.numbers.push_back({list, key, name->text, reader.Range(*value)});
      }
    };
    keys.push_back({key, read});
  };
  add("tactic_scores", NumberCheck::List::kTacticScores);
  add("variables", NumberCheck::List::kVariables);
  add("traits", NumberCheck::List::kTraits);
  add("mood", NumberCheck::List::kMood);
}

void AddItemKeys(Reader& reader, Expectation& expect, std::vector<Reader::Key>& keys) {
  // `what` is what the pack calls an item, or empty if an item is found by its entity.
  const auto add = [&](const std::string& key, ItemCheck::List list, const Message* prototype,
                       const std::string& what) {
    const auto read = [&, key, list, prototype, what](N map) {
      for (const auto& [name, fields] : SomeEntries(*map, reader)) {
        if (SomeEntries(*fields, reader).empty()) continue;
        reader.CheckInPack(*name, what);
        ItemCheck item = {list, what.empty() ? reader.Entity(*name).role : 0, name->text,
                          reader.BindPattern(fields, *prototype)};
        item.pattern.text = absl::StrCat(key, ": {", name->text, ": ", item.pattern.text, "}");
        expect.items.push_back(std::move(item));
      }
    };
    keys.push_back({key, read});
  };
  const Message* option = &v1::OptionExplanation::default_instance();
  add("entries", ItemCheck::List::kEntries, &v1::ThreatExplanation::default_instance(), "");
  add("percepts", ItemCheck::List::kPercepts, &v1::Percept::default_instance(), "");
  add("tactics", ItemCheck::List::kTactics, option, "tactic");
  add("weapons", ItemCheck::List::kWeapons, option, "weapon");
  add("skills", ItemCheck::List::kSkills, option, "skill");
}

Expectation ReadExpectation(const Entry& entry, Reader& reader) {
  Expectation expect;
  expect.agent = reader.Entity(*entry.key);
  std::vector<Reader::Key> keys = BodyKeys(reader, expect);
  keys.push_back({"archetype", [&](N v) {
                    reader.CheckInPack(*v, "archetype");
                    expect.archetype = v;
                  }});
  AddDecisionKeys(reader, expect, keys);
  AddThreatKeys(reader, expect, keys);
  AddNumberKeys(reader, expect, keys);
  AddItemKeys(reader, expect, keys);
  if (!SomeEntries(*entry.value, reader).empty()) reader.Map(*entry.value, keys);
  if (!expect.present && entry.value->entries.size() > 1) {
    reader.Fault(*entry.value, "nothing else can be checked of an entity that is not present");
  }
  return expect;
}

}  // namespace

std::vector<Expectation> ReadExpectations(const Node& node, Reader& reader) {
  std::vector<Expectation> all;
  for (const Entry& entry : SomeEntries(node, reader))
    all.push_back(ReadExpectation(entry, reader));
  return all;
}

}  // namespace wits::scenario
