// The `wits serve` program, with the real grpcurl, promtool and Prometheus.
#include <unistd.h>

#include <csignal>
#include <cstdlib>
#include <optional>
#include <string>
#include <vector>

#include <gmock/gmock.h>
#include <httplib.h>

#include "absl/strings/str_split.h"
#include "clients/cpp/client.h"
#include "clients/cpp/grpc/grpc_transport.h"
#include "tests/support/eventually.h"
#include "tests/support/process.h"

namespace wits {
namespace {

using test::Eventually;
using test::Finished;
using test::Process;
using test::RunWits;
using testing::AllOf;
using testing::HasSubstr;

std::string Variable(const char* name) {
  const char* value = std::getenv(name);
  return value == nullptr ? "" : value;
}

bool OnPath(const std::string& program) {
  const std::vector<std::string> folders = absl::StrSplit(Variable("PATH"), ':');
  return std::ranges::any_of(folders, [&](const std::filesystem::path& folder) {
    return access((folder / program).c_str(), X_OK) == 0;
  });
}

#define NEED_PROGRAM(program)                                            \
  if (!OnPath(program)) {                                                \
    ASSERT_NE(Variable("CI"), "true") << (program) << " is not on PATH"; \
    GTEST_SKIP() << (program) << " is not on PATH";                      \
  }

// The word after `label` in a process's log, once it is there.
std::string AwaitWord(const Process& process, const std::string& label) {
  std::string log;
  const bool found = Eventually([&] {
    log = process.err();
    return log.find('\n', log.find(label)) != std::string::npos;
  });
  if (!found) {
    ADD_FAILURE() << "no " << label << " in " << log;
    return "";
  }
  const size_t start = log.find(label) + label.size();
  return log.substr(start, log.find_first_of(" \n", start) - start);
}

std::string HttpGet(const std::string& address, const std::string& path) {
  const httplib::Result result = httplib::Client("http://" + address).Get(path);
  return result ? result->body : "";
}

class Serve : public testing::Test {
 protected:
  void Start(const std::string& listen = "127.0.0.1:0") {
    server_.emplace(std::vector<std::string>{test::WitsProgram(), "serve", "--pack", pack_,
                                             "--listen", listen, "--http", "127.0.0.1:0"});
    grpc_ = AwaitWord(*server_, "serving gRPC on ");
    http_ = AwaitWord(*server_, "serving HTTP on ");
  }

  // An ogre beside a hero, three frames on.
  std::unique_ptr<client::Client> Play() {
    v1::Open open;
    open.set_world("cave");
    open.set_pack("ogres");
    auto wits = std::make_unique<client::Client>(client::GrpcTransport(grpc_), open);
    wits->Update(2).mutable_identity()->set_archetype("ogre");
    wits->Move(2, {0, 0, 0});
    wits->Move(1, {1, 0, 0});
    for (int frame = 0; frame < 3; ++frame) Step(*wits);
    return wits;
  }

