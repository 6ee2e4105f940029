// The arena behind a real client, with replies written by the test.
#include "clients/arena/arena.h"

#include <deque>
#include <string>
#include <utility>
#include <vector>

#include <gmock/gmock.h>
#include <google/protobuf/text_format.h>
#include <gtest/gtest.h>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "base/angle.h"
#include "clients/arena/siege/layout.h"
#include "nav/level.h"

namespace wits::arena {
namespace {

constexpr Micros kTick = kSecond / 20;

template <typename Message>
Message Parse(const std::string& text) {
  Message message;
  EXPECT_TRUE(google::protobuf::TextFormat::ParseFromString(text, &message)) << text;
  return message;
}

std::shared_ptr<const nav::Terrain> Bake(const std::vector<std::string>& rows,
                                         const nav::BakeSettings& settings = {}) {
  return nav::Terrain::Bake(nav::ParseLevel("test.grid", absl::StrJoin(rows, "\n")).value(),
                            settings)
      .value();
}

struct Script {
  v1::Reply next;  // Answers the next frame.
  v1::Frame last;
  bool silent = false;
};

class ScriptedTransport : public client::Transport {
 public:
  explicit ScriptedTransport(Script& script) : script_(script) {}

  void Connect(const v1::Open&) override {
    responses_.push_back(
        Parse<v1::PlayResponse>("opened {opening: OPENING_CREATED epoch: 1 next_sequence: 1}"));
  }
  void Send(const v1::Frame& frame) override {
    script_.last = frame;
    v1::Reply& reply = *responses_.emplace_back().mutable_reply();
    reply = std::exchange(script_.next, {});
    reply.set_sequence(frame.sequence());
    reply.set_time_us(frame.time_us());
  }
  absl::StatusOr<bool> Receive(v1::PlayResponse& response) override {
    if (responses_.empty() || script_.silent) return false;
    response = responses_.front();
    responses_.pop_front();
    return true;
  }
  void Wait(std::chrono::milliseconds) override {}
  absl::StatusOr<v1::Explanation> Explain(const v1::ExplainRequest&) override {
    return absl::UnimplementedError("");
  }
  absl::StatusOr<v1::FindPathResponse> FindPath(const v1::FindPathRequest&) override {
    return absl::UnimplementedError("");
  }
  absl::Status CloseWorld(const v1::CloseWorldRequest&) override { return absl::OkStatus(); }

 private:
  Script& script_;
  std::deque<v1::PlayResponse> responses_;
};

class Game {
 public:
  explicit Game(ArenaOptions options = {}) : arena(wits, std::move(options)) { arena.Simulate(0); }

  void Add(uint64_t id, Vec3 position, const Build& build = {}, const std::string& parts = "") {
    auto entity = Parse<v1::Entity>(parts);
    entity.set_id(id);
    ToWire(position, *entity.mutable_transform()->mutable_position());
    arena.Put(entity, build);
  }

  // Ends this frame with that reply, and simulates the next.
  void Answer(const std::string& reply) {
    script.next = Parse<v1::Reply>(reply);
    Run(1);
  }

  void Run(int frames) {
    for (int i = 0; i < frames; ++i) {
      ASSERT_EQ(arena.EndFrame(), absl::OkStatus());
      arena.Simulate(arena.now() + kTick);
    }
  }

  // Ends this frame, and returns it.
  const v1::Frame& Sent() {
    Run(1);
    return script.last;
  }

  const Body& operator[](uint64_t id) const { return *arena.Find(id); }

  Script script;
  client::Client wits{std::make_unique<ScriptedTransport>(script), Parse<v1::Open>("world: 'w'")};
  Arena arena;
};

constexpr char kWalkEast[] = "commands {id: 7 entity: 1 move {speed: 4 path {x: 10}}}";
constexpr char kSwing[] = "commands {id: 8 entity: 1 use_skill {target: 2 range: 2 cost: 30}}";
constexpr char kSpawnOrc[] = R"(commands {id: 9 spawn {
    ticket: 5 archetype: "orc" position {x: 3} hp: 62 ap: 12 def: 7 mp: 40 radius: 0.6}})";

