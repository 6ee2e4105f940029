// From a file's bytes to nodes.
//
//   Mistakes mistakes;
//   Budget budget;
//   for (const NodePtr& root : Parse(path, bytes, budget, mistakes).documents) {
//     v1::Scenario scenario;
//     Origins origins;
//     Bind(root, scenario, origins, mistakes);  // See bind.h.
//   }
//   WITS_RETURN_IF_ERROR(mistakes.ToStatus());
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "pack/document/mistakes.h"
#include "pack/document/node.h"

namespace wits::document {

// The limits of files that are read together.
struct Budget {
  int64_t max_text_bytes = int64_t{64} << 20;  // With aliases expanded, and 16 more for each node.
  int64_t max_depth = 64;
  int64_t spent_bytes = 0;

  bool exhausted() const { return spent_bytes > max_text_bytes; }
  // False, with a mistake that names the limit, once it is passed.
  bool Spend(int64_t bytes, const Place& place, Mistakes& mistakes);
  bool AllowsDepth(int64_t depth, const Place& place, Mistakes& mistakes) const;
};

struct Parsed {
  std::vector<NodePtr> documents;  // YAML may have several, between "---". None is empty.
  bool complete = false;           // False when a mistake stopped the reading.
};

// Whether the name ends as that of a file in a syntax that Parse reads.
bool IsDocumentName(std::string_view name);

// `name` appears in messages, and its ending tells the syntax; one that tells nothing is YAML.
// The bytes are UTF-8, UTF-16 or UTF-32, with any line ends.
Parsed Parse(const std::string& name, std::string_view bytes, Budget& budget, Mistakes& mistakes);

}  // namespace wits::document
