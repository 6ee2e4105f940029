// Small tools for messages that people read.
#pragma once

#include <span>
#include <string>
#include <string_view>

#include "absl/strings/string_view.h"

namespace wits {

// Debian's Abseil has a string_view of its own.
inline absl::string_view Absl(std::string_view text) { return {text.data(), text.size()}; }
inline std::string_view Std(absl::string_view text) { return {text.data(), text.size()}; }

// A user's text in quotes, safe for a terminal, a log or a protobuf string: control characters and
// invalid UTF-8 are escaped, and long text is cut.
std::string Quoted(std::string_view text);

// `; did you mean "x"?` for the nearest of `known`, or nothing when none is near.
std::string DidYouMean(std::string_view written, std::span<const std::string> known);

}  // namespace wits
