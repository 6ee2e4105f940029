#include "service/calls.h"

#include <algorithm>
#include <type_traits>
#include <utility>

#include "base/status.h"

namespace wits::service {
namespace {

template <typename Request>
absl::Status Authorise(const Grant& grant, Request& request) {
  return grant.Covers("world", request.world());
}

absl::Status Authorise(const Grant& grant, v1::OpenWorldRequest& request) {
  return grant.Covers("world", request.open().world());
}

absl::Status Authorise(const Grant& grant, v1::CloseWorldRequest& request) {
  if (request.epoch() == 0)
    WITS_RETURN_IF_ERROR(grant.HasAnyOf(kAdmin, "CloseWorld with no epoch"));
  return grant.Covers("world", request.world());
}

// Asking for more than the token covers gets all that it does cover.
absl::Status Authorise(const Grant& grant, v1::ListWorldsRequest& request) {
  if (grant.prefix.starts_with(request.prefix())) request.set_prefix(grant.prefix);
  return grant.Covers("world", request.prefix());
}

absl::Status Authorise(const Grant& grant, v1::PutPackRequest& request) {
  return grant.Covers("pack", request.name());
}

absl::Status Authorise(const Grant& grant, v1::DeletePackRequest& request) {
  return grant.Covers("pack", request.name());
}

absl::Status Authorise(const Grant& /*grant*/, v1::ListPacksRequest& /*request*/) {
  return absl::OkStatus();
}

template <typename Request, typename Response>
Call Row(std::string name, Roles roles, void (Host::*method)(const Request&, Response&, Done)) {
  return {std::move(name), roles, &Request::default_instance(), &Response::default_instance(),
          [method](Host& host, const Grant& grant, Call::Message& request, Call::Message& response,
                   Done done) {
            const absl::Status allowed = Authorise(grant, static_cast<Request&>(request));
            if (!allowed.ok()) return done(allowed);
            (host.*method)(static_cast<Request&>(request), static_cast<Response&>(response),
                           std::move(done));
          }};
}

}  // namespace

const Call* FindCall(std::string_view name) {
  static const std::vector<Call> kCalls = {
      Row("OpenWorld", kPlay, &Host::OpenWorld),
      Row("Step", kPlay, &Host::Step),
      Row("CloseWorld", kPlay, &Host::CloseWorld),
      Row("ListWorlds", kObserve, &Host::ListWorlds),
      Row("Explain", kPlay | kObserve, &Host::Explain),
      Row("FindPath", kPlay | kObserve, &Host::FindPath),
      Row("GetRecording", kObserve, &Host::GetRecording),
      Row("PutPack", kAdmin, &Host::PutPack),
      Row("DeletePack", kAdmin, &Host::DeletePack),
      Row("ListPacks", kPlay | kObserve, &Host::ListPacks),
  };
  const auto found = std::ranges::find(kCalls, name, &Call::name);
  return found == kCalls.end() ? nullptr : &*found;
}

}  // namespace wits::service
