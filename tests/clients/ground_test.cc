// The client's questions and answers about the ground: FindPath and SightLine.
#include <cmath>
#include <memory>
#include <string>

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "clients/cpp/grpc/grpc_transport.h"
#include "pack/load.h"
#include "service/server.h"
#include "tests/clients/network.h"

namespace wits::client {
namespace {

std::shared_ptr<const pack::Pack> WatchPack(const std::string& keys = "") {
  return pack::LoadPack({{{"pack.yaml", keys + R"(
skills: {swing: {range: 2, cooldown: 1}}
archetypes:
  ogre: {skills: [swing], think: 0}
  giant: {skills: [swing], radius: 1.5}
)"}}})
      .value()
      .pack;
}

// The parameter is whether a real server stands between the client and the world.
class FindingPaths : public testing::TestWithParam<bool> {
 protected:
  static constexpr uint64_t kWall = 7;
  static constexpr Vec3 kWest = {1, 0, 2};
  static constexpr Vec3 kEast = {19, 0, 2};

  // A floor of 20 by 10 m, sent as triangles.
  void Open(const std::string& keys = "") {
    v1::Open open;
    open.set_world("paths");
    for (const float number : {0, 0, 0, 0, 0, 10, 20, 0, 10, 20, 0, 0}) {
      open.mutable_level_triangles()->add_vertices(number);
    }
    for (const int index : {0, 1, 2, 0, 2, 3}) open.mutable_level_triangles()->add_indices(index);
    const std::shared_ptr<const pack::Pack> pack = WatchPack(keys);
    if (GetParam()) server = service::Server::Start({.quiet = true}, {{"watch", pack}}).value();
    wits = std::make_unique<Client>(
        server ? GrpcTransport(server->grpc_address()) : LocalTransport(pack), open);
  }

  // From the north edge to z = 7.5. The frame's reply is not waited for.
  void BuildWall() {
    v1::Body& wall = *wits->Update(kWall).mutable_body();
    wall.mutable_box()->set_x(1);
    wall.mutable_box()->set_y(3);
    wall.mutable_box()->set_z(15);
    wall.set_blocks_walking(true);
    wits->Move(kWall, {10, 0, 0});
    ASSERT_EQ(wits->EndFrame(0), absl::OkStatus());
  }

  std::unique_ptr<service::Server> server;
  std::unique_ptr<Client> wits;
};

TEST_P(FindingPaths, GoesRoundTheObstaclesOfTheLastFrame) {
  Open();
  EXPECT_NEAR(wits->FindPath(kWest, kEast).value().length(), 18, 0.01);
  BuildWall();
  const v1::FindPathResponse round = wits->FindPath(kWest, kEast).value();
  EXPECT_EQ(round.status(), v1::PATH_STATUS_COMPLETE);
  // Past the wall's two corners, with a radius of 0.4 m to spare.
  EXPECT_NEAR(round.length(), 2 * std::hypot(8.1, 5.9) + 1.8, 0.5);
  EXPECT_NEAR(round.points().rbegin()->x(), kEast.x, 0.01);
  wits->Remove(kWall);
  ASSERT_EQ(wits->EndFrame(kTick), absl::OkStatus());
  EXPECT_NEAR(wits->FindPath(kWest, kEast).value().length(), 18, 0.01);
}

TEST_P(FindingPaths, GoesByTheArchetypesSizeAndHowNearIsNearEnough) {
  Open();
  BuildWall();
  EXPECT_EQ(wits->FindPath(kWest, kEast, "giant").value().status(), v1::PATH_STATUS_PARTIAL);
  EXPECT_EQ(wits->FindPath(kWest, kEast, "giant", 12).value().status(), v1::PATH_STATUS_COMPLETE);
  EXPECT_EQ(wits->FindPath({500, 0, 0}, kEast).value().status(), v1::PATH_STATUS_NONE);
}

TEST_P(FindingPaths, ABadQuestionIsRefusedAndTheWorldGoesOn) {
  Open();
  const absl::Status unknown = wits->FindPath(kWest, kEast, "gaint").status();
  EXPECT_TRUE(absl::IsInvalidArgument(unknown));
  EXPECT_THAT(std::string(unknown.message()), testing::HasSubstr("giant"));
  EXPECT_TRUE(absl::IsInvalidArgument(wits->FindPath(kWest, {NAN, 0, 0}).status()));
  EXPECT_THAT(Play(*wits, 0), testing::SizeIs(1));
}

TEST_P(FindingPaths, IsRefusedWhenTheEngineNavigatesAndTheWorldGoesOn) {
  Open("navigation: engine");
  EXPECT_TRUE(absl::IsFailedPrecondition(wits->FindPath(kWest, kEast).status()));
  EXPECT_THAT(Play(*wits, 0), testing::SizeIs(1));
}

INSTANTIATE_TEST_SUITE_P(LocallyAndOverGrpc, FindingPaths, testing::Bool());

class SightLines : public testing::Test {
 protected:
  void SetUp() override {
    network.host->pack = WatchPack("sight: engine");
    wits = network.NewClient({.max_in_flight = 1});
    AddOgre(*wits, kOgre);
    wits->Move(kHero, {5, 0, 0});
    Next();
  }

  v1::Reply Next() { return Play(*wits, now += kTick).back(); }
  // Frames merge from here until the next reply is waited for.
  void Lag() {
    network.lagging = true;
    ASSERT_EQ(wits->EndFrame(now += kTick), absl::OkStatus());
  }
  bool Noticed() {
    EXPECT_EQ(wits->EndFrame(now += kTick), absl::OkStatus());
    network.lagging = false;
    return ThreatsOf(*wits, kOgre).contains(kHero);
  }

  Network network;
  std::unique_ptr<Client> wits;
  int64_t now = 0;
};

TEST_F(SightLines, AnAgentNoticesOnlyOnceTheGameCallsTheLineClear) {
  const v1::SightWanted wanted = Next().sight_wanted();
  EXPECT_THAT(wanted.viewers(), testing::ElementsAre(kOgre));
  EXPECT_THAT(wanted.targets(), testing::ElementsAre(kHero));
  wits->SightLine(kOgre, kHero, false);
  EXPECT_FALSE(Noticed());
  wits->SightLine(kOgre, kHero, true);
  EXPECT_TRUE(Noticed());
}

TEST_F(SightLines, TheLatestAnswerWinsWhenFramesMerge) {
  Lag();
  wits->SightLine(kOgre, kHero, true);
  Lag();
  wits->SightLine(kOgre, kHero, false);
  EXPECT_FALSE(Noticed());
  EXPECT_THAT(network.frames.back().sight_lines().is_clear(), testing::ElementsAre(false));
}

TEST_F(SightLines, AnAnswerNeverReachesTheNextHolderOfAnId) {
  wits->SightLine(kOgre, kHero, true);
  wits->Remove(kHero);
  wits->Move(kHero, {5, 0, 0});
  EXPECT_FALSE(Noticed());
}

TEST_F(SightLines, AnAnswerAboutNobodyIsLeftOut) {
  wits->SightLine(kOgre, 99, true);
  EXPECT_THAT(Next().problems(), testing::IsEmpty());
  EXPECT_FALSE(network.frames.back().has_sight_lines());
}

TEST_F(SightLines, AnAnswerInARefusedFrameGoesAgain) {
  network.garble = [](v1::Frame& frame) {
    if (!frame.complete()) frame.mutable_motion()->add_x(0);
  };
  wits->SightLine(kOgre, kHero, true);
  EXPECT_TRUE(Noticed());
  EXPECT_TRUE(network.frames.back().complete());
}

}  // namespace
}  // namespace wits::client
