#include "base/loopback.h"

#include <algorithm>

#include "absl/strings/match.h"
#include "base/text.h"

namespace wits {

std::string_view HostOf(std::string_view address) {
  const size_t bracket = address.find(']');
  if (address.starts_with('[') && bracket != std::string_view::npos) {
    return address.substr(1, bracket - 1);
  }
  // Several colons make a bare IPv6 address, with no port.
  return std::ranges::count(address, ':') == 1 ? address.substr(0, address.find(':')) : address;
}

bool IsLoopback(std::string_view host) {
  if (host == "::1" || absl::EqualsIgnoreCase(Absl(host), "localhost")) return true;
  return host.starts_with("127.") &&
         host.find_first_not_of("0123456789.") == std::string_view::npos;
}

}  // namespace wits
