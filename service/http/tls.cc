#include "service/http/tls.h"

#include <ctime>
#include <string>

#include <openssl/err.h>
#include <openssl/ssl.h>

#include "absl/strings/str_cat.h"
#include "base/files.h"
#include "base/text.h"

namespace wits::service {
namespace {

absl::Status BadFile(const char* flag, const std::string& file, const char* fault) {
  ERR_clear_error();
  const absl::Status readable = ReadFile(file).status();
  if (!readable.ok())
    return absl::InvalidArgumentError(absl::StrCat(flag, " ", readable.message()));
  return absl::InvalidArgumentError(absl::StrCat(flag, " ", Quoted(file), ": ", fault));
}

}  // namespace

absl::Status Tls::Load() {
  if (files_.cert.empty() && files_.key.empty() && !mutual()) return absl::OkStatus();
  if (files_.cert.empty() || files_.key.empty()) {
    return absl::InvalidArgumentError("TLS needs both --tls-cert and --tls-key");
  }
  std::shared_ptr<SSL_CTX> owner(SSL_CTX_new(TLS_server_method()), SSL_CTX_free);
  SSL_CTX* context = owner.get();
  SSL_CTX_set_min_proto_version(context, TLS1_2_VERSION);
  SSL_CTX_set_options(context, SSL_OP_NO_RENEGOTIATION);
  // Otherwise an encrypted key makes OpenSSL ask at the terminal.
  SSL_CTX_set_default_passwd_cb(context, [](char*, int, int, void*) { return 0; });
  if (SSL_CTX_use_certificate_chain_file(context, files_.cert.c_str()) != 1) {
    return BadFile("--tls-cert", files_.cert, "is not a certificate in PEM");
  }
  if (SSL_CTX_use_PrivateKey_file(context, files_.key.c_str(), SSL_FILETYPE_PEM) != 1 ||
      SSL_CTX_check_private_key(context) != 1) {
    return BadFile("--tls-key", files_.key,
                   "is not the certificate's key, in PEM with no password");
  }
  if (mutual()) {
    if (SSL_CTX_load_verify_locations(context, files_.client_ca.c_str(), nullptr) != 1) {
      return BadFile("--tls-client-ca", files_.client_ca, "is not a certificate in PEM");
    }
    SSL_CTX_set_verify(context, SSL_VERIFY_PEER, nullptr);
    // With none, a client that resumes its session is refused.
    constexpr unsigned char kSessionContext[] = "wits";
    SSL_CTX_set_session_id_context(context, kSessionContext, sizeof kSessionContext);
  }
  const std::lock_guard lock(mutex_);
  context_ = std::move(owner);
  return absl::OkStatus();
}

std::shared_ptr<SSL_CTX> Tls::context() const {
  const std::lock_guard lock(mutex_);
  return context_;
}

std::optional<int64_t> Tls::expiry() const {
  const std::shared_ptr<SSL_CTX> held = context();
  if (held == nullptr) return std::nullopt;
  std::tm time{};
  ASN1_TIME_to_tm(X509_get0_notAfter(SSL_CTX_get0_certificate(held.get())), &time);
  return timegm(&time);
}

}  // namespace wits::service
