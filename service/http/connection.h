// One client's socket, plain or under TLS, for httplib to read requests from.
//
// httplib's own waits with select(), so it answers 500 on a descriptor past 1,023, which is any on
// a server with a thousand games. It also wakes a hundred times a second for each idle client, and
// puts no bound on a request's head.
#pragma once

#include <array>
#include <chrono>
#include <cstddef>
#include <memory>
#include <string>

#include <httplib.h>

#include "service/http/tls.h"

namespace wits::service {

class HttpConnection final : public httplib::Stream {
 public:
  // It does not own the socket, which must not block.
  HttpConnection(int socket, const Tls& tls);

  // Reads and writes fail once `time` has passed, and reads once `bytes` have been taken.
  void Allow(std::chrono::seconds time, size_t bytes);
  bool Handshake();
  // False if the client hangs up or stays silent.
  bool AwaitRequest();
  // Closing with input unread would reset the connection, and could take the answer with it.
  void Finish();

  bool has_certificate() const;
  bool over_budget() const { return budget_ == 0; }

  bool is_readable() const override { return true; }
  bool is_writable() const override { return true; }
  ssize_t read(char* bytes, size_t size) override;
  ssize_t write(const char* bytes, size_t size) override;
  void get_remote_ip_and_port(std::string& /*ip*/, int& /*port*/) const override {}
  void get_local_ip_and_port(std::string& /*ip*/, int& /*port*/) const override {}
  // httplib asks only in order to compare it with FD_SETSIZE.
  socket_t socket() const override { return INVALID_SOCKET; }

 private:
  // Calls `operation` until it has moved some bytes, waiting for the socket in between. -1 for an
  // error or a timeout, and 0 at the end.
  template <typename Operation>
  ssize_t Persist(short plain_event, Operation operation);
  ssize_t Fill();

  const int socket_;
  std::unique_ptr<SSL, decltype(&SSL_free)> ssl_{nullptr, SSL_free};
  std::chrono::steady_clock::time_point deadline_;
  size_t budget_ = 0;
  std::array<char, 16'384> buffer_{};
  size_t taken_ = 0;
  size_t filled_ = 0;
};

}  // namespace wits::service
