#include "service/http.h"

#include <chrono>
#include <utility>

#include <httplib.h>

#include "absl/strings/match.h"
#include "base/loopback.h"
#include "base/text.h"

namespace wits::service {
namespace {

using httplib::Request;
using httplib::Response;
using Routing = httplib::Server::HandlerResponse;

constexpr size_t kThreads = 16;

void Answer(Response& response, int status, const std::string& text) {
  response.status = status;
  response.set_content(text + "\n", "text/plain; charset=utf-8");
}

// Why a request may come from a web page that is not ours, or nothing. A page can reach a loopback
// port by pointing a name of its own at it, and then Host gives that name away.
std::string Objection(const Request& request, const Address& address) {
  const std::string host = request.get_header_value("Host");
  if (address.loopback && !host.empty() && !IsLoopback(HostOf(host)) &&
      !absl::EqualsIgnoreCase(Absl(HostOf(host)), address.name)) {
    return "Host " + Quoted(host) + " is not this server";
  }
  const std::string origin = request.get_header_value("Origin");
  if (request.has_header("Origin") && !absl::EqualsIgnoreCase(origin, "http://" + host)) {
    return "Origin " + Quoted(origin) + " is not this server";
  }
  return "";
}

void Configure(httplib::Server& server) {
  server.new_task_queue = [] { return new httplib::ThreadPool(kThreads); };
  server.set_tcp_nodelay(true);
  // A connection holds a thread, and delays a stop, for as long as it is open.
  server.set_keep_alive_max_count(1);
  server.set_keep_alive_timeout(1);
  server.set_read_timeout(1);
  server.set_write_timeout(2);
  // The default is SO_REUSEPORT, which lets two servers share a port unawares.
  server.set_socket_options([](socket_t socket) {
    const int yes = 1;
    setsockopt(socket, SOL_SOCKET, SO_REUSEADDR, &yes, sizeof yes);
  });
}

void Route(httplib::Server& server, const Address& address, const HttpSources& sources) {
  server.set_pre_routing_handler([address](const Request& request, Response& response) {
    if (const std::string objection = Objection(request, address); !objection.empty()) {
      Answer(response, 403, objection);
    } else if (request.method != "GET" && request.method != "HEAD") {
      response.set_header("Allow", "GET, HEAD");
      Answer(response, 405, "only GET and HEAD are served");
    } else {
      return Routing::Unhandled;
    }
    return Routing::Handled;
  });
  server.Get("/metrics", [metrics = sources.metrics](const Request&, Response& response) {
    response.set_content(metrics(), "text/plain; version=0.0.4; charset=utf-8");
  });
  server.Get("/healthz", [](const Request&, Response& response) { Answer(response, 200, "ok"); });
  server.Get("/readyz", [ready = sources.ready](const Request&, Response& response) {
    ready() ? Answer(response, 200, "ready") : Answer(response, 503, "stopping");
  });
  server.set_error_handler([](const Request&, Response& response) {
    if (response.status == 404) Answer(response, 404, "try /metrics, /healthz or /readyz");
  });
}

}  // namespace

absl::StatusOr<std::unique_ptr<HttpServer>> HttpServer::Start(Address address,
                                                              const HttpSources& sources) {
  auto http = std::make_unique<HttpServer>();
  httplib::Server& server = *http->server_;
  Configure(server);
  Route(server, address, sources);
  const int port = address.port == 0 ? server.bind_to_any_port(address.ip)
                   : server.bind_to_port(address.ip, address.port) ? address.port
                                                                   : -1;
  if (port < 0) return absl::UnavailableError("--http: cannot listen on " + address.Text());
  address.port = port;
  http->address_ = std::move(address);
  http->listener_ = std::thread([&server] { server.listen_after_bind(); });
  // Until it runs, it would miss a call to stop.
  while (!server.is_running()) std::this_thread::sleep_for(std::chrono::microseconds(100));
  return http;
}

HttpServer::HttpServer() : server_(std::make_unique<httplib::Server>()) {}

HttpServer::~HttpServer() {
  server_->stop();
  if (listener_.joinable()) listener_.join();
}

}  // namespace wits::service
