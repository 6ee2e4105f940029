// Keeps other sites' web pages from calling the server through a visitor's browser.
#pragma once

#include <string>

#include "absl/status/status.h"
#include "service/address.h"
#include "service/options.h"

namespace wits::service {

// That each of --cors-origin is an origin.
absl::Status CheckSites(const AccessOptions& access);

// A page can reach a private address by pointing a name of its own at it, and then Host gives that
// name away. PERMISSION_DENIED.
absl::Status CheckHost(const std::string& host, const Address& address,
                       const AccessOptions& access);

// PERMISSION_DENIED unless `origin` is the server's own or one of --cors-origin.
absl::Status CheckOrigin(const std::string& origin, const std::string& host,
                         const AccessOptions& access);

}  // namespace wits::service
