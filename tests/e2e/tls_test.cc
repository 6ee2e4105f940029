// TLS and mutual TLS, with certificates from openssl, and curl and the C++ client as callers.
#include <gmock/gmock.h>

#include "clients/cpp/grpc/grpc_transport.h"
#include "tests/e2e/programs.h"
#include "tests/fight/fight.h"

namespace wits::test {
namespace {

class Tls : public testing::Test {
 protected:
  void SetUp() override {
    NEED_PROGRAM("openssl");
    NEED_PROGRAM("curl");
    Issue("ca");
    Issue("stranger");
    Issue("server", "ca");
    Issue("game", "ca");
  }

  std::string Cert(const std::string& name) const { return folder_.path() / (name + ".pem"); }
  std::string Key(const std::string& name) const { return folder_.path() / (name + ".key"); }

  // With no `signer`, it signs itself.
  void Issue(const std::string& name, const std::string& signer = "") {
    Words words = {"openssl",
                   "req",
                   "-x509",
                   "-newkey",
                   "ec",
                   "-pkeyopt",
                   "ec_paramgen_curve:P-256",
                   "-noenc",
                   "-days",
                   "2",
                   "-subj",
                   "/CN=" + name,
                   "-addext",
                   "subjectAltName=IP:127.0.0.1",
                   "-keyout",
                   Key(name),
                   "-out",
                   Cert(name)};
    if (!signer.empty()) words.insert(words.end(), {"-CA", Cert(signer), "-CAkey", Key(signer)});
    const Finished finished = Process(words).Wait();
    ASSERT_EQ(finished.status, 0) << finished.err;
  }

  void Start(Words flags = {}) {
    flags.insert(flags.end(), {"--pack", folder_.Write("ogres.yaml", OgresText()), "--tls-cert",
                               Cert("server"), "--tls-key", Key("server")});
    node_.emplace(flags);
  }

  client::Credentials As(const std::string& name) const {
    return {.ca = Cert("ca"), .cert = Cert(name), .key = Key(name)};
  }

  bool GrpcAnswers(const client::Credentials& credentials) const {
    v1::ListPacksResponse packs;
    return client::Call(node_->grpc, credentials, "ListPacks", v1::ListPacksRequest(), packs).ok();
  }

  std::string Curl(const client::Credentials& credentials, const std::string& path) const {
    const std::string scheme = credentials.ca.empty() ? "http://" : "https://";
    Words words = {"curl", "--silent", "--fail", "--noproxy", "*", scheme + node_->http + path};
    if (!credentials.ca.empty()) words.insert(words.end(), {"--cacert", credentials.ca});
    if (!credentials.cert.empty()) {
      words.insert(words.end(), {"--cert", credentials.cert, "--key", credentials.key});
    }
    if (path.starts_with("/wits.v1")) words.insert(words.end(), {"--data", "{}"});
    return Process(words).Wait().out;
  }

  bool HttpAnswers(const client::Credentials& credentials) const {
    return Curl(credentials, "/wits.v1.WitsService/ListPacks").find("ogres") != std::string::npos;
  }

  void ExpectAnswers(const client::Credentials& credentials, bool answers) const {
    EXPECT_EQ(GrpcAnswers(credentials), answers) << credentials.ca << " " << credentials.cert;
    EXPECT_EQ(HttpAnswers(credentials), answers) << credentials.ca << " " << credentials.cert;
  }

  TempFolder folder_;
  std::optional<Node> node_;
};

TEST_F(Tls, ServesOnlyCallersWhoSpeakItAndTrustTheServer) {
  Start();
  ExpectAnswers({.ca = Cert("ca")}, true);
  ExpectAnswers({.ca = Cert("stranger")}, false);
  ExpectAnswers({}, false);
  EXPECT_THAT(Curl({.ca = Cert("ca")}, "/metrics"),
              testing::HasSubstr("\nwits_certificate_expiry_timestamp_seconds "));
}

TEST_F(Tls, WhenMutualRefusesAMissingOrForeignCertificateButForProbes) {
  Start({"--tls-client-ca", Cert("ca")});
  ExpectAnswers(As("game"), true);
  ExpectAnswers(As("stranger"), false);
  ExpectAnswers({.ca = Cert("ca")}, false);
  EXPECT_EQ(Curl({.ca = Cert("ca")}, "/metrics"), "");
  EXPECT_EQ(Curl({.ca = Cert("ca")}, "/readyz"), "ready\n");
}

TEST_F(Tls, TheDemoPlaysWithCredentialsFromItsEnvironment) {
  const std::string token = "0123456789abcdef";
  Start({"--tls-client-ca", Cert("ca"), "--tokens", folder_.Write("tokens", "admin " + token)});
  const Finished demo =
      Process({WitsProgram(), "demo", "--seconds", "1", "--server", node_->grpc}, "",
              {"WITS_TOKEN=" + token, "WITS_CA=" + Cert("ca"), "WITS_CLIENT_CERT=" + Cert("game"),
               "WITS_CLIENT_KEY=" + Key("game")})
          .Wait();
  EXPECT_EQ(demo.status, 0) << demo.err;
}

TEST_F(Tls, ANewCertificateIsTakenUpAndBreaksNoStream) {
  Start();
  Fight fight(client::GrpcTransport(node_->grpc, {.ca = Cert("ca")}));
  ASSERT_EQ(fight.PlayTo(10), absl::OkStatus());
  Issue("server", "stranger");
  const client::Credentials renewed = {.ca = Cert("stranger")};
  EXPECT_TRUE(Eventually([&] { return HttpAnswers(renewed) && GrpcAnswers(renewed); }));
  EXPECT_EQ(fight.PlayTo(20), absl::OkStatus());
  EXPECT_EQ(fight.wits.counts().reconnects, 0);
}

TEST_F(Tls, AKeyThatIsNotTheCertificatesStopsTheStart) {
  const Finished finished =
      RunWits({"serve", "--store", "memory", "--tls-cert", Cert("server"), "--tls-key", Key("game"),
               "--listen", "127.0.0.1:0", "--http", ""});
  EXPECT_EQ(finished.status, 1);
  EXPECT_THAT(finished.err, testing::HasSubstr("--tls-key"));
}

}  // namespace
}  // namespace wits::test
