// The HTTP side. docs/http.md lists its routes. This header does not include httplib's.
#pragma once

#include <memory>

#include "absl/status/statusor.h"
#include "service/address.h"
#include "service/host.h"
#include "service/http/tls.h"

namespace wits::service {

class HttpServer {
 public:
  static absl::StatusOr<std::unique_ptr<HttpServer>> Start(Address address, Host& host,
                                                           const Tls& tls);
  // Answers the requests that it has read, and hangs up.
  virtual ~HttpServer() = default;

  virtual const Address& address() const = 0;
};

}  // namespace wits::service
