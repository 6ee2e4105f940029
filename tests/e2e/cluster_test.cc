// Three servers behind HAProxy, with Redis, configured by the files of deploy/.
#include <csignal>
#include <iostream>
#include <map>
#include <set>

#include <gmock/gmock.h>

#include "clients/cpp/grpc/grpc_transport.h"
#include "tests/e2e/crowd.h"
#include "tests/e2e/programs.h"
#include "tests/e2e/unary_transport.h"

namespace wits::test {
namespace {

#ifdef __SANITIZE_ADDRESS__
constexpr int kWorlds = 10;
constexpr int kRounds = 5;
#else
constexpr int kWorlds = 50;
constexpr int kRounds = 20;
#endif

class Cluster : public testing::Test {
 protected:
  void SetUp() override {
    NEED_PROGRAM("redis-server");
    NEED_PROGRAM("haproxy");
    redis_.emplace();
    const Words flags = {"--store", redis_->url(),        "--pack", NextEdition(),   "--threads",
                         "2",       "--checkpoint-every", "1",      "--drain-delay", "0.6"};
    std::vector<const Node*> listed(3);
    for (const Node*& node : listed) node = &nodes_.emplace_back(flags);
    haproxy_.emplace(listed);
  }

  void TearDown() override {
    for (Node& node : nodes_) {
      node.process().Signal(SIGCONT);
      const Finished finished = node.Stop(SIGTERM);
      EXPECT_EQ(finished.status, 0) << finished.err;
    }
  }

  int AddEdition() {
    const int edition = static_cast<int>(editions_.size());
    const auto pack = OgresPack(edition);
    editions_[pack->hash] = pack;
    latest_ = pack->hash;
    return edition;
  }
  std::string NextEdition() { return folder_.Write("ogres.yaml", OgresText(AddEdition())); }

  void Restart(size_t node) {
    nodes_[node].Start();
    ASSERT_TRUE(Eventually([&] { return haproxy_->Uses(node); }));
  }

  // The disturbances. Each ends with every server back.
  void Kill(size_t node, Crowd& crowd) {
    ASSERT_EQ(nodes_[node].Stop(SIGKILL).status, 128 + SIGKILL);
    ASSERT_TRUE(crowd.AwaitProgress());
    Restart(node);
  }

  void Freeze(size_t node, Crowd& crowd) {
    nodes_[node].process().Signal(SIGSTOP);
    ASSERT_TRUE(Eventually([&] { return !haproxy_->Uses(node); }));
    ASSERT_TRUE(crowd.AwaitProgress());
    nodes_[node].process().Signal(SIGCONT);
    ASSERT_TRUE(Eventually([&] { return haproxy_->Uses(node); }));
  }

  void DrainEach(size_t /*node*/, Crowd& /*crowd*/) {
    for (size_t node = 0; node < nodes_.size(); ++node) {
      const Finished finished = nodes_[node].Stop(SIGTERM);
      ASSERT_EQ(finished.status, 0) << finished.err;
      Restart(node);
    }
  }

  // By the files and by PutPack in turn. A server dies before the change is in a checkpoint.
  void ReloadAndKill(size_t node, Crowd& crowd) {
    if (editions_.size() % 2 == 1) {
      NextEdition();
    } else {
      v1::PutPackRequest request;
      request.set_name("ogres");
      request.add_files()->set_name("ogres.yaml");
      request.mutable_files(0)->set_contents(OgresText(AddEdition()));
      ASSERT_EQ(client::PutPack(haproxy_->grpc, request).status(), absl::OkStatus());
    }
    ASSERT_TRUE(Eventually([&] { return MovedWorlds() > 0; }));
    Kill(node, crowd);
    ASSERT_TRUE(Eventually([&] { return MovedWorlds() == kWorlds; }));
  }

  void RestartRedis(size_t /*node*/, Crowd& crowd) {
    redis_->Kill();
    AwaitStoreUp(0);
    ASSERT_TRUE(crowd.AwaitProgress());
    redis_->Start();
    AwaitStoreUp(1);
  }

  void AwaitStoreUp(double up) {
    for (const Node& node : nodes_) {
      ASSERT_TRUE(Eventually([&] { return node.Metric("wits_store_up") == up; }));
    }
  }

