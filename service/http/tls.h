// The server's certificate: checked for both sides, and held for HTTP. Safe to use from any thread.
#pragma once

#include <cstdint>
#include <memory>
#include <mutex>
#include <optional>
#include <utility>

#include "absl/status/status.h"
#include "service/options.h"

struct ssl_ctx_st;

namespace wits::service {

class Tls {
 public:
  explicit Tls(TlsFiles files) : files_(std::move(files)) {}

  // Files with a fault change nothing.
  absl::Status Load();

  bool enabled() const { return !files_.cert.empty(); }
  bool mutual() const { return !files_.client_ca.empty(); }
  // Null without TLS. It checks a client's certificate but does not insist on one, since a
  // Kubernetes probe has none to give.
  std::shared_ptr<ssl_ctx_st> context() const;
  // Seconds since 1970.
  std::optional<int64_t> expiry() const;

 private:
  const TlsFiles files_;
  mutable std::mutex mutex_;
  std::shared_ptr<ssl_ctx_st> context_;
};

}  // namespace wits::service
