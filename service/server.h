// The Wits service: gRPC, and HTTP for the unary calls, metrics and probes. This header includes
// neither.
//
//   WITS_ASSIGN_OR_RETURN(std::unique_ptr<Server> server, Server::Start({}, {{"siege", pack}}));
//   client::Client wits(client::GrpcTransport(server->grpc_address()), open);
#pragma once

#include <map>
#include <memory>
#include <string>

#include "absl/status/statusor.h"
#include "pack/pack.h"
#include "service/options.h"

namespace wits::service {

using NamedPacks = std::map<std::string, std::shared_ptr<const pack::Pack>>;

class Server {
 public:
  // Returns once it is listening, with `packs` ready for the first caller.
  static absl::StatusOr<std::unique_ptr<Server>> Start(ServerOptions options,
                                                       const NamedPacks& packs = {});
  // Stops it.
  ~Server();

  // "host:port", with the port that was bound.
  const std::string& grpc_address() const;
  const std::string& http_address() const;

  // Adds a pack of this server's own, or replaces one. Its worlds move to it soon after.
  absl::Status AddPack(const std::string& name, std::shared_ptr<const pack::Pack> pack);

  // Drains: health goes NOT_SERVING, frames in progress are answered, worlds are checkpointed and
  // streams end UNAVAILABLE. Calling it again does nothing.
  void Stop();

 private:
  struct Parts;
  explicit Server(std::unique_ptr<Parts> parts);

  std::unique_ptr<Parts> parts_;
};

}  // namespace wits::service
