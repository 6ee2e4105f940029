// Names by which one part of a pack refers to another, as the schema's `refers` marks them.
#pragma once

#include <string>

#include "absl/container/flat_hash_set.h"
#include "pack/draft.h"

namespace wits::pack {

// Reports each name that nothing has, and respells one that differs only in letter case.
void CheckReferences(Draft& draft);

// The names in a section, such as "skills", that something refers to.
absl::flat_hash_set<std::string> ReferencesTo(const std::string& section, Draft& draft);

}  // namespace wits::pack
