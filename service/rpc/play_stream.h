// The server's end of one Play stream.
#pragma once

#include <grpcpp/support/byte_buffer.h>
#include <grpcpp/support/server_callback.h>

#include "absl/status/status.h"
#include "service/host.h"

namespace wits::service {

using PlayReactor = grpc::ServerBidiReactor<grpc::ByteBuffer, grpc::ByteBuffer>;

// It frees itself when the call is done.
PlayReactor* StartPlay(Host& host);

// A message too long for a client to accept is cut, saying so.
grpc::Status ToGrpc(const absl::Status& status);

}  // namespace wits::service
