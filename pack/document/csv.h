// A table as spreadsheets save it: with any separator, titles, comments and blank rows.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "pack/document/mistakes.h"
#include "pack/document/node.h"
#include "pack/document/parse.h"

namespace wits::document {

// Cells are scalars, without the blanks around them.
struct Sheet {
  char separator = ',';
  std::vector<Node> header;             // At least one. Only the first may be empty.
  std::vector<std::vector<Node>> rows;  // Each as wide as the header, and none blank.
};

// Nothing if a mistake stopped the reading.
std::optional<Sheet> ParseCsv(const std::string& name, std::string_view bytes, Budget& budget,
                              Mistakes& mistakes);

}  // namespace wits::document