  void Step(client::Client& wits) {
    EXPECT_EQ(wits.EndFrame(now_us_ += 100'000), absl::OkStatus());
    EXPECT_EQ(wits.Await(test::kPatience), absl::OkStatus());
  }

  Finished Grpcurl(const std::vector<std::string>& words, const std::string& input = "") {
    std::vector<std::string> command = {"grpcurl", "-plaintext", "-d", "@", grpc_};
    command.insert(command.end(), words.begin(), words.end());
    return Process(command, input).Wait();
  }

  test::TempFolder folder_;
  std::string pack_ = folder_.Write("ogres.yaml",
                                    "skills: {swing: {range: 2, cooldown: 1}}\n"
                                    "archetypes: {ogre: {skills: [swing], aggression: active}}\n");
  std::optional<Process> server_;
  std::string grpc_;
  std::string http_;
  int64_t now_us_ = 0;
};

TEST_F(Serve, StopsCleanlyOnEitherSignalWithAStreamOpen) {
  for (const int signal : {SIGTERM, SIGINT}) {
    Start();
    const auto wits = Play();
    EXPECT_EQ(HttpGet(http_, "/readyz"), "ready\n");
    server_->Signal(signal);
    const Finished finished = server_->Wait();
    EXPECT_EQ(finished.status, 0) << finished.err;
    EXPECT_THAT(finished.err, AllOf(HasSubstr("world \"cave\" created"), HasSubstr("stopped")));
  }
}

TEST_F(Serve, AGamePlaysOnInANewWorldAfterAKillAndARestart) {
  Start();
  const auto wits = Play();
  server_->Signal(SIGKILL);
  server_->Wait();
  Start(grpc_);
  Step(*wits);
  EXPECT_EQ(wits->counts().worlds_lost, 1);
  EXPECT_EQ(wits->Explain(2).value().archetype(), "ogre");
}

TEST_F(Serve, AClientOfAFrozenServerSendsAndIsDestroyedWithoutWaiting) {
  Start();
  const auto transport = client::GrpcTransport(grpc_);
  auto wits = Play();
  server_->Signal(SIGSTOP);
  transport->Connect({});
  for (int frame = 0; frame < 100; ++frame) EXPECT_TRUE(wits->EndFrame(++now_us_).ok());
  wits.reset();
  v1::PlayResponse response;
  // Had anything waited for the connection to time out, this stream would have ended too.
  EXPECT_EQ(transport->Receive(response), absl::StatusOr<bool>(false));
}

TEST_F(Serve, RefusesToStartAndSaysWhy) {
  const auto expect = [](std::vector<std::string> flags, int status, const std::string& text) {
    flags.insert(flags.begin(), "serve");
    const Finished finished = RunWits(flags);
    EXPECT_EQ(finished.status, status) << text;
    EXPECT_THAT(finished.err, HasSubstr(text));
  };
  const std::string bad = folder_.Write("bad.yaml", "archetypes:\n  ogre: {sped: 3}\n");
  const std::string twin =
      folder_.Write("ogres/pack.yaml", "archetypes: {troll: {}}").parent_path();
  expect({"--pack", bad}, 1, "bad.yaml:2:10");
  expect({"--pack", pack_, "--pack", twin + "/"}, 1, "also named \"ogres\"");
  expect({"--pack", pack_, "--max-text-bytes", "10"}, 1, "limit of 10 bytes");
  expect({"--listen", "0.0.0.0:0"}, 1, "--insecure");
  expect({"--max-worlds", "0"}, 2, "--max-worlds");
  Start();
  expect({"--listen", grpc_}, 1, "in use");
}

TEST_F(Serve, GrpcurlListsTheServiceAndPlaysAWorld) {
  NEED_PROGRAM("grpcurl");
  Start();
  EXPECT_THAT(Grpcurl({"list"}).out, HasSubstr("wits.v1.WitsService"));
  EXPECT_THAT(Grpcurl({"describe", "wits.v1.Frame"}).out, HasSubstr("time_us"));
  EXPECT_THAT(Grpcurl({"grpc.health.v1.Health/Check"}, R"({"service": "wits.v1.WitsService"})").out,
              HasSubstr("\"SERVING\""));
  const Finished played = Grpcurl({"wits.v1.WitsService/Play"}, R"(
    {"open": {"world": "cave", "run": "one"}}
    {"frame": {"sequence": 1, "entities": [
      {"id": 1, "transform": {"position": {"x": 1}}},
      {"id": 2, "transform": {"position": {}}, "identity": {"archetype": "ogre"}}]}}
    {"frame": {"sequence": 2, "time_us": 1000000}}
    {"frame": {"sequence": 3, "time_us": 2000000}})");
  EXPECT_EQ(played.status, 0) << played.err;
  EXPECT_THAT(played.out, AllOf(HasSubstr("MODE_COMBAT"), HasSubstr("swing")));
}

TEST_F(Serve, PromtoolFindsNoFaultInTheMetrics) {
  NEED_PROGRAM("promtool");
  Start();
  Play();
  const std::string metrics = HttpGet(http_, "/metrics");
  EXPECT_THAT(metrics, AllOf(HasSubstr("wits_build_info{"), testing::Not(HasSubstr("cave"))));
  const Finished checked = Process({"promtool", "check", "metrics"}, metrics).Wait();
  EXPECT_EQ(checked.status, 0) << checked.out << checked.err;
}

TEST_F(Serve, PrometheusScrapesIt) {
  NEED_PROGRAM("prometheus");
  Start();
  Play();
  const std::string config = folder_.Write(
      "prometheus.yml",
      "scrape_configs: [{job_name: wits, scrape_interval: 500ms, static_configs: [{targets: ['" +
          http_ + "']}]}]");
  const Process prometheus({"prometheus", "--config.file=" + config,
                            "--storage.tsdb.path=" + (folder_.path() / "data").string(),
                            "--web.listen-address=127.0.0.1:0"});
  const std::string address = AwaitWord(prometheus, "msg=\"Listening on\" address=");
  std::string answer;
  EXPECT_TRUE(Eventually([&] {
    std::this_thread::sleep_for(std::chrono::milliseconds(100));
    answer = HttpGet(address, "/api/v1/query?query=sum(wits_frames_total)");
    return answer.find(R"(,"3"])") != std::string::npos;
  })) << answer;
}

}  // namespace
}  // namespace wits
