// Rows of text that each ask for a path: "sx sy sz ex ey ez".
#pragma once

#include <istream>
#include <string>

#include "absl/functional/function_ref.h"
#include "absl/status/statusor.h"
#include "cli/nav_level.h"
#include "nav/path.h"

namespace wits::cli {

// Calls `answer` for each row as soon as it has come, with its path or what is wrong with the row,
// which is also printed, under `name`. Returns whether every row was good.
bool AnswerPathRows(std::istream& rows, const std::string& name, const BakedLevel& level,
                    absl::FunctionRef<void(const absl::StatusOr<nav::Path>&)> answer);

}  // namespace wits::cli
