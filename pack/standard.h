// The files of packs/std, which are built into the program.
#pragma once

#include <string>
#include <vector>

#include "pack/document/node.h"

namespace wits::pack {

// Something that a pack gets only if it names it.
struct StandardThing {
  std::string section;  // Such as "skills".
  std::string name;
  document::NodePtr document;  // A pack of just this.
};

struct Standard {
  std::vector<document::NodePtr> basics;  // Packs of the kinds, tiers and sounds.
  std::vector<StandardThing> things;
};

const Standard& StandardPack();

}  // namespace wits::pack
