#include "service/server.h"

#include <algorithm>
#include <thread>
#include <utility>

#include "absl/strings/str_cat.h"
#include "base/status.h"
#include "base/text.h"
#include "base/version.h"
#include "scoring/vector_target.h"
#include "service/address.h"
#include "service/facilities.h"
#include "service/host.h"
#include "service/http.h"
#include "service/rpc/grpc_server.h"
#include "service/store/memory_store.h"

namespace wits::service {

struct Server::Parts {
  explicit Parts(ServerOptions options) : facilities{std::move(options)} {}

  absl::Status Listen();

  Facilities facilities;
  Host host{facilities};
  std::unique_ptr<HttpServer> http;
  std::unique_ptr<GrpcServer> grpc;
  std::string grpc_address;
  std::string http_address;
};

absl::Status Server::Parts::Listen() {
  const ServerOptions& options = facilities.options;
  WITS_ASSIGN_OR_RETURN(Address address,
                        ListeningAddress("--listen", options.listen, options.insecure));
  WITS_ASSIGN_OR_RETURN(grpc, GrpcServer::Start(address, host, options.limits));
  grpc_address = grpc->address().Text();
  if (options.http.empty()) return absl::OkStatus();

  WITS_ASSIGN_OR_RETURN(address, ListeningAddress("--http", options.http, options.insecure));
  const HttpSources sources{
      .metrics = [this] { return facilities.metrics.Text(host.population()); },
      .ready = [this] { return !facilities.stopping; }};
  WITS_ASSIGN_OR_RETURN(http, HttpServer::Start(address, sources));
  http_address = http->address().Text();
  return absl::OkStatus();
}

absl::StatusOr<std::unique_ptr<Server>> Server::Start(ServerOptions options,
                                                      const NamedPacks& packs) {
  if (options.store == nullptr) options.store = MemoryStore();
  if (options.threads <= 0) options.threads = std::max(1U, std::thread::hardware_concurrency());
  auto parts = std::make_unique<Parts>(std::move(options));
  for (const auto& [name, pack] : packs) {
    WITS_RETURN_IF_ERROR(parts->facilities.packs.Add(name, pack));
  }
  WITS_RETURN_IF_ERROR(parts->Listen());

  const Log& log = parts->facilities.log;
  log.Info(absl::StrCat("wits ", Absl(Version()), " on ", parts->facilities.options.threads,
                        " threads with ", scoring::VectorTarget()));
  for (const auto& [name, pack] : packs) log.Info("pack " + Quoted(name) + " is " + pack->hash);
  if (parts->http != nullptr) log.Info("serving HTTP on " + parts->http_address);
  log.Info("serving gRPC on " + parts->grpc_address);
  return std::unique_ptr<Server>(new Server(std::move(parts)));
}

Server::Server(std::unique_ptr<Parts> parts) : parts_(std::move(parts)) {}

// NOLINTNEXTLINE(bugprone-exception-escape): shared_from_this cannot fail, as Host owns its worlds.
Server::~Server() { Stop(); }

const std::string& Server::grpc_address() const { return parts_->grpc_address; }
const std::string& Server::http_address() const { return parts_->http_address; }

absl::Status Server::AddPack(const std::string& name, std::shared_ptr<const pack::Pack> pack) {
  return parts_->facilities.packs.Add(name, std::move(pack));
}

void Server::Stop() {
  if (parts_->grpc == nullptr) return;
  parts_->facilities.log.Info("stopping");
  parts_->grpc->ReportNotServing();
  parts_->host.Drain();
  parts_->grpc.reset();
  parts_->http.reset();
  parts_->facilities.log.Info("stopped");
}

}  // namespace wits::service