TEST(Arena, SendsOnlyThePartsThatChanged) {
  Game game;
  const std::string same = "identity {kind: 'tower'} vitals {hp: 50 max_hp: 80}";
  game.Add(1, {1, 0, 2}, {}, same + " casting {skill: 'a'}");
  EXPECT_EQ(game.Sent().entities(0).identity().kind(), "tower");
  game.Add(1, {1, 0, 2}, {}, same + " casting {skill: 'b'}");
  const v1::Frame frame = game.Sent();
  ASSERT_EQ(frame.entities_size(), 1);
  EXPECT_EQ(frame.entities(0).casting().skill(), "b");
  EXPECT_FALSE(frame.entities(0).has_identity() || frame.entities(0).has_vitals());
  EXPECT_EQ(frame.motion().ids_size(), 0);
}

TEST(Arena, WalksAPathAtItsSpeedAndReportsArrival) {
  Game game;
  game.Add(1, {});
  game.Answer("commands {id: 7 entity: 1 move {speed: 4 path {x: 3} path {x: 3 z: 4.9}}}");
  game.Run(19);
  EXPECT_LT(Distance(game[1].position, {3, 0, 1}), 1e-3);
  EXPECT_LT(DegreesBetween(game[1].facing, {0, 0, 1}), 1);
  game.Run(20);
  EXPECT_LT(Distance(game[1].position, {3, 0, 4.9F}), 1e-3);
  const v1::CommandResult result = game.Sent().events(0).result();
  EXPECT_EQ(result.command(), 7);
  EXPECT_EQ(result.outcome(), v1::OUTCOME_ARRIVED);
}

TEST(Arena, StopsAndTurnsAtAFiniteRate) {
  Game game({.turn_rate = 180});
  game.Add(1, {});
  game.Answer(kWalkEast);
  game.Answer("commands {entity: 1 stop {}} commands {entity: 1 face {direction {x: -1}}}");
  game.Run(9);
  EXPECT_NEAR(DegreesBetween(game[1].facing, {1, 0, 0}), 90, 0.5);
  game.Run(11);
  EXPECT_EQ(game[1].facing, (Vec3{-1, 0, 0}));
  EXPECT_NEAR(game[1].position.x, 0.2, 1e-4);
}

TEST(Arena, ReportsWhatWasPutAndNotWhereTheBodyHadWalked) {
  Game game;
  game.Add(1, {});
  game.Answer(kWalkEast);
  game.Add(1, {-5, 0, 0});
  EXPECT_THAT(game.Sent().motion().x(), testing::ElementsAre(-5));
}

TEST(Arena, CarriesOutCommandsLateByTheDelay) {
  Game game({.delay = 3});
  game.Add(1, {});
  game.Answer(kWalkEast);
  game.Run(2);
  EXPECT_EQ(game[1].position.x, 0);
  game.Run(1);
  EXPECT_NEAR(game[1].position.x, 0.2, 1e-4);
}

TEST(Arena, ALateCommandNeverReachesTheNextHolderOfAnId) {
  Game game({.delay = 2});
  game.Add(1, {}, {.ap = 10});
  game.Add(2, {1, 0, 0});
  game.Add(3, {0, 0, 5});
  game.Answer(absl::StrCat(kSwing, "commands {entity: 3 move {speed: 4 path {x: 10}}}"));
  for (const uint64_t id : {2, 3}) {
    const Vec3 position = game[id].position;
    game.arena.Remove(id);
    game.Add(id, position);
  }
  game.Run(5);
  EXPECT_EQ(game[1].mp, 70);
  EXPECT_EQ(game[2].hp, 100);
  EXPECT_EQ(game[3].position, (Vec3{0, 0, 5}));
}

TEST(Arena, InRealTimeGoesOnWithoutAReplyAndObeysItWhenItComes) {
  Game game({.lockstep = false});
  game.Add(1, {});
  game.Run(1);
  game.script.silent = true;
  game.Answer(kWalkEast);
  game.Run(3);
  EXPECT_EQ(game[1].position.x, 0);
  game.script.silent = false;
  game.Run(1);
  EXPECT_NEAR(game[1].position.x, 0.2, 1e-4);
}