  std::vector<nlohmann::json> Logged(const std::string& event) const {
    std::vector<nlohmann::json> all;
    for (const Node& node : nodes_) std::ranges::move(node.Logged(event), std::back_inserter(all));
    return all;
  }

  size_t MovedWorlds() const {
    std::this_thread::sleep_for(std::chrono::milliseconds(50));  // Reading the logs is slow.
    std::set<std::string> worlds;
    for (const nlohmann::json& entry : Logged("pack_changed")) {
      if (entry["pack_hash"] == latest_) worlds.insert(entry["world"].get<std::string>());
    }
    return worlds.size();
  }

  // Every server that made a change, or made it again, must have made the same.
  PackChanges ChangesOf(const std::string& world, const std::vector<nlohmann::json>& log) const {
    std::map<int, std::pair<int, std::string>> by_number;
    for (const nlohmann::json& entry : log) {
      if (entry["world"] != world) continue;
      const std::pair change(entry["frame"].get<int>(), entry["pack_hash"].get<std::string>());
      EXPECT_EQ(by_number.emplace(entry["change"].get<int>(), change).first->second, change)
          << world;
    }
    PackChanges changes;
    for (const auto& [number, change] : by_number) {
      changes.emplace(change.first, editions_.at(change.second));
    }
    return changes;
  }

  TempFolder folder_;
  std::map<std::string, std::shared_ptr<const pack::Pack>> editions_;  // By hash.
  std::string latest_;
  std::optional<Redis> redis_;
  std::deque<Node> nodes_;
  std::optional<Haproxy> haproxy_;
};

TEST_F(Cluster, EveryClientHearsAnUndisturbedFightThroughKillsFreezesDrainsAndReloads) {
  Crowd crowd(kWorlds, [&](int fight) {
    return fight % 5 == 3   ? HttpTransport(haproxy_->http)
           : fight % 5 == 4 ? UnaryGrpcTransport(haproxy_->grpc)
                            : client::GrpcTransport(haproxy_->grpc);
  });
  const std::vector<std::pair<std::string, std::function<void(size_t)>>> disturbances = {
      {"kill", [&](size_t node) { Kill(node, crowd); }},
      {"freeze", [&](size_t node) { Freeze(node, crowd); }},
      {"rolling drain", [&](size_t node) { DrainEach(node, crowd); }},
      {"reload and kill", [&](size_t node) { ReloadAndKill(node, crowd); }},
      {"Redis restart", [&](size_t node) { RestartRedis(node, crowd); }}};
  ASSERT_TRUE(crowd.AwaitProgress());
  crowd.TakeLongestPause();
  for (size_t round = 0; round < kRounds; ++round) {
    const auto& [name, disturb] = disturbances[round % disturbances.size()];
    SCOPED_TRACE(name + " in round " + std::to_string(round));
    ASSERT_NO_FATAL_FAILURE(disturb(round % nodes_.size()));
    ASSERT_TRUE(crowd.AwaitProgress());
    std::cout << name << ": the longest pause was " << crowd.TakeLongestPause().count() << " ms\n"
              << std::flush;
  }
  const std::vector<nlohmann::json> changes = Logged("pack_changed");
  crowd.ExpectUndisturbed([&](const std::string& world) { return ChangesOf(world, changes); });
}

TEST_F(Cluster, TwoClientsOfOneWorldDoNotFightOverItEvenAfterAKill) {
  Fight loser(client::GrpcTransport(haproxy_->grpc));
  ASSERT_EQ(loser.PlayTo(10), absl::OkStatus());
  const auto holder = std::ranges::find_if(
      nodes_, [](const Node& node) { return node.Metric("wits_worlds") == 1; });
  ASSERT_NE(holder, nodes_.end());
  holder->Stop(SIGKILL);
  Fight winner(HttpTransport(haproxy_->http), {.run = "second"});
  ASSERT_EQ(winner.PlayTo(10), absl::OkStatus());
  Restart(holder - nodes_.begin());

  EXPECT_EQ(loser.PlayTo(20).code(), absl::StatusCode::kFailedPrecondition);
  EXPECT_EQ(winner.PlayTo(20), absl::OkStatus());
  EXPECT_EQ(Logged("world_taken_over").size(), 1);
  EXPECT_EQ(winner.wits.counts().resyncs, 1);
}

}  // namespace
}  // namespace wits::test
