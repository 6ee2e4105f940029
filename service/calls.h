// The unary calls, as a table from which gRPC and HTTP both serve.
#pragma once

#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include <google/protobuf/message.h>

#include "service/host.h"
#include "service/tokens.h"

namespace wits::service {

struct Call {
  using Message = google::protobuf::Message;

  std::string name;
  Roles roles = 0;  // Any one will do. The transport checks them, before it reads the request.
  const Message* request = nullptr;  // Prototypes.
  const Message* response = nullptr;
  // Checks the grant's prefix, and calls the host.
  std::function<void(Host&, const Grant&, Message& request, Message& response, Done)> run;
};

// Null for a name that is no unary call's.
const Call* FindCall(std::string_view name);

}  // namespace wits::service
