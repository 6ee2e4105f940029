// The HTTP side: /metrics, /healthz and /readyz.
#pragma once

#include <functional>
#include <memory>
#include <string>
#include <thread>

#include "absl/status/statusor.h"
#include "service/address.h"

namespace httplib {
class Server;
}

namespace wits::service {

struct HttpSources {
  std::function<std::string()> metrics;
  std::function<bool()> ready;
};

class HttpServer {
 public:
  static absl::StatusOr<std::unique_ptr<HttpServer>> Start(Address address,
                                                           const HttpSources& sources);
  HttpServer();
  ~HttpServer();

  const Address& address() const { return address_; }

 private:
  Address address_;
  std::unique_ptr<httplib::Server> server_;
  std::thread listener_;
};

}  // namespace wits::service
