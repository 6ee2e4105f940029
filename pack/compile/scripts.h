// From actions to a script's nodes.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "pack/compile/builder.h"

namespace wits::pack {

// Nodes are added in written order: a parent is opened, given its children, and closed.
class ScriptBuilder {
 public:
  ScriptBuilder(std::string path, Builder& builder);

  Node& Open(Node::What what, std::string path);
  void OpenLoop(std::string path);  // A list that runs for ever.
  void Close();
  void Add(Node::What leaf, std::string path);
  // The written actions under `key`, as children of the open node.
  void AddActions(const Keys& keys, std::string_view key);
  // Counts in the fingerprint something that was not written as an action.
  void Note(std::string_view text);

  // Its place in Archetype::scripts. `name` tells it from a script of the same actions.
  int32_t Finish(std::string_view name) &&;

 private:
  void AddChildren(const Keys& keys, std::string_view key);
  void AddAction(const Keys& action, bool is_scored);
  void Decorate(const Keys& action, bool is_scored, Node& node);
  void AddTree(const Keys& action);
  void AddStates(const Keys& action);

  Builder& builder_;
  Compiler& compiler_;
  Script script_;
  std::vector<int32_t> open_;
  std::vector<std::string> trees_;  // Those being inlined, outermost first.
};

// The actions under `key` as a script that runs them all in order; kNone if there are none.
int32_t CompileList(const Keys& keys, std::string_view key, Builder& builder);

// It is the same for the pack as written and as resolved.
uint64_t HashOfDefinition(const Keys& keys, const Compiler& compiler);

void CheckUnusedTrees(Builder& builder);

}  // namespace wits::pack
