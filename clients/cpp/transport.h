// How a client reaches a world: over gRPC (grpc_transport.h), or in the same process
// (local_transport.h).
#pragma once

#include <chrono>
#include <cstdint>

#include "absl/status/statusor.h"
#include "wits/v1/service.pb.h"

namespace wits::client {

// One Play stream at a time. Only Wait and the three calls that return a status may block.
class Transport {
 public:
  virtual ~Transport() = default;

  // Starts a stream, dropping any earlier one.
  virtual void Connect(const v1::Open& open) = 0;
  // Queues a frame. On a broken stream it is lost.
  virtual void Send(const v1::Frame& frame) = 0;
  // Takes the next response: false if none has come, or the status with which the stream ended.
  virtual absl::StatusOr<bool> Receive(v1::PlayResponse& response) = 0;
  // Returns when Receive has something to tell, or the time is up.
  virtual void Wait(std::chrono::milliseconds timeout) = 0;

  virtual absl::StatusOr<v1::Explanation> Explain(const v1::ExplainRequest& request) = 0;
  virtual absl::StatusOr<v1::FindPathResponse> FindPath(const v1::FindPathRequest& request) = 0;
  virtual absl::Status CloseWorld(const v1::CloseWorldRequest& request) = 0;
};

}  // namespace wits::client
