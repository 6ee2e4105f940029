#include "service/http/sites.h"

#include <arpa/inet.h>

#include <algorithm>
#include <string_view>

#include "absl/strings/match.h"
#include "absl/strings/strip.h"
#include "base/loopback.h"
#include "base/text.h"

namespace wits::service {
namespace {

bool SameName(std::string_view one, std::string_view other) {
  return absl::EqualsIgnoreCase(Absl(one), Absl(other));
}

bool IsIpAddress(const std::string& name) {
  in6_addr parsed{};
  return inet_pton(AF_INET, name.c_str(), &parsed) == 1 ||
         inet_pton(AF_INET6, name.c_str(), &parsed) == 1;
}

// People copy an origin from the address bar, with a slash that browsers do not send.
std::string_view Bare(const std::string& origin) { return Std(absl::StripSuffix(origin, "/")); }

}  // namespace

absl::Status CheckSites(const AccessOptions& access) {
  for (const std::string& origin : access.cors_origins) {
    const size_t scheme = Bare(origin).find("://");
    const bool sound = scheme != std::string_view::npos &&
                       Bare(origin).find_first_of("/*", scheme + 3) == std::string_view::npos;
    if (sound || origin == "*") continue;
    return absl::InvalidArgumentError(
        "--cors-origin " + Quoted(origin) +
        ": expected * or an origin such as https://game.example:8443");
  }
  return absl::OkStatus();
}

absl::Status CheckHost(const std::string& host, const Address& address,
                       const AccessOptions& access) {
  const std::string name(HostOf(host));
  // A page that has borrowed the address has no token.
  const bool guarded = !address.loopback && !access.tokens.empty() && access.http_hosts.empty();
  // Nobody can register an address, or a name with no dot such as "localhost" or a container's.
  const bool local = name.find('.') == std::string::npos || IsIpAddress(name);
  const bool listed = std::ranges::any_of(access.http_hosts, [&](const std::string& allowed) {
    return allowed == "*" || SameName(HostOf(allowed), name);
  });
  if (guarded || local || listed || SameName(name, address.name)) return absl::OkStatus();
  return absl::PermissionDeniedError("Host " + Quoted(host) +
                                     " is not this server; --http-host allows a name");
}

absl::Status CheckOrigin(const std::string& origin, const std::string& host,
                         const AccessOptions& access) {
  const bool listed = std::ranges::any_of(access.cors_origins, [&](const std::string& allowed) {
    return allowed == "*" || SameName(Bare(allowed), origin);
  });
  if (listed || SameName(origin, "http://" + host) || SameName(origin, "https://" + host)) {
    return absl::OkStatus();
  }
  return absl::PermissionDeniedError("Origin " + Quoted(origin) +
                                     " is another site; --cors-origin allows it");
}

}  // namespace wits::service
