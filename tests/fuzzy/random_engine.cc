#include "tests/fuzzy/random_engine.h"

#include <algorithm>
#include <random>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_replace.h"
#include "absl/strings/str_split.h"

namespace wits::scoring::fuzzy {
namespace {

// Lists of choices, parted by "|". A to D stand for rising places in the range, W for a width, S
// for a slope, U for a number from 0 to 1, N for a count of rules and V for an input.
constexpr const char* kShapes =
    "Bell $B $W 2.5|Binary $B inf|Binary $C -inf|Concave $A $C|Concave $D $B|Cosine $B $W|"
    "Discrete $A 0 $B $U $C 1 $D 0.25|Gaussian $B $W|GaussianProduct $B $W $C 0.7|"
    "PiShape $A $B $C $D|Ramp $A $D|Ramp $C $A|Rectangle $A $C|Sigmoid $B $S|Sigmoid $C -$S|"
    "SigmoidDifference $A $S 3 $D|SigmoidProduct $A $S -2 $D|Spike $B $W|SShape $A $C|"
    "Trapezoid $A $B $C $D|Trapezoid $A $A $C inf|Triangle $A $B $D|Triangle -inf $B $B|"
    "ZShape $B $D";
constexpr const char* kOtherShapes = "Constant $U|Function 1 / (1.3 + (x - $U)^2)";
// FuzzyLite 6 lets only an output's term read a variable.
constexpr const char* kMovingShapes = "Function $U / (1.1 + fabs(x - $V))";
constexpr const char* kFormulas =
    "Function sin($V) + cos(x) * tanh($V / 3)|Function exp(~$V^2 / 40) - log(2 + abs($V))|"
    "Function atan($V) + atan2($V, ~$U) + asin($U) - acos(x / 2)|"
    "Function sinh($V / 9) * cosh(x) + asinh($V) + acosh(1 + $V^2) + atanh(x / 2)|"
    "Function sqrt(fabs($V)) + log10(1 + x) + log1p(x) + tan(x / 2)|"
    "Function pow($V, 3) / 500 + fmod($V, 3) + $V % 2 * 2|"
    "Function floor($V) + ceil($V) - round($V / 3) + min(x, $U) - max(x, $U)|"
    "Function gt($V, 1) + 2 * (ge($V, 0) and lt($V, 3) or !le($V, 4)) + eq($V, 2) - neq($V, 1)";
constexpr const char* kTNorms =
    "Minimum|AlgebraicProduct|BoundedDifference|DrasticProduct|EinsteinProduct|HamacherProduct|"
    "NilpotentMinimum";
constexpr const char* kSNorms =
    "Maximum|AlgebraicSum|BoundedSum|DrasticSum|EinsteinSum|HamacherSum|NilpotentMaximum|"
    "NormalizedSum|UnboundedSum";
constexpr const char* kHedges = "not|extremely|seldom|somewhat|very";
constexpr const char* kInTurn =
    "First $N $U|Last $N 0.1|Proportional|Threshold < $U|Threshold <= 0.5|Threshold == 1|"
    "Threshold != 1|Threshold >= 0.5|Threshold > $U";
constexpr const char* kRanked = "Highest $N|Lowest $N";
constexpr const char* kSampling =
    "Centroid|Bisector|SmallestOfMaximum|MeanOfMaximum|LargestOfMaximum";
constexpr const char* kWeighing = "WeightedAverage|WeightedSum";

class EngineWriter {
 public:
  explicit EngineWriter(uint32_t seed)
      : random_(seed), inputs_(1 + Below(3)), outputs_(1 + Below(3)) {}

  std::string Fll() {
    std::string fll = "Engine: random\n";
    for (int i = 0; i < inputs_; ++i) {
      absl::StrAppend(&fll, "InputVariable: in", i, "\n", Header());
      for (int term = 0; term < kTerms; ++term)
        absl::StrAppend(&fll, "  term: t", term, " ", Curve(), "\n");
    }
    for (int i = 0; i < outputs_; ++i) fll += OutputText(i);
    for (int blocks = 1 + Below(2); blocks > 0; --blocks) fll += Block();
    return fll;
  }

  // Eighths and 1,024ths are exact, in decimals and as floats.
  std::vector<double> Row() {
    std::vector<double> row(inputs_);
    for (double& input : row) {
      input = Chance(3) ? kNan : Chance(25) ? Below(96) / 8.0 - 4 : Below(12288) / 1024.0 - 4;
    }
    return row;
  }

 private:
  static constexpr int kTerms = 3;

  int Below(int limit) { return static_cast<int>(random_() % limit); }
  bool Chance(int percent) { return Below(100) < percent; }
  std::string Flag(const char* key, int percent) {
    return absl::StrCat("  ", key, Chance(percent) ? ": true\n" : ": false\n");
  }

