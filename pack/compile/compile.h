// From a resolved draft to a Pack.
#pragma once

#include <functional>
#include <string>

#include "absl/status/statusor.h"
#include "nav/level.h"
#include "pack/draft.h"
#include "pack/pack.h"

namespace wits::pack {

// The contents of one of the pack's files, by SourceFile::name: a level, or a mood's `.fll` engine.
using FileReader = std::function<absl::StatusOr<std::string>(const std::string&)>;

// Goes on past each mistake, to find the rest. `pack` is of use only if the draft has none.
void Compile(Draft& draft, const FileReader& read, const nav::LevelLimits& limits, Pack& pack);

}  // namespace wits::pack
