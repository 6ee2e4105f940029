// Reads the values in a scenario's nodes. It notes each mistake and goes on, so that all are told.
#pragma once

#include <functional>
#include <map>
#include <optional>
#include <set>
#include <span>
#include <string>
#include <vector>

#include "cli/scenario/scenario.h"
#include "pack/document/mistakes.h"

namespace wits::scenario {

using document::Entry;

// A map with other entries, or a scalar with other text, that stands where `at` does.
NodePtr MapAt(const Node& at, std::vector<Entry> entries);
NodePtr ScalarAt(const Node& at, std::string text);
bool IsKey(const Entry& entry, std::string_view key);

class Reader {
 public:
  // What to do with the value of a key.
  struct Key {
    std::string name;
    std::function<void(const NodePtr&)> read;
  };

  Reader(Cast& cast, document::Mistakes& mistakes) : cast_(cast), mistakes_(mistakes) {}

  void Fault(const Node& node, std::string message) {
    mistakes_.Add(node.place, std::move(message));
  }
  void Unknown(const Node& word, std::string_view what, std::span<const std::string> known);
  // Until this is called, no name is checked against a pack.
  void UsePack(const pack::Pack& pack);

  // An empty value is an empty map or list, and a single value is a list of one.
  std::span<const Entry> Entries(const Node& node);
  static std::span<const NodePtr> Items(const NodePtr& node);
  // Reads in the order of `keys`. Any other key is a mistake.
  void Map(const Node& node, std::span<const Key> keys);
  void Map(const Node& node, std::initializer_list<Key> keys) {
    Map(node, std::span(keys.begin(), keys.size()));
  }
  void Require(const Node& map, std::string_view key);

  std::string Text(const Node& node);
  double Number(const Node& node, double min = -1e9, double max = 1e9);
  uint64_t Whole(const Node& node, uint64_t max);
  // One number, or {min, max}.
  Wanted Range(const Node& node, bool whole = false);
  bool Flag(const NodePtr& node);
  v1::Vector3 Vector(const NodePtr& node);
  Vec3 Point(const NodePtr& node);
  Named Entity(const Node& name);
  // `what` is skill, weapon, tactic, phase, task, mutation or archetype; any other is not checked.
  void CheckInPack(const Node& name, const std::string& what);

  // Fills `message`, with roles for the names of entities.
  void Bind(const NodePtr& node, Message& message);
  // The same, to match with. A name that the pack lacks is a mistake, as nothing could match it.
  Pattern BindPattern(const NodePtr& node, const Message& prototype);

 private:
  NodePtr Resolved(const NodePtr& node, const google::protobuf::Descriptor& type, bool check_names);
  NodePtr ResolvedValue(const NodePtr& node, const Field& field, bool check_names);
  bool IsSpawnName(const std::string& name) const;

  Cast& cast_;
  document::Mistakes& mistakes_;
  std::map<std::string, std::set<std::string>> pack_names_;
};

}  // namespace wits::scenario
