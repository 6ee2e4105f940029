// What the reader of each syntax is given. To add a syntax, write one such function and add its
// file endings to the table in parse.cc.
#pragma once

#include <memory>
#include <vector>

#include "pack/document/mistakes.h"
#include "pack/document/node.h"
#include "pack/document/parse.h"

namespace wits::document {

struct Reading {
  std::shared_ptr<const Source> source;
  Budget& budget;
  Mistakes& mistakes;

  // Charges a finished node to the budget. Null when that is spent.
  NodePtr Keep(Node node);
  // Reports each key that a map has twice, and keeps the first.
  void DropRepeatedKeys(std::vector<Entry>& entries);
};

Parsed ReadYaml(Reading& reading);
Parsed ReadJson(Reading& reading);

}  // namespace wits::document
