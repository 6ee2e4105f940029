// What the reader of each syntax is given. To add a syntax, write one such function and add its
// file endings to the table in parse.cc.
#pragma once

#include <memory>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "pack/document/mistakes.h"
#include "pack/document/node.h"
#include "pack/document/parse.h"

namespace wits::document {

// What a node costs beyond its text, so that the limit bounds memory too.
inline constexpr int64_t kNodeBytes = 16;

struct Reading {
  std::shared_ptr<const Source> source;
  Budget& budget;
  Mistakes& mistakes;

  // Charges a finished node to the budget. Null when that is spent.
  NodePtr Keep(Node node);
  // Reports each key that a map has twice, and keeps the first.
  void DropRepeatedKeys(std::vector<Entry>& entries);
};

// Its source is null, after a mistake, if the bytes are too many or are not text.
Reading StartReading(const std::string& name, std::string_view bytes, Budget& budget,
                     Mistakes& mistakes);

inline NodePtr Share(Node node) { return std::make_shared<const Node>(std::move(node)); }

Parsed ReadYaml(Reading& reading);
Parsed ReadJson(Reading& reading);

}  // namespace wits::document
