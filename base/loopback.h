// Tells this machine's own addresses by their text, with no look-up.
#pragma once

#include <string_view>

namespace wits {

// The host of "host", "host:port" or "[host]:port".
std::string_view HostOf(std::string_view address);

// Whether `host` is "localhost", "::1" or in 127.0.0.0/8.
bool IsLoopback(std::string_view host);

}  // namespace wits
