#include <algorithm>
#include <cmath>
#include <numbers>
#include <vector>

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "absl/strings/str_cat.h"
#include "scoring/evaluator.h"
#include "scoring/selection.h"
#include "scoring/vector_target.h"
#include "tests/allocations/allocations.h"
#include "tests/scoring/host.h"

namespace wits::scoring {
namespace {

using ::testing::Each;
using ::testing::ElementsAre;
using ::testing::FloatNear;
using ::testing::HasSubstr;
using ::testing::IsEmpty;
using ::testing::Pointwise;

constexpr int kShapes = 8;

struct Shape {
  CurveShape shape;
  float m = 1, k = 1, c = 0, b = 0;

  Curve AsCurve() const {
    return {shape, Expression(m), Expression(k), Expression(c), Expression(b)};
  }

  double Formula(double x) const {
    const double u = x - c;
    switch (shape) {
      case CurveShape::kPolynomial:
        return m * std::pow(u, double{k}) + b;
      case CurveShape::kLogistic:
        return m / (1 + std::exp(-10.0 * k * (u - 0.5))) + b;
      case CurveShape::kLogit:
        return m * std::log(u / (1 - u)) / 5 + 0.5 + b;
      case CurveShape::kNormal:
        return m * std::exp(-30.0 * k * (u - 0.5) * (u - 0.5)) + b;
      case CurveShape::kSine:
        return 0.5 * m * std::sin(2 * std::numbers::pi * u) + 0.5 + b;
      case CurveShape::kStep:
        return u < 0.5 ? b : m + b;
      default:
        return m * u + b;
    }
  }
};

// With one consideration and no weight, the score is the curve's value.
Host::Scored Through(const Curve& curve, std::vector<float> inputs, float from = 0, float to = 1) {
  Host host;
  host.Add("x", std::move(inputs));
  return host.Score(
      {.considerations = {{host.Compiled("x"), Expression(from), Expression(to), curve}}});
}

Shape RandomShape(Dice& dice, int index) {
  const auto shape = static_cast<CurveShape>(index % (kShapes - 1));
  const float reach = index % 3 == 0 ? 20 : 2;
  const float k = dice.Between(-reach / 4, reach);
  return {shape, dice.Between(-reach, reach), index % 2 == 0 ? k : std::round(k),
          dice.Between(-1, 1), dice.Between(-1, 1)};
}

TEST(Curve, FollowsItsFormulaWithinATenThousandth) {
  std::vector<float> xs(257);
  for (size_t i = 0; i < xs.size(); ++i) xs[i] = i / 256.0F;
  Dice dice;
  for (int i = 0; i < 2100; ++i) {
    const Shape s = i < kShapes - 1 ? Shape{static_cast<CurveShape>(i)} : RandomShape(dice, i);
    SCOPED_TRACE(
        absl::StrCat("shape ", i % (kShapes - 1), ": ", s.m, " ", s.k, " ", s.c, " ", s.b));
    const Host::Scored scored = Through(s.AsCurve(), xs);
    uint32_t undefined = 0;
    for (size_t row = 0; row < xs.size(); ++row) {
      const double y = s.Formula(xs[row]);
      undefined += std::isnan(y) ? 1 : 0;
      ASSERT_NEAR(scored.scores[row], std::isnan(y) ? 0 : std::clamp(y, 0.0, 1.0), 1e-4) << xs[row];
    }
    ASSERT_EQ(scored.undefined, undefined);
  }
}

TEST(Curve, LogitTakesItsLimitAtEachEndAndIsUndefinedBeyond) {
  const std::vector<float> ends = {0, 1};
  EXPECT_THAT(Through(Shape{CurveShape::kLogit, 1e-6}.AsCurve(), ends).scores, ElementsAre(0, 1));
  EXPECT_THAT(Through(Shape{CurveShape::kLogit, -9}.AsCurve(), ends).scores, ElementsAre(1, 0));
  EXPECT_THAT(Through(Shape{CurveShape::kLogit, 0}.AsCurve(), ends).scores, Each(0.5));
  const Host::Scored shifted = Through(Shape{CurveShape::kLogit, -1, 1, 0.25}.AsCurve(), {0, 0.25});
  EXPECT_THAT(shifted.scores, ElementsAre(0, 1));
  EXPECT_EQ(shifted.undefined, 1);
}

TEST(Curve, ZeroToThePowerZeroIsOne) {
  EXPECT_THAT(Through(Shape{CurveShape::kPolynomial, 1, 0}.AsCurve(), {0}).scores, ElementsAre(1));
}

TEST(Curve, PointsAreJoinedByLinesAndLevelBeyondTheEnds) {
  const Curve curve{.shape = CurveShape::kPoints,
                    .points = {{0.25, 0.5}, {0.5, 1}, {0.5, 0.5}, {0.75, 0.25}}};
  EXPECT_THAT(Through(curve, {0, 0.25, 0.375, 0.5, 0.625, 0.75, 1}).scores,
              ElementsAre(0.5, 0.5, 0.75, 0.5, 0.375, 0.25, 0.25));
}

TEST(Consideration, MapsItsRangeOntoZeroToOne) {
  const std::vector<float> inputs = {-INFINITY, 0, 10, 15, 30, 31, INFINITY};
  EXPECT_THAT(Through({}, inputs, 10, 30).scores, ElementsAre(0, 0, 0, 0.25, 1, 1, 1));
  EXPECT_THAT(Through({}, inputs, 30, 10).scores, ElementsAre(1, 1, 1, 0.75, 0, 0, 0));
  EXPECT_THAT(Through({}, inputs, 15, 15).scores, ElementsAre(0, 0, 0, 1, 1, 1, 1));
  EXPECT_EQ(Through({}, inputs, 15, 15).undefined, 0);
}

TEST(Consideration, AnUndefinedInputScoresZeroAndIsCountedWhateverTheCurve) {
  for (int shape = 0; shape < kShapes; ++shape) {
    Curve curve = Shape{static_cast<CurveShape>(shape), 0, 0, 0, 0.5}.AsCurve();
    curve.points = {{0, 1}};
    const Host::Scored scored = Through(curve, {NAN, 0.5, -NAN});
    EXPECT_THAT(scored.scores, ElementsAre(0, testing::Gt(0), 0)) << shape;
    EXPECT_EQ(scored.undefined, 2) << shape;
  }
}

TEST(Consideration, AParameterGivesTheSameBitsAsAConstantOrAColumn) {
  Dice dice;
  for (int i = 0; i < 280; ++i) {
    const Shape s = RandomShape(dice, i);
    const std::vector<float> xs = dice.AwkwardColumn(40);
    Host host;
    const auto column = [&](const char* name, float value) {
      host.Add(name, std::vector(xs.size(), value));
      return host.Compiled(absl::StrCat(name, " * 1"));
    };
    host.Add("x", xs);
    const Consideration varying{
        host.Compiled("x"),
        column("from", 2),
        column("to", -1),
        {s.shape, column("m", s.m), column("k", s.k), column("c", s.c), column("b", s.b)}};
    ASSERT_EQ(BitsOf(host.Score({.considerations = {varying}}).scores),
              BitsOf(Through(s.AsCurve(), xs, 2, -1).scores));
  }
}

TEST(Score, FourHalvesAreCompensated) {
  Scorer scorer{.considerations = std::vector<Consideration>(4, {Expression(0.5)})};
  EXPECT_THAT(Host().Score(scorer).scores, ElementsAre(FloatNear(0.2234, 1e-4)));
  scorer.weight = Expression(3);
  EXPECT_THAT(Host().Score(scorer).scores, ElementsAre(FloatNear(0.6702, 1e-4)));
}

TEST(Score, WithNoConsiderationsIsItsWeightKeptFiniteAndNotNegative) {
  Host host;
  host.Add("hp", {4, 0, -2, NAN});
  const Host::Scored scored = host.Score({.weight = host.Compiled("1 / hp")});
  EXPECT_THAT(scored.scores, ElementsAre(0.25, kMaxWeight, 0, 0));
  EXPECT_TRUE(std::isfinite(scored.scores[1] * 1.3F));
  EXPECT_EQ(scored.undefined, 1);
}

TEST(Score, AFalseWhenScoresZeroAndHidesWhatIsUndefinedBehindIt) {
  Host host;
  host.Add("hp", {4, 0});
  const Host::Scored scored = host.Score(
      {host.Compiled("hp > 0", Type::kCondition), Expression(2), {{host.Compiled("hp / hp")}}});
  EXPECT_THAT(scored.scores, ElementsAre(2, 0));
  EXPECT_EQ(scored.undefined, 0);
  EXPECT_THAT(host.Score({.when = Expression(0)}).scores, Each(0));
}

TEST(Score, ACostlyInputIsLoadedOnlyForRowsStillInTheRace) {
  Host host;
  host.Add("row", {0, 1, 2, 3, 4, 5});
  host.AddCostly("crowd", {1, 1, 1, 1, 0, 1});
  host.AddCostly("cover", std::vector(6, 0.5F));
  Scorer scorer{host.Compiled("row != 0"),
                host.Compiled("row != 1"),
                {{host.Compiled("crowd")}, {host.Compiled("cover")}, {host.Compiled("row != 3")}}};
  constexpr float kHalf = 0.5 + 0.5 * (2.0 / 3) * 0.5;
  EXPECT_THAT(host.Score(scorer).scores,
              Pointwise(FloatNear(1e-6), std::vector<float>{0, 0, kHalf, 0, 0, kHalf}));
  EXPECT_THAT(host.RowsLoaded("crowd"), ElementsAre(2, 4, 5));
  EXPECT_THAT(host.RowsLoaded("cover"), ElementsAre(2, 5));
}

TEST(Score, ACostlyWhenWaitsForTheCheapFactors) {
  Host host;
  host.AddCostly("crowd", {1, 1});
  EXPECT_THAT(host.Score({host.Compiled("crowd > 0"), Expression(1), {{Expression(0)}}}).scores,
              Each(0));
  EXPECT_THAT(host.RowsLoaded("crowd"), IsEmpty());
}

void AddAwkwardColumns(Host& host, Dice& dice) {
  for (const char* name : {"x", "y", "z"}) host.Add(name, dice.AwkwardColumn(600));
  host.AddCostly("far", dice.AwkwardColumn(600));
}

Scorer RandomScorer(Host& host, Dice& dice) {
  constexpr const char* kTexts[] = {"x", "y", "abs(z)", "x ^ y", "far", "random()", "sum(far, 1)"};
  const auto input = [&] { return host.Compiled(kTexts[dice.Below(std::size(kTexts))]); };
  const auto either = [&](float usual) { return dice.Below(6) == 0 ? input() : Expression(usual); };
  Scorer scorer{host.Compiled(dice.Below(2) == 0 ? "true" : "z > -1"), either(2)};
  scorer.considerations.resize(dice.Below(4));
  for (Consideration& consideration : scorer.considerations) {
    consideration = {input(),
                     either(-2),
                     either(2),
                     {static_cast<CurveShape>(dice.Below(kShapes)),
                      either(0.8),
                      either(dice.Below(8) / 2.0F),
                      either(0),
                      either(0.1),
                      {{0.1, 0.9}, {0.4, 0}, {0.8, 1.2}}}};
  }
  return scorer;
}

TEST(Score, HasTheSameBitsOnEveryTargetAndInBatchesOfAnySize) {
  Dice dice;
  Host host;
  AddAwkwardColumns(host, dice);
  for (int i = 0; i < 150 && !HasFailure(); ++i) {
    const Scorer scorer = RandomScorer(host, dice);
    const Host::Scored whole = host.Score(scorer);
    EXPECT_TRUE(std::ranges::all_of(
        whole.scores, [](float score) { return std::isfinite(score) && !std::signbit(score); }));
    OnEveryTarget([&] {
      for (const size_t batch : {1, 7, 48, 600}) {
        const Host::Scored split = host.Score(scorer, batch);
        ASSERT_EQ(BitsOf(split.scores), BitsOf(whole.scores)) << i << " in batches of " << batch;
        ASSERT_EQ(split.undefined, whole.undefined);
      }
    });
  }
}

TEST(Score, AllocatesNothingOnceWarm) {
  Dice dice;
  Host host;
  for (const char* name : {"x", "y", "z", "far"}) host.Add(name, dice.AwkwardColumn(600));
  std::vector<Scorer> scorers(20);
  std::ranges::generate(scorers, [&] { return RandomScorer(host, dice); });
  std::vector<float> scores(600);
  const std::vector<int32_t> ranks(6);
  const std::vector<float> draws(100, 0.5);
  std::vector<int32_t> chosen(100);
  Evaluator evaluator;
  const auto frame = [&] {
    for (const Scorer& scorer : scorers) {
      evaluator.Evaluate(scorer.weight, host, scores);
      evaluator.Score(scorer, host, scores);
      Select({.ranks = ranks, .scores = scores, .pick = {.top = 3}, .draws = draws}, chosen);
    }
  };
  EXPECT_GT(test::CountAllocations(frame), 0);
  EXPECT_EQ(test::CountAllocations(frame), 0);
}

TEST(VectorTarget, TheWidestIsInUseUntilAnotherIsChosen) {
  const std::vector<std::string> targets = VectorTargets();
  EXPECT_EQ(VectorTarget(), targets.front());
  EXPECT_THAT(targets.back(), testing::AnyOf("SCALAR", "EMU128"));
  std::vector<std::string> used;
  OnEveryTarget([&] { used.push_back(VectorTarget()); });
  EXPECT_EQ(used, targets);
  EXPECT_THAT(std::string(UseVectorTarget("MMX").message()), HasSubstr(targets.front()));
}

}  // namespace
}  // namespace wits::scoring
