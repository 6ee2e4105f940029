// Early returns for absl::Status and absl::StatusOr.
//
//   WITS_RETURN_IF_ERROR(Check(text));
//   WITS_ASSIGN_OR_RETURN(const Level level, ParseLevel(text));
#pragma once

#include <utility>

#include "absl/status/status.h"
#include "absl/status/statusor.h"

#define WITS_RETURN_IF_ERROR(expression)                                                \
  do {                                                                                  \
    if (absl::Status wits_status = (expression); !wits_status.ok()) return wits_status; \
  } while (false)

#define WITS_JOIN_TOKENS(a, b) a##b
#define WITS_JOIN(a, b) WITS_JOIN_TOKENS(a, b)

// NOLINTBEGIN(bugprone-macro-parentheses): `target` may be a declaration.
#define WITS_ASSIGN_OR_RETURN(target, expression)                                               \
  auto WITS_JOIN(wits_result, __LINE__) = (expression);                                         \
  if (!WITS_JOIN(wits_result, __LINE__).ok()) return WITS_JOIN(wits_result, __LINE__).status(); \
  target = *std::move(WITS_JOIN(wits_result, __LINE__))
// NOLINTEND(bugprone-macro-parentheses)
