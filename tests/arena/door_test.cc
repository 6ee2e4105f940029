// A crowd and a door, with a real world behind the arena. With WITS_PICTURES set to a folder, each
// test draws its tracks there.
#include <algorithm>
#include <cstdlib>
#include <filesystem>
#include <map>
#include <ostream>
#include <string>
#include <vector>

#include <gtest/gtest.h>

#include "absl/strings/str_cat.h"
#include "base/files.h"
#include "clients/cpp/local_transport.h"
#include "nav/drawing.h"
#include "pack/load.h"
#include "tests/arena/game.h"

namespace wits::arena {
namespace {

constexpr int kCrowd = 200;
constexpr float kExit = 36;  // Those who get this far east leave the game.

// A wall from x = 24 to 25, with a door from z = 11 to 13.
std::vector<std::string> DoorRows() {
  std::vector<std::string> rows(24, std::string(24, '.') + "#" + std::string(20, '.'));
  rows[11][24] = rows[12][24] = '.';
  return rows;
}

// A step is 0.2 m, so nobody crosses the wall between two frames.
bool InTheWall(Vec3 point) {
  return point.x > 24 && point.x < 25 && (point.z < 11 || point.z > 13);
}

struct Crossing {
  const char* name = "";
  const char* pack_key = "";
  int delay = 0;

  friend std::ostream& operator<<(std::ostream& out, const Crossing& crossing) {
    return out << crossing.name;
  }
};

class Door : public testing::TestWithParam<Crossing> {
 protected:
  static std::shared_ptr<const pack::Pack> Pack() {
    const std::vector<pack::SourceFile> files = {{"pack.yaml", absl::StrCat(GetParam().pack_key, R"(
levels: {hall: hall.grid}
archetypes: {walker: {goal: [42, 0, 12]}}
)")},
                                                 {"hall.grid", absl::StrJoin(DoorRows(), "\n")}};
    return pack::LoadPack(files).value().pack;
  }

  void SetUp() override {
    arena.Simulate(0);
    for (int i = 0; i < kCrowd; ++i) {
      const int rank = i / 20;
      v1::Entity walker;
      walker.set_id(i + 1);
      walker.mutable_identity()->set_archetype("walker");
      ToWire({20.5F - static_cast<float>(rank), 0, 2.5F + static_cast<float>(i % 20)},
             *walker.mutable_transform()->mutable_position());
      arena.Put(walker);
    }
  }

  void TearDown() override {
    const char* folder = std::getenv("WITS_PICTURES");
    if (folder == nullptr) return;
    const std::string svg = nav::DrawSvg(nav::SurveyOf(*arena.terrain(), 0), tracks, {});
    EXPECT_EQ(WriteFile(std::filesystem::path(folder) / absl::StrCat(GetParam().name, ".svg"), svg),
              absl::OkStatus());
  }

  client::Client wits{client::LocalTransport(Pack()), Parse<v1::Open>("world: 'door'")};
  Arena arena{wits, {.delay = GetParam().delay, .terrain = Bake(DoorRows())}};
  std::vector<nav::Path> tracks{kCrowd, {.status = nav::PathStatus::kComplete}};
};

TEST_P(Door, TwoHundredPassWithNoneStuckAndNoneThroughAWall) {
  // Even in single file, 0.8 m bodies at half their 4 m/s would be through in 80 s.
  while (!arena.bodies().empty() && arena.now() < 90 * kSecond) {
    ASSERT_EQ(arena.EndFrame(), absl::OkStatus());
    arena.Simulate(arena.now() + kTick);
    std::vector<uint64_t> out;
    for (const auto& [id, body] : arena.bodies()) {
      std::vector<Vec3>& track = tracks[id - 1].points;
      ASSERT_FALSE(body.decision.stuck()) << id;
      ASSERT_FALSE(InTheWall(body.position)) << id;
      if (!track.empty()) {
        ASSERT_LT(Distance(track.back(), body.position), 0.5) << id;
        // Nor would it be in an engine that did not stop it at walls.
        const Vec3 velocity = body.walk.drive.value_or(Drive()).velocity;
        ASSERT_FALSE(InTheWall(track.back() + velocity * ToSeconds(kTick))) << id;
      }
      track.push_back(body.position);
      if (body.position.x > kExit) out.push_back(id);
    }
    for (const uint64_t id : out) arena.Remove(id);
  }
  EXPECT_EQ(arena.bodies().size(), 0);
  RecordProperty("game_seconds", absl::StrCat(ToSeconds(arena.now())));
}

INSTANTIATE_TEST_SUITE_P(EachGuidance, Door,
                         testing::Values(Crossing{"velocity", "steering: velocity", 0},
                                         Crossing{"velocity_late", "steering: velocity", 3},
                                         Crossing{"path", "steering: path", 0},
                                         Crossing{"path_late", "steering: path", 3},
                                         Crossing{"engine_late", "navigation: engine", 3}),
                         testing::PrintToStringParamName());

}  // namespace
}  // namespace wits::arena