TEST(Arena, AHitTakesApLessDefAndAtLeastOne) {
  for (const auto& [def, damage] : {std::pair(3.0F, 9.0F), std::pair(50.0F, 1.0F)}) {
    Game game;
    game.Add(1, {}, {.ap = 12});
    game.Add(2, {6.5F, 0, 0}, {.def = def}, "body {radius: 4.2}");
    game.Answer(kSwing);
    const v1::Frame frame = game.Sent();
    EXPECT_EQ(frame.events(0).damage().amount(), damage);
    ASSERT_EQ(frame.entities_size(), 2);
    EXPECT_EQ(frame.entities(0).vitals().mp(), 70);
    EXPECT_EQ(frame.entities(1).vitals().hp(), 100 - damage);
  }
}

TEST(Arena, ASkillMissesATargetThatGotAwayAndStillCosts) {
  Game game;
  game.Add(1, {}, {.ap = 12});
  game.Add(2, {4, 0, 0});
  game.Answer(kSwing);
  EXPECT_EQ(game[2].hp, 100);
  EXPECT_EQ(game[1].mp, 70);
}

TEST(Arena, AHealReportsWhatWasWasted) {
  Game game;
  game.Add(1, {}, {}, "vitals {hp: 90 max_hp: 100}");
  game.arena.Heal(1, 1, 25);
  EXPECT_EQ(game.Sent().events(0).heal().overheal(), 15);
  EXPECT_EQ(game[1].hp, 100);
}

TEST(Arena, WithoutPlayOnlySpawnsAreCarriedOut) {
  for (const bool confirm : {true, false}) {
    Game game({.play = false, .confirm_spawns = confirm});
    game.Add(1, {}, {.ap = 12});
    game.Add(2, {0.1F, 0, 0});
    game.Answer(absl::StrCat(kWalkEast, kSwing, kSpawnOrc));
    game.Run(5);
    EXPECT_EQ(game[1].position, Vec3());
    EXPECT_EQ(game[2].hp, 100);
    EXPECT_EQ(game.arena.bodies().size(), confirm ? 3 : 2);
  }
}

TEST(Arena, SpawnsEachTicketOnceAndClearsAwayItsCorpse) {
  Game game({.corpse_time = kSecond, .first_spawn_id = 1});
  game.Add(1, {}, {.ap = 1000});
  game.Run(1);
  game.Answer(kSpawnOrc);
  game.Answer(kSpawnOrc);
  const v1::Entity orc = game.script.last.entities(0);
  EXPECT_EQ(orc.id(), 2);
  EXPECT_EQ(orc.identity().ticket(), 5);
  EXPECT_EQ(orc.vitals().max_hp(), 62);
  EXPECT_EQ(game[2].build.def, 7);
  game.arena.Hit(1, 2);
  game.Run(19);
  EXPECT_EQ(game.arena.bodies().size(), 2);
  game.Run(1);
  EXPECT_EQ(game.Sent().removals(0).id(), 2);
}

TEST(Arena, AResyncReplacesEarlierCommandsWithEverythingCurrent) {
  Game game;
  game.Add(1, {});
  game.Add(2, {0, 0, 5});
  game.Answer(kWalkEast);
  game.Answer(R"(resync: true everything {
      decisions {entity: 2 mode: MODE_COMBAT}
      commands {id: 3 entity: 2 move {speed: 2 path {x: 10 z: 5}}}})");
  game.Run(9);
  EXPECT_NEAR(game[1].position.x, 0.2, 1e-4);
  EXPECT_NEAR(game[2].position.x, 1, 1e-4);
  EXPECT_EQ(game[2].decision.mode(), v1::MODE_COMBAT);
}

TEST(Movement, AWalkerGoesRoundAFixedBodyAndNeverMovesIt) {
  for (const char* shape : {"body {radius: 2}", "body {box {x: 1 y: 3 z: 3}}"}) {
    Game game;
    game.Add(1, {});
    game.Add(2, {5, 0, 0}, {.fixed = true}, shape);
    game.Answer(kWalkEast);
    for (int frame = 0; frame < 100; ++frame) {
      game.Run(1);
      ASSERT_GT(ClearanceOf(game[1].position, game[2]).metres, 0.37) << shape;
    }
    EXPECT_LT(Distance(game[1].position, {10, 0, 0}), 0.01) << shape;
    EXPECT_EQ(game[2].position, (Vec3{5, 0, 0}));
  }
}

