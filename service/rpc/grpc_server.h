// The gRPC side: WitsService, health and reflection. This header does not include gRPC's own.
#pragma once

#include <memory>

#include "absl/status/statusor.h"
#include "service/address.h"
#include "service/host.h"

namespace wits::service {

class GrpcServer {
 public:
  static absl::StatusOr<std::unique_ptr<GrpcServer>> Start(Address address, Host& host);
  // Gives calls a moment to end, then cancels them.
  virtual ~GrpcServer() = default;

  virtual const Address& address() const = 0;
  // The health of WitsService. That of "", the process, stays as it is.
  virtual void ReportReady(bool ready) = 0;
  // For both, and for good.
  virtual void ReportNotServing() = 0;
};

}  // namespace wits::service
