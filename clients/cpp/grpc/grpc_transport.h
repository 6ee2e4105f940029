// Reaches a server over gRPC. This header does not include gRPC's own.
#pragma once

#include <memory>
#include <string>

#include "absl/status/statusor.h"
#include "clients/cpp/transport.h"
#include "wits/v1/service.pb.h"

namespace wits::client {

// `address` is "host:port".
std::unique_ptr<Transport> GrpcTransport(const std::string& address);

// Blocks.
absl::StatusOr<v1::PutPackResponse> PutPack(const std::string& address,
                                            const v1::PutPackRequest& request);

}  // namespace wits::client
