// The CSV tables and patrol graphs that a pack names. They are written into its definition, so the
// compiler and the resolved pack cannot tell them from what YAML says.
#pragma once

#include "pack/compile/compile.h"
#include "pack/draft.h"

namespace wits::pack {

// False if a file could not be read to its end.
bool AddAttachments(const FileReader& read, Draft& draft);

}  // namespace wits::pack
