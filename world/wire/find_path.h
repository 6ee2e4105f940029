#pragma once

#include "absl/status/status.h"
#include "wits/v1/service.pb.h"
#include "world/state.h"

namespace wits::world {

absl::Status AnswerFindPath(const State& state, const v1::FindPathRequest& request,
                            v1::FindPathResponse& response);

}  // namespace wits::world
