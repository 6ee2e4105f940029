// wits nav, run as a user runs it.

#include <gmock/gmock.h>
#include <google/protobuf/struct.pb.h>
#include <google/protobuf/util/json_util.h>
#include <gtest/gtest.h>

#include <array>
#include <filesystem>
#include <fstream>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_split.h"
#include "base/files.h"
#include "tests/levels/samples.h"
#include "tests/support/process.h"

namespace wits::nav {
namespace {

using google::protobuf::Value;
using testing::HasSubstr;

Value JsonOf(const std::string& text) {
  Value value;
  EXPECT_TRUE(google::protobuf::util::JsonStringToMessage(text, &value).ok()) << text;
  return value;
}

const Value& MemberOf(const Value& object, const char* key) {
  return object.struct_value().fields().at(key);
}

std::string StatusOf(const Value& path) { return MemberOf(path, "status").string_value(); }

class NavCommandTest : public testing::Test {
 protected:
  test::Finished Nav(std::vector<std::string> words, std::string_view input = "") const {
    words.insert(words.begin(), {test::WitsProgram().string(), "nav"});
    return test::Process(words, input, {"XDG_CACHE_HOME=" + folder_.path().string()}).Wait();
  }

  static std::vector<Value> Answers(const test::Finished& run) {
    std::vector<Value> answers;
    for (const absl::string_view line : absl::StrSplit(run.out, '\n', absl::SkipEmpty())) {
      answers.push_back(JsonOf(std::string(line)));
    }
    return answers;
  }

  static std::string Shared(const std::string& name) { return test::SharedPath("data/" + name); }