  std::string Pick(const char* choices) {
    const std::vector<std::string> list = absl::StrSplit(choices, '|');
    std::string text = list[Below(static_cast<int>(list.size()))];
    const auto put = [&](const char* mark, const auto& value) {
      text = absl::StrReplaceAll(text, {{mark, absl::StrCat(value)}});
    };
    double place = -3.5;
    for (const char* mark : {"$A", "$B", "$C", "$D"}) put(mark, place += (1 + Below(28)) / 8.0);
    put("$W", (4 + Below(40)) / 8.0);
    put("$S", (1 + Below(12)) / 8.0);
    put("$U", (1 + Below(996)) / 997.0);
    put("$N", 1 + Below(3));
    put("$V", absl::StrCat("in", Below(inputs_)));
    return text;
  }

  std::string Header() {
    const std::string enabled = Flag("enabled", 96);
    return enabled + "  range: -3 7\n" + Flag("lock-range", 30);
  }

  std::string Curve() {
    if (Chance(10)) return Pick(kOtherShapes);
    const std::string shape = Pick(kShapes);
    return Chance(20) ? shape + Pick(" $U") : shape;
  }

  // FuzzyLite 6 inverts Concave, SShape and ZShape wrongly, and a Sigmoid near its ends; version
  // 7's examples cover those.
  std::string WeightedTerm(bool monotonic) {
    if (monotonic) return Pick("Ramp $A $D|Ramp $D $B|Gaussian $B $W");
    if (Chance(40)) return Pick(kFormulas);
    std::string term = Chance(50) ? "Constant" : "Linear";
    for (int i = term == "Linear" ? inputs_ : 0; i > 0; --i) term += Pick(" $U| -$U");
    return term + Pick(" $B");
  }

  std::string OutputText(int index) {
    const bool samples = Chance(60);
    const bool monotonic = Chance(30);
    std::string text = absl::StrCat("OutputVariable: out", index, "\n", Header());
    text += "  aggregation: " + Pick(Chance(60) ? kSNorms : (samples ? "Maximum" : "none"));
    text += "\n  defuzzifier: " + Pick(samples ? kSampling : kWeighing);
    text += samples     ? absl::StrCat(" ", 1 + Below(150))
            : monotonic ? Pick("| Automatic| Tsukamoto| TakagiSugeno")
                        : Pick("| Automatic| TakagiSugeno");
    text += Pick("\n  default: nan\n|\n  default: $B\n|\n  default: 9\n");
    text += Flag("lock-previous", 30);
    for (int term = 0; term < kTerms; ++term) {
      absl::StrAppend(
          &text, "  term: t", term, " ",
          samples ? (Chance(8) ? Pick(kMovingShapes) : Curve()) : WeightedTerm(monotonic), "\n");
    }
    return text;
  }

  std::string Says(const char* kind, int variables, bool may_be_any, int hedge_percent) {
    std::string text = absl::StrCat(kind, Below(variables), " is ");
    while (Chance(hedge_percent)) text += Pick(kHedges) + " ";
    return text + (may_be_any && Chance(4) ? "any" : absl::StrCat("t", Below(kTerms)));
  }

  std::string Condition(int depth) {
    if (depth == 0 || Chance(40)) {
      return Chance(10) ? Says("out", outputs_, true, 25) : Says("in", inputs_, true, 25);
    }
    std::string text = Condition(depth - 1);
    text += Chance(50) ? " and " : " or ";
    text += Condition(depth - 1);
    return Chance(40) ? "(" + text + ")" : text;
  }

  std::string Block() {
    // FuzzyLite breaks a ranking's ties in no stated order, so those rules get weights of their
    // own.
    const bool ranked = Chance(20);
    std::string text = "RuleBlock:\n" + Flag("enabled", 95);
    text += "  conjunction: " + Pick(kTNorms);
    text += "\n  disjunction: " + Pick(kSNorms);
    text += "\n  implication: " + Pick(Chance(60) ? kTNorms : "Minimum|AlgebraicProduct");
    text += "\n  activation: " + Pick(ranked ? kRanked : (Chance(50) ? kInTurn : "General")) + "\n";
    for (int rules = 2 + Below(7); rules > 0; --rules) {
      text += "  rule: if " + Condition(2);
      text += " then " + Says("out", outputs_, false, 10);
      while (Chance(30)) text += " and " + Says("out", outputs_, false, 10);
      text += ranked || Chance(30) ? Pick(" with $U\n") : "\n";
    }
    return text;
  }

  std::mt19937 random_;
  int inputs_;
  int outputs_;
};

}  // namespace

RandomEngine MakeRandomEngine(uint32_t seed, size_t rows) {
  EngineWriter writer(seed);
  RandomEngine engine = {writer.Fll(), Table(rows)};
  std::ranges::generate(engine.rows, [&] { return writer.Row(); });
  return engine;
}

std::vector<std::string> RandomEngineWords() {
  std::vector<std::string> words = {"Linear ", " any", "General", "Tsukamoto", "TakagiSugeno"};
  for (const char* list : {kShapes, kOtherShapes, kMovingShapes, kFormulas, kTNorms, kSNorms,
                           kHedges, kInTurn, kRanked, kSampling, kWeighing}) {
    for (const absl::string_view choice : absl::StrSplit(list, '|')) {
      words.emplace_back(choice.substr(0, choice.find('$')));
    }
  }
  return words;
}

}  // namespace wits::scoring::fuzzy
