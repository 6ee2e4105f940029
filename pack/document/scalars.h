// What a single written value means to a field.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "pack/document/node.h"
#include "pack/document/origins.h"

namespace wits::document {

// Sets a field that is not a message, or adds to it if it is repeated. An expression that is just a
// number or a truth value is stored in one spelling, so that equal documents are equal. An error's
// message follows the field's label.
absl::Status SetScalar(const Node& scalar, const Field& field, Message& message);

// True or false, in any of its spellings. An error's message follows a label.
absl::StatusOr<bool> Flag(const std::string& text);

// A decimal number with a point, and nothing else. One too large for a double is infinite.
std::optional<double> PlainNumber(std::string_view text);

}  // namespace wits::document