  test::TempFolder folder_;
  // Rooms of 5 by 2 and 2 by 2 cells.
  std::string rooms_ = folder_.Write("rooms.grid", ".....#..\n.....#..\n");
};

TEST_F(NavCommandTest, BakeDescribesTheGround) {
  const test::Finished run = Nav({"bake", rooms_, "--radius", "0.25"});
  EXPECT_EQ(run.status, 0);
  EXPECT_EQ(run.err, "");
  // 4.5 by 1.5 and 1.5 by 1.5.
  EXPECT_THAT(run.out, HasSubstr("area      9.0 m2\npieces    2 (the largest has 75.0%"));
}

TEST_F(NavCommandTest, PathAnswersEachRowHoweverItIsWritten) {
  const test::Finished run =
      Nav({"path", rooms_},
          "\xEF\xBB\xBFsx,sy,sz,ex,ey,ez\r\n# Rows.\n\n1 0 1 4 0 1\r\n1,0,1, 7,0,1 # Walled off.\r"
          "90\t0\t90\t1\t0\t1");
  EXPECT_EQ(run.status, 0) << run.err;
  EXPECT_THAT(run.out, testing::StartsWith(
                           R"({"status": "complete", "length": 3, "points": [[1,0,1], [4,0,1]]})"));
  const std::vector<Value> answers = Answers(run);
  ASSERT_EQ(answers.size(), 3);
  EXPECT_EQ(StatusOf(answers[1]), "partial");
  EXPECT_EQ(StatusOf(answers[2]), "none");
}

TEST_F(NavCommandTest, ABadRowIsNamedAndKeepsItsPlaceInTheOutput) {
  const test::Finished run =
      Nav({"path", rooms_}, "1 0 1\n\n1 0 nan 4 0 1\n#N/A,0,1,4,0,1\n1 0 1 4 0 1\n");
  EXPECT_EQ(run.status, 1);
  EXPECT_THAT(run.err, HasSubstr("line 1: expected 6 numbers"));
  EXPECT_THAT(run.err, HasSubstr("line 3: \"nan\" is not a finite number"));
  const std::vector<Value> answers = Answers(run);
  ASSERT_EQ(answers.size(), 4);
  EXPECT_EQ(StatusOf(answers[3]), "complete");
}

TEST_F(NavCommandTest, PointsAndLengthsAreInTheChosenAxesAndUnit) {
  const std::string floor =
      folder_.Write("floor.obj", "v 0 0 50\nv 900 0 50\nv 900 900 50\nv 0 900 50\nf 1 2 3 4\n");
  EXPECT_EQ(Nav({"path", floor, "--axes", "unreal"}, "100 200 50 400 600 50").out,
            R"({"status": "complete", "length": 500, "points": [[100,200,50], [400,600,50]]})"
            "\n");
  const test::Finished misread = Nav({"bake", floor});
  EXPECT_EQ(misread.status, 1);
  EXPECT_THAT(misread.err, HasSubstr("set axes to z_up or unreal"));
  EXPECT_EQ(Nav({"bake", floor, "--axes", "unrael"}).status, 2);
}

TEST_F(NavCommandTest, RenderShowsPiecesLinksAndPaths) {
  const test::Finished run =
      Nav({"render", folder_.Write("a.bin", DetourSample(true)), "--paths", "-"}, "1 0 1 12 0 2");
  EXPECT_EQ(run.status, 0) << run.err;
  for (const char* part :
       {"<svg ", "'ground'", "'apart'", "'link'", "'route'", ">2 m<", "</svg>"}) {
    EXPECT_THAT(run.out, HasSubstr(part));
  }
  const std::string picture = folder_.path() / "rooms.svg";
  EXPECT_EQ(Nav({"render", rooms_, "--out", picture}).out, "");
  EXPECT_EQ(ReadFile(picture).value(), Nav({"render", rooms_}).out);
}

TEST_F(NavCommandTest, ABakedFileServesAsALevel) {
  const std::string baked = folder_.path() / "rooms.baked";
  ASSERT_EQ(Nav({"bake", rooms_, "--out", baked}).status, 0);
  EXPECT_EQ(StatusOf(Answers(Nav({"path", baked}, "1 0 1 4 0 1")).at(0)), "complete");
}

TEST_F(NavCommandTest, TheCacheServesOnlyASoundBakeOfTheSameLevelAndSettings) {
  const auto baked = [&](std::vector<std::string> flags = {}) {
    flags.insert(flags.begin(), {"bake", rooms_});
    const test::Finished run = Nav(flags);
    EXPECT_EQ(run.status, 0) << run.err;
    return run.out.ends_with("(baked)\n");
  };
  EXPECT_TRUE(baked());
  EXPECT_FALSE(baked());
  std::filesystem::resize_file(*std::filesystem::directory_iterator(folder_.path() / "wits/nav"),
                               50);
  EXPECT_TRUE(baked());
  EXPECT_FALSE(baked());
  EXPECT_TRUE(baked({"--no-cache"}));
  EXPECT_TRUE(baked({"--radius", "0.3"}));
  EXPECT_TRUE(baked({"--cache", rooms_ + "/not-a-folder"}));
  folder_.Write("rooms.grid", "....\n");
  EXPECT_TRUE(baked());
}

TEST_F(NavCommandTest, TheDungeonsPathsAreAsRecastsFromTheObjAndFromBothNavmeshes) {
  SKIP_WITHOUT_SHARED();
  const Value facts = JsonOf(ReadFile(Shared("recast/path_facts.json")).value());
  const auto& cases = MemberOf(MemberOf(facts, "solo"), "cases").list_value().values();
  ASSERT_FALSE(cases.empty());
  std::string rows;
  for (const Value& fact : cases) {
    for (const char* end : {"start", "end"}) {
      for (const Value& number : MemberOf(fact, end).list_value().values()) {
        absl::StrAppend(&rows, number.number_value(), " ");
      }
    }
    rows += '\n';
  }
  for (const std::string name :
       {"dungeon.obj", "dungeon_all_tiles_navmesh.bin", "dungeon_all_tiles_navmesh_32bit.bin"}) {
    const auto answers = Answers(Nav({"path", Shared("recast/" + name), "--radius", "0.6"}, rows));
    ASSERT_EQ(answers.size(), cases.size());
    for (int i = 0; i < cases.size(); ++i) {
      const double length = MemberOf(cases[i], "derived_length").number_value();
      EXPECT_EQ(StatusOf(answers[i]), StatusOf(cases[i])) << name << " " << i;
      EXPECT_NEAR(MemberOf(answers[i], "length").number_value(), length, 0.05 * length) << name;
    }
  }
}

TEST_F(NavCommandTest, OtherPeoplesGltfAndGodotLevelsGivePaths) {
  SKIP_WITHOUT_SHARED();
  // Across the low ground round a plateau, and across a courtyard.
  for (const auto& [name, row] :
       {std::pair("gltf/Terrain.glb", "-75 0 -60 10 0 -60"),
        {"godot/godot4_ld57_navmesh.tres", "-180 126.5 -160 0 126.5 99"}}) {
    const auto answers = Answers(Nav({"path", Shared(name), "--cell-size", "0.4"}, row));
    EXPECT_EQ(StatusOf(answers.at(0)), "complete") << name;
  }
}

TEST_F(NavCommandTest, EveryMovingAiScenarioIsComplete) {
  SKIP_WITHOUT_SHARED();
  for (const std::string name : {"arena", "den312d", "brc202d"}) {
    const std::string map = Shared("movingai/" + name + ".map");
    std::ifstream scenarios(map + ".scen");
    std::string skipped;
    std::getline(scenarios, skipped);
    std::string rows;
    size_t count = 0;
    for (std::array<double, 4> at = {}; scenarios >> skipped >> skipped >> skipped >> skipped >>
                                        at[0] >> at[1] >> at[2] >> at[3] >> skipped;
         ++count) {
      absl::StrAppend(&rows, at[0] + 0.5, " 0 ", at[1] + 0.5, " ", at[2] + 0.5, " 0 ", at[3] + 0.5,
                      "\n");
    }
    const std::vector<std::string> lines =
        absl::StrSplit(Nav({"path", map, "--radius", "0.2"}, rows).out, '\n', absl::SkipEmpty());
    EXPECT_GT(count, 100);
    EXPECT_EQ(lines.size(), count);
    EXPECT_THAT(lines, testing::Each(HasSubstr("\"complete\""))) << name;
  }
}

}  // namespace
}  // namespace wits::nav
