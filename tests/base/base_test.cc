#include <cfenv>
#include <cmath>
#include <numbers>
#include <vector>

#include <gmock/gmock.h>

#include "base/angle.h"
#include "base/axes.h"
#include "base/files.h"
#include "base/float_mode.h"
#include "base/parallel.h"
#include "base/random.h"
#include "base/text.h"
#include "base/time.h"
#include "tests/support/paths.h"
#include "tests/support/property.h"

namespace wits {
namespace {

using ::testing::Each;
using ::testing::HasSubstr;

TEST(Time, WrittenDurationsSurviveBeingFloats) {
  test::ExpectProperty(
      [] {
        const int hundredths = *rc::gen::resize(100, rc::gen::inRange(0, 7'000'000));
        RC_ASSERT(ToMicros(static_cast<float>(hundredths / 100.0)) == Micros{hundredths} * 10'000);
      },
      2000);
  EXPECT_EQ(ToMicros(NAN), 0);
  EXPECT_EQ(ToMicros(-1.0), 0);
  EXPECT_LT(ToMicros(INFINITY), kLatestTime);
}

TEST(Angle, AgreesWithTheCLibrary) {
  for (int degrees = -720; degrees <= 720; degrees += 7) {
    const double radians = degrees * std::numbers::pi / 180;
    EXPECT_NEAR(CosDegrees(degrees), std::cos(radians), 1e-6);
    EXPECT_NEAR(SinDegrees(degrees), std::sin(radians), 1e-6);
    EXPECT_NEAR(DegreesBetween({2, 5, 1}, Turned({2, 0, 1}, degrees)),
                std::abs(std::remainder(degrees, 360)), 1e-3);
  }
}

TEST(Axes, UpIsUpInEveryEngineAndPointsComeBackUnchanged) {
  EXPECT_EQ(Axes(AxisSystem::kUnreal, 0).PointIn({0, 0, 200}), (Vec3{0, 2, 0}));
  EXPECT_EQ(Axes(AxisSystem::kZUp, 0).PointIn({0, 0, 2}), (Vec3{0, 2, 0}));
  EXPECT_EQ(Axes(AxisSystem::kTopDown, 32).PointIn({32, 64, 9}), (Vec3{1, 0, 2}));
  for (const AxisSystem system : {AxisSystem::kYUp, AxisSystem::kUnity, AxisSystem::kUnreal,
                                  AxisSystem::kZUp, AxisSystem::kTopDown, AxisSystem::kSide}) {
    const Axes axes(system, 4);
    const Vec3 point = {1, 2, system >= AxisSystem::kTopDown ? 0.0F : 3.0F};
    EXPECT_EQ(axes.PointOut(axes.PointIn(point)), point);
  }
}

TEST(Random, NeighbouringKeysFillEveryTenthEvenly) {
  std::vector<int> tenths(10);
  for (int serial = 0; serial < 100; ++serial) {
    for (int frame = 0; frame < 1000; ++frame) {
      ++tenths[static_cast<int>(RandomUnit(1, serial, frame) * 10)];
    }
  }
  // Four standard deviations of a binomial with n = 100,000 and p = 0.1.
  for (const int count : tenths) EXPECT_NEAR(count, 10'000, 380);
}

TEST(FloatMode, RoundsToNearestInsideAndRestoresTheCallersMode) {
  volatile float one = 1;
  volatile float tiny = 1e-10F;
  volatile float inside = 0;
  std::fesetround(FE_UPWARD);
  {
    const StandardFloatMode mode;
    inside = one + tiny;
  }
  const volatile float outside = one + tiny;
  std::fesetround(FE_TONEAREST);
  EXPECT_EQ(inside, 1);
  EXPECT_GT(outside, 1);
}

TEST(Parallel, RunsEveryJobOnce) {
  std::vector<int> runs(1000);
  Threads(3).For(runs.size(), [&](size_t index) { ++runs[index]; });
  EXPECT_THAT(runs, Each(1));
}

TEST(Text, SuggestsOnlyANearName) {
  const std::vector<std::string> known = {"cooldown", "range"};
  EXPECT_EQ(DidYouMean("rnage", known), "; did you mean \"range\"?");
  EXPECT_EQ(DidYouMean("banana", known), "");
}

TEST(Text, QuotesKeepChineseAndEscapeWhatATerminalWouldObey) {
  EXPECT_EQ(Quoted("食人魔"), "\"食人魔\"");
  EXPECT_EQ(Quoted("a\x1b[2J\xff"), "\"a\\x1b[2J\\xff\"");
  EXPECT_LT(Quoted(std::string(10'000, 'x')).size(), 200U);
}

TEST(Files, ErrorsNameThePathAndTheCause) {
  const test::TempFolder folder;
  EXPECT_EQ(*ReadFile(folder.Write("a", "four")), "four");
  EXPECT_THAT(ReadFile(folder.path() / "a", 3).status().ToString(), HasSubstr("limit of 3 bytes"));
  EXPECT_THAT(ReadFile(folder.path() / "b").status().ToString(), HasSubstr("b: No such file"));
  EXPECT_THAT(WriteFile(folder.path() / "b/c", "").ToString(), HasSubstr("c: cannot be written"));
}

}  // namespace
}  // namespace wits
