#include "service/store/store.h"

#include "base/text.h"

namespace wits::service {

absl::Status NoSuchWorld(const std::string& world) {
  return absl::NotFoundError("there is no world " + Quoted(world));
}

absl::Status TakenOver(const std::string& world) {
  return absl::FailedPreconditionError("another run has taken over world " + Quoted(world));
}

absl::Status StaleEpoch(const std::string& world) {
  return absl::AbortedError("this server does not hold that epoch of world " + Quoted(world) +
                            "; open it again, resuming");
}

absl::Status LeaseLost(const Lease& lease, const std::string& owner) {
  return owner == lease.run ? StaleEpoch(lease.world) : TakenOver(lease.world);
}

bool IsLeaseLost(const absl::Status& status) {
  return absl::IsAborted(status) || absl::IsFailedPrecondition(status);
}

}  // namespace wits::service
