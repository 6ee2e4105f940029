// Reaches a server over gRPC. This header does not include gRPC's own.
#pragma once

#include <memory>
#include <string>

#include "absl/status/statusor.h"
#include "clients/cpp/transport.h"
#include "wits/v1/service.pb.h"

namespace wits::client {

struct Credentials {
  // From WITS_TOKEN, WITS_CA, WITS_CLIENT_CERT and WITS_CLIENT_KEY.
  static Credentials FromEnvironment();

  std::string token;
  // PEM files, read again at each connection. Any of them turns TLS on.
  std::string ca;  // Who signed the server's certificate. Empty trusts the usual authorities.
  std::string cert;
  std::string key;
  bool tls = false;
};

// `address` is "host:port".
std::unique_ptr<Transport> GrpcTransport(const std::string& address,
                                         const Credentials& credentials = {});

// Blocks. Makes any unary call, such as "ListWorlds", on a connection of its own. A load balancer
// routes it by `world`.
absl::Status Call(const std::string& address, const Credentials& credentials,
                  const std::string& method, const google::protobuf::MessageLite& request,
                  google::protobuf::MessageLite& response, const std::string& world = {});

// Blocks.
absl::StatusOr<v1::PutPackResponse> PutPack(const std::string& address,
                                            const v1::PutPackRequest& request,
                                            const Credentials& credentials = {});

}  // namespace wits::client
