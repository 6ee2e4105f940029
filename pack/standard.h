// The files of packs/std, which are built into the program.
#pragma once

#include <span>

#include "pack/document/node.h"

namespace wits::pack {

std::span<const document::NodePtr> StandardDocuments();

}  // namespace wits::pack
