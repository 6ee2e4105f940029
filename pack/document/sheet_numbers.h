// Numbers as spreadsheets show them: 1,5 or 1.234,5 or 1,234.5 or 1 234 or 15%.
#pragma once

#include <string_view>

#include "pack/document/mistakes.h"
#include "pack/document/node.h"

namespace wits::document {

bool IsSheetNumber(std::string_view text);

// Reads one sheet's numbers. Those that leave no doubt say what 1,500 means in the others.
class SheetNumbers {
 public:
  explicit SheetNumbers(char separator) : separator_(separator) {}

  // Call it for every cell that should hold a number, before any is respelt.
  void Notice(const Node& cell);
  // Makes a number plain, and leaves anything else. False, with a mistake, if it is ambiguous.
  bool Respell(Node& cell, Mistakes& mistakes) const;

 private:
  char separator_;
  bool has_decimal_comma_ = false;
  bool has_decimal_point_ = false;
};

}  // namespace wits::document
