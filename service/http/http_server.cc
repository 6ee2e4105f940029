#include "service/http/http_server.h"

#include <fcntl.h>
#include <sys/socket.h>
#include <unistd.h>

#include <chrono>
#include <mutex>
#include <optional>
#include <set>
#include <thread>
#include <utility>

#include <httplib.h>

#include "service/http/connection.h"
#include "service/http/routes.h"

namespace wits::service {
namespace {

using std::chrono::seconds;

// Past the limit, a connection gets one of these threads and one quick request. So probes and
// scrapes are answered however many games there are.
constexpr size_t kSpareThreads = 64;
constexpr seconds kCrowdedTime{2};

constexpr seconds kIdleTime{75};  // Longer than proxies keep an idle connection.
constexpr seconds kHeadTime{10};
constexpr seconds kBodyTime{120};
constexpr size_t kMostHeadBytes = 64 << 10;

// httplib calls its handlers on the thread that serves the connection.
thread_local Visit* current_visit = nullptr;

class ThreadEach final : public httplib::TaskQueue {
 public:
  explicit ThreadEach(size_t max_threads) : pool_(std::in_place, max_threads) {}

  void enqueue(std::function<void()> job) override { pool_->Run(std::move(job)); }
  void shutdown() override { pool_.reset(); }

 private:
  std::optional<GrowingPool> pool_;
};

class Listener final : public HttpServer, private httplib::Server {
 public:
  Listener(Address address, Host& host, const Tls& tls)
      : address_(std::move(address)),
        facilities_(host.facilities()),
        tls_(tls),
        routes_(address_, host, tls) {
    const size_t threads = facilities_.options.limits.max_http_connections + kSpareThreads;
    new_task_queue = [threads] { return new ThreadEach(threads); };
    set_tcp_nodelay(true);
    set_keep_alive_timeout(kIdleTime.count());
    set_keep_alive_max_count(1'000'000'000);
    // The default is SO_REUSEPORT, which lets two servers share a port unawares.
    set_socket_options([](socket_t socket) {
      const int yes = 1;
      setsockopt(socket, SOL_SOCKET, SO_REUSEADDR, &yes, sizeof yes);
    });
    Route();
  }

  ~Listener() override {
    stop();
    {
      const std::lock_guard lock(mutex_);
      stopping_ = true;
      for (const socket_t socket : sockets_) ::shutdown(socket, SHUT_RD);
    }
    if (!thread_.joinable()) return;
    // A client that reads nothing must not hold up the exit.
    std::unique_lock lock(mutex_);
    left_.wait_for(lock, seconds(1), [this] { return sockets_.empty(); });
    for (const socket_t socket : sockets_) ::shutdown(socket, SHUT_RDWR);
    lock.unlock();
    thread_.join();
  }

  bool Listen() {
    if (address_.port == 0) {
      address_.port = bind_to_any_port(address_.ip);
    } else if (!bind_to_port(address_.ip, address_.port)) {
      return false;
    }
    // httplib asks for a backlog of 5, and a client that does not fit waits a second to try again.
    if (address_.port < 0 || ::listen(svr_sock_, SOMAXCONN) != 0) return false;
    thread_ = std::thread([this] { listen_after_bind(); });
    // Until it runs, it would miss a call to stop.
    while (!is_running()) std::this_thread::sleep_for(std::chrono::microseconds(100));
    return true;
  }

  const Address& address() const override { return address_; }

 private:
  void Route() {
    using httplib::Request;
    using httplib::Response;
    set_pre_routing_handler([this](const Request& request, Response& response) {
      return routes_.Answer(request, *current_visit, response) ? HandlerResponse::Handled
                                                               : HandlerResponse::Unhandled;
    });
    Post(".*",
         [this](const Request& request, Response& response, const httplib::ContentReader& body) {
           routes_.AnswerCall(request, body, *current_visit, response);
         });
    set_post_routing_handler([](const Request& /*request*/, Response& response) {
      if (!current_visit->last()) return;
      response.headers.erase("Keep-Alive");
      if (!response.has_header("Connection")) response.set_header("Connection", "close");
    });
  }

  bool process_and_close_socket(socket_t socket) override {
    if (const std::optional<bool> crowded = Enter(socket)) {
      facilities_.metrics.AddConnection(Via::kHttp, 1);
      fcntl(socket, F_SETFL, O_NONBLOCK);
      HttpConnection connection(socket, tls_);
      connection.Allow(*crowded ? kCrowdedTime : kHeadTime, 0);
      if (connection.Handshake()) Converse(connection, *crowded);
      facilities_.metrics.AddConnection(Via::kHttp, -1);
      const std::lock_guard lock(mutex_);
      sockets_.erase(socket);
      if (!*crowded) --regulars_;
      left_.notify_all();
    }
    return close(socket) == 0;
  }

  // Whether it is past the limit; nothing if the server is stopping.
  std::optional<bool> Enter(socket_t socket) {
    const std::lock_guard lock(mutex_);
    if (stopping_) return std::nullopt;
    sockets_.insert(socket);
    if (regulars_ >= facilities_.options.limits.max_http_connections) return true;
    ++regulars_;
    return false;
  }

  void Converse(HttpConnection& connection, bool crowded) {
    // Twice the limit leaves room for the framing of chunks.
    const size_t most_body_bytes =
        2 * facilities_.options.limits.max_message_bytes + kMostHeadBytes;
    while (connection.AwaitRequest()) {
      Visit visit{.connection = connection, .crowded = crowded};
      current_visit = &visit;
      connection.Allow(crowded ? kCrowdedTime : kHeadTime, kMostHeadBytes);
      bool closed = false;
      const bool answered =
          process_request(connection, false, closed, [&](httplib::Request& request) {
            connection.Allow(crowded ? kCrowdedTime : kBodyTime, most_body_bytes);
            Tidy(request, visit);
          });
      current_visit = nullptr;
      if (!answered || closed || visit.last()) return connection.Finish();
      connection.Allow(kIdleTime, 0);
    }
  }

  static void Tidy(httplib::Request& request, Visit& visit) {
    // httplib would compress with Brotli at its slowest, and wait for a body of unstated length.
    request.headers.erase("Accept-Encoding");
    request.ranges.clear();
    const bool chunked = request.has_header("Transfer-Encoding");
    if (!chunked && !request.has_header("Content-Length"))
      request.set_header("Content-Length", "0");
    visit.all_read = !chunked && request.get_header_value("Content-Length") == "0";
  }

  Address address_;
  Facilities& facilities_;
  const Tls& tls_;
  Routes routes_;

  std::mutex mutex_;
  std::condition_variable left_;
  std::set<socket_t> sockets_;
  int64_t regulars_ = 0;  // Those within the limit.
  bool stopping_ = false;
  std::thread thread_;
};

}  // namespace

absl::StatusOr<std::unique_ptr<HttpServer>> HttpServer::Start(Address address, Host& host,
                                                              const Tls& tls) {
  const std::string text = address.Text();
  if (absl::Status sites = CheckSites(host.facilities().options.access); !sites.ok()) return sites;
  auto server = std::make_unique<Listener>(std::move(address), host, tls);
  if (!server->Listen()) return absl::UnavailableError("--http: cannot listen on " + text);
  return server;
}

}  // namespace wits::service