TEST(Movement, AWalkerReachesSomeoneWhoShelteredBehindATowerAndStopsAtThem) {
  Game game;
  game.Add(1, {}, {}, "body {radius: 0.7}");
  game.Add(2, {8.9F, 0, 0}, {.fixed = true}, "body {radius: 0.7}");
  game.Add(3, {10, 0, 0});
  game.Answer(kWalkEast);
  game.Run(100);
  EXPECT_NEAR(Distance(game[1].position, game[3].position), 0.7 + 0.4, 0.15);
  EXPECT_LT(Distance(game[3].position, {10, 0, 0}), 0.3);
}

TEST(Movement, AWalkerBacksOutFromBetweenATowerAndAWall) {
  for (const float tower_z : {0.7F, 1.0F, 1.3F}) {
    Game game({.terrain = Bake(std::vector<std::string>(6, std::string(12, '.')))});
    game.Add(1, {1, 0, 0.45F});
    game.Add(2, {6, 0, tower_z}, {.fixed = true}, "body {radius: 0.7}");
    game.arena.WalkAlong(1, {{{11, 0, 0.45F}}}, 4);
    game.Run(100);
    EXPECT_NEAR(game[1].position.x, 11, 0.01) << tower_z;
  }
}

TEST(Movement, ChasersSentToOneSpotSurroundTheirTarget) {
  Game game;
  game.Add(9, {10, 0, 0}, {.fixed = true}, "body {radius: 1.5}");
  for (uint64_t id = 1; id <= 4; ++id) {
    game.Add(id, {});
    game.Answer(absl::StrCat("commands {entity: ", id, R"( move {
        way: WAY_CHASE target: 9 destination {x: 10} range: 0.6 speed: 4 path {x: 7.5}}})"));
    game.Run(100);
    EXPECT_LT(Gap(game[id], game[9]), 0.7) << id;
  }
}

TEST(Movement, APileSpreadsOutButNotThroughAWall) {
  Game game({.terrain = Bake(std::vector<std::string>(8, "......#......"))});
  for (uint64_t id = 1; id <= 12; ++id) game.Add(id, {5.5F, 0, 4});
  game.Run(100);
  for (const auto& [id, body] : game.arena.bodies()) {
    EXPECT_LT(body.position.x, 5.61);
    for (uint64_t other = 1; other < id; ++other) {
      EXPECT_GT(Distance(body.position, game[other].position), 0.75);
    }
  }
}

TEST(Movement, TwoCrowdsPassEachOtherAndAnIdlerInANarrowCorridor) {
  const std::string room = "......########......";
  Game game({.terrain = Bake({room, room, room, std::string(20, '.'), room, room, room})});
  game.Add(99, {10, 0, 3.5F});
  for (uint64_t id = 1; id <= 12; ++id) {
    const float z = 0.5F + static_cast<float>(id) / 2;
    std::vector<Corner> path = {{{1, 0, z}}, {{5.5F, 0, 3.5F}}, {{14.5F, 0, 3.5F}}, {{19, 0, z}}};
    if (id % 2 == 0) std::ranges::reverse(path);
    game.Add(id, path.front().place);
    game.arena.WalkAlong(id, path, 4);
  }
  game.Run(20 * 20);
  for (uint64_t id = 1; id <= 12; ++id) {
    EXPECT_NEAR(game[id].position.x, id % 2 == 0 ? 1 : 19, 2) << id;
  }
}

TEST(Layout, KeepsToGroundThatTheWidestMonsterCanWalk) {
  // The far room is behind a door that only the narrow fit through.
  std::vector<std::string> rows(13, std::string(40, '.') + "#" + std::string(12, '.'));
  rows[6][40] = '.';
  const nav::BakeSettings bake = {.sizes = {{.radius = 0.4F}, {.radius = 0.9F}}};
  const absl::StatusOr<Layout> layout = LayOutSiege(*Bake(rows, bake), bake.sizes);
  ASSERT_EQ(layout.status(), absl::OkStatus());
  ASSERT_FALSE(layout->spawn_points.empty());
  for (const Vec3 point : layout->spawn_points) {
    EXPECT_LT(point.x, 40);
    EXPECT_GT(Distance(point, layout->nexus), 14);
  }
  for (const Vec3 tower : layout->towers) {
    EXPECT_LT(tower.x, 40);
    EXPECT_GT(Distance(tower, layout->nexus), kNexusRadius + kTowerRadius);
  }
}

}  // namespace
}  // namespace wits::arena
