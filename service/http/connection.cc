#include "service/http/connection.h"

#include <poll.h>
#include <sys/socket.h>

#include <algorithm>
#include <cerrno>
#include <climits>

#include <openssl/err.h>
#include <openssl/ssl.h>

namespace wits::service {

HttpConnection::HttpConnection(int socket, const Tls& tls) : socket_(socket) {
  if (const std::shared_ptr<SSL_CTX> context = tls.context()) {
    ssl_.reset(SSL_new(context.get()));
    SSL_set_fd(ssl_.get(), socket);
  }
}

void HttpConnection::Allow(std::chrono::seconds time, size_t bytes) {
  deadline_ = std::chrono::steady_clock::now() + time;
  budget_ = bytes;
}

template <typename Operation>
ssize_t HttpConnection::Persist(short plain_event, Operation operation) {
  while (true) {
    if (ssl_ != nullptr) ERR_clear_error();
    const ssize_t moved = operation();
    if (moved > 0) return moved;
    pollfd wanted{.fd = socket_, .events = plain_event};
    if (ssl_ != nullptr) {
      const int error = SSL_get_error(ssl_.get(), static_cast<int>(moved));
      if (error == SSL_ERROR_ZERO_RETURN) return 0;
      if (error != SSL_ERROR_WANT_READ && error != SSL_ERROR_WANT_WRITE) return -1;
      wanted.events = error == SSL_ERROR_WANT_READ ? POLLIN : POLLOUT;
    } else if (moved == 0 || (errno != EAGAIN && errno != EINTR)) {
      return moved;
    }
    const auto left =
        std::chrono::ceil<std::chrono::milliseconds>(deadline_ - std::chrono::steady_clock::now());
    if (left.count() <= 0 || poll(&wanted, 1, static_cast<int>(left.count())) == 0) return -1;
  }
}

bool HttpConnection::Handshake() {
  return ssl_ == nullptr || Persist(POLLIN, [this] { return SSL_accept(ssl_.get()); }) > 0;
}

ssize_t HttpConnection::Fill() {
  if (taken_ < filled_) return static_cast<ssize_t>(filled_ - taken_);
  const ssize_t count = Persist(POLLIN, [this]() -> ssize_t {
    if (ssl_ == nullptr) return recv(socket_, buffer_.data(), buffer_.size(), 0);
    return SSL_read(ssl_.get(), buffer_.data(), static_cast<int>(buffer_.size()));
  });
  taken_ = 0;
  filled_ = std::max<ssize_t>(count, 0);
  return count;
}

bool HttpConnection::AwaitRequest() { return Fill() > 0; }

ssize_t HttpConnection::read(char* bytes, size_t size) {
  const ssize_t ready = budget_ == 0 ? -1 : Fill();
  if (ready <= 0) return ready;
  const size_t count = std::min({size, budget_, filled_ - taken_});
  std::copy_n(buffer_.data() + taken_, count, bytes);
  taken_ += count;
  budget_ -= count;
  return static_cast<ssize_t>(count);
}

ssize_t HttpConnection::write(const char* bytes, size_t size) {
  size = std::min<size_t>(size, INT_MAX);
  // httplib does not look at how much of a status line or a header was written.
  for (size_t sent = 0; sent < size;) {
    const ssize_t count = Persist(POLLOUT, [&]() -> ssize_t {
      if (ssl_ == nullptr) return send(socket_, bytes + sent, size - sent, MSG_NOSIGNAL);
      return SSL_write(ssl_.get(), bytes + sent, static_cast<int>(size - sent));
    });
    if (count <= 0) return -1;
    sent += count;
  }
  return static_cast<ssize_t>(size);
}

void HttpConnection::Finish() {
  if (ssl_ != nullptr) SSL_shutdown(ssl_.get());
  ssl_.reset();
  shutdown(socket_, SHUT_WR);
  Allow(std::chrono::seconds(1), 0);
  do {
    taken_ = filled_;
  } while (std::chrono::steady_clock::now() < deadline_ && Fill() > 0);
}

bool HttpConnection::has_certificate() const {
  return ssl_ != nullptr && SSL_get0_peer_certificate(ssl_.get()) != nullptr;
}

}  // namespace wits::service
