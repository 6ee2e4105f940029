#include "scoring/fuzzy/settings.h"

#include <algorithm>
#include <cmath>
#include <utility>
#include <vector>

#include "absl/strings/str_cat.h"
#include "base/text.h"
#include "scoring/fuzzy/formula.h"

namespace wits::scoring::fuzzy {
namespace {

using Names = std::vector<std::string>;
using WordList = std::span<const std::string_view>;

constexpr uint32_t kMostSamples = 100'000;
constexpr uint32_t kMostRulesChosen = 1'000'000;

struct ShapeSyntax {
  const char* name;
  const char* numbers;  // Null for those that are read otherwise.
};

// This and the lists below are in the order of their enums.
constexpr ShapeSyntax kShapeSyntax[] = {
    {"Arc", "start end"},
    {"Bell", "centre width slope"},
    {"Binary", "start direction"},
    {"Concave", "inflection end"},
    {"Constant", "value"},
    {"Cosine", "centre width"},
    {"Discrete", nullptr},
    {"Function", nullptr},
    {"Gaussian", "mean deviation"},
    {"GaussianProduct", "left_mean left_deviation right_mean right_deviation"},
    {"Linear", nullptr},
    {"PiShape", "left_foot left_top right_top right_foot"},
    {"Ramp", "start end"},
    {"Rectangle", "start end"},
    {"SemiEllipse", "start end"},
    {"Sigmoid", "inflection slope"},
    {"SigmoidDifference", "left rising falling right"},
    {"SigmoidProduct", "left rising falling right"},
    {"Spike", "centre width"},
    {"SShape", "start end"},
    {"Trapezoid", "left_foot left_top right_top right_foot"},
    {"Triangle", "left_foot top right_foot"},
    {"ZShape", "start end"},
};

Names TNormNames() {
  return {"Minimum",         "AlgebraicProduct", "BoundedDifference", "DrasticProduct",
          "EinsteinProduct", "HamacherProduct",  "NilpotentMinimum"};
}

Names SNormNames() {
  return {"Maximum",     "AlgebraicSum",     "BoundedSum",    "DrasticSum",  "EinsteinSum",
          "HamacherSum", "NilpotentMaximum", "NormalizedSum", "UnboundedSum"};
}

bool SaysNone(WordList words) { return words.empty() || SameWord(words[0], "none"); }

bool EndsAfter(size_t count, WordList words, const Critic& critic) {
  if (words.size() <= count) return true;
  critic.Fail(words[count], absl::StrCat("nothing belongs after ", Quoted(words[count - 1])));
  return false;
}

std::optional<uint32_t> ReadWhole(std::string_view word, uint32_t least, uint32_t most,
                                  const char* noun, const Critic& critic) {
  const std::optional<double> number = critic.Number(word);
  if (!number) return std::nullopt;
  if (*number >= least && *number <= most && *number == std::floor(*number)) {
    return static_cast<uint32_t>(*number);
  }
  return critic.Fail(word, absl::StrCat(noun, " is a whole number from ", least, " to ", most));
}

std::optional<Norm> ReadNorm(const Critic& critic, const Names& names, Norm first,
                             const char* noun) {
  const std::vector<std::string_view> words = SplitWords(critic.text());
  if (SaysNone(words)) return Norm::kNone;
  const std::optional<uint32_t> index = critic.OneOf(words[0], names, noun);
  if (!index || !EndsAfter(1, words, critic)) return std::nullopt;
  return static_cast<Norm>(static_cast<uint32_t>(first) + *index);
}

void TakeHeight(Shape& shape) {
  shape.height = shape.numbers.back();
  shape.numbers.pop_back();
}

// These three say what is wrong with the shape's numbers, if anything.

std::string CheckPoints(Shape& shape) {
  if (shape.numbers.size() < 2) return "Discrete takes points, as x y x y ...";
  if (shape.numbers.size() % 2 == 1) TakeHeight(shape);
  for (size_t i = 2; i < shape.numbers.size(); i += 2) {
    if (shape.numbers[i] >= shape.numbers[i - 2]) continue;
    return absl::StrCat("the points must go from left to right, but x = ", shape.numbers[i],
                        " follows x = ", shape.numbers[i - 2]);
  }
  return "";
}

std::string CheckCoefficients(Shape& shape, size_t inputs) {
  if (shape.numbers.size() == inputs) shape.numbers.push_back(0);
  if (shape.numbers.size() == inputs + 1) return "";
  return absl::StrCat("Linear takes a factor for each input and then a constant: ", inputs + 1,
                      " numbers, not ", shape.numbers.size());
}

std::string CheckNumbers(Shape& shape, const ShapeSyntax& syntax) {
  const size_t wanted = SplitWords(syntax.numbers).size();
  const bool has_height = shape.kind != ShapeKind::kConstant;
  if (has_height && shape.numbers.size() == wanted + 1) TakeHeight(shape);
  if (shape.numbers.size() != wanted) {
    return absl::StrCat(syntax.name, " takes ", wanted, wanted == 1 ? " number" : " numbers",
                        ", not ", shape.numbers.size(), ": ", syntax.numbers,
                        has_height ? ", and optionally a height" : "");
  }
  const bool cornered = shape.kind == ShapeKind::kTriangle || shape.kind == ShapeKind::kTrapezoid;
  if (cornered && !std::ranges::is_sorted(shape.numbers)) {
    return absl::StrCat("the corners must go from left to right: ", syntax.numbers);
  }
  return "";
}

}  // namespace

std::optional<Shape> ReadShape(const Critic& critic, VariableNames variables) {
  const std::vector<std::string_view> words = SplitWords(critic.text());
  if (words.empty()) {
    return critic.Fail(critic.end(), "a shape is missing, such as \"Triangle 0 0.5 1\"");
  }
  Names names;
  for (const ShapeSyntax& syntax : kShapeSyntax) names.emplace_back(syntax.name);
  const std::optional<uint32_t> kind = critic.OneOf(words[0], names, "a shape");
  if (!kind) return std::nullopt;
  Shape shape = {.kind = static_cast<ShapeKind>(*kind)};
  if (shape.kind == ShapeKind::kFunction) {
    const std::string_view text =
        critic.text().substr(words[0].data() - critic.text().data() + words[0].size());
    std::optional<Formula> formula = ReadFormula(text, variables, critic);
    if (!formula) return std::nullopt;
    shape.formula = *std::move(formula);
    return shape;
  }
  for (const std::string_view word : WordList(words).subspan(1)) {
    const std::optional<double> number = critic.Number(word);
    if (!number) return std::nullopt;
    if (std::isnan(*number) && shape.kind != ShapeKind::kConstant) {
      return critic.Fail(word, "a shape's number cannot be nan");
    }
    shape.numbers.push_back(*number);
  }
  const std::string fault = shape.kind == ShapeKind::kDiscrete ? CheckPoints(shape)
                            : shape.kind == ShapeKind::kLinear
                                ? CheckCoefficients(shape, variables.inputs)
                                : CheckNumbers(shape, kShapeSyntax[*kind]);
  if (!fault.empty()) return critic.Fail(words[0], fault);
  return shape;
}

std::optional<Norm> ReadTNorm(const Critic& critic) {
  return ReadNorm(critic, TNormNames(), Norm::kMinimum, "a t-norm");
}

std::optional<Norm> ReadSNorm(const Critic& critic) {
  return ReadNorm(critic, SNormNames(), Norm::kMaximum, "an s-norm");
}

bool IsTNorm(std::string_view word) { return FindName(word, TNormNames()).has_value(); }

std::optional<Activation> ReadActivation(const Critic& critic) {
  using Kind = Activation::Kind;
  const std::vector<std::string_view> words = SplitWords(critic.text());
  if (SaysNone(words)) return Activation();
  const Names names = {"General", "First",        "Last",     "Highest",
                       "Lowest",  "Proportional", "Threshold"};
  const std::optional<uint32_t> index = critic.OneOf(words[0], names, "an activation method");
  if (!index) return std::nullopt;
  Activation activation = {.kind = static_cast<Kind>(*index)};
  const bool ranks = activation.kind == Kind::kHighest || activation.kind == Kind::kLowest;
  const bool plain = activation.kind == Kind::kGeneral || activation.kind == Kind::kProportional;
  if (!EndsAfter(plain ? 1 : (ranks ? 2 : 3), words, critic)) return std::nullopt;
  if (words.size() > 1 && activation.kind == Kind::kThreshold) {
    const auto comparison =
        critic.OneOf(words[1], Names{"<", "<=", "==", "!=", ">=", ">"}, "a comparison");
    if (!comparison) return std::nullopt;
    if (words.size() < 3) return critic.Fail(critic.end(), "a threshold is missing");
    activation.comparison = static_cast<Comparison>(*comparison);
  } else if (words.size() > 1) {
    const auto count = ReadWhole(words[1], 0, kMostRulesChosen, "a count of rules", critic);
    if (!count) return std::nullopt;
    activation.count = *count;
  }
  const std::optional<double> threshold = words.size() > 2 ? critic.Number(words[2]) : 0;
  if (!threshold) return std::nullopt;
  activation.threshold = *threshold;
  return activation;
}

std::optional<Defuzzifier> ReadDefuzzifier(const Critic& critic) {
  const std::vector<std::string_view> words = SplitWords(critic.text());
  if (SaysNone(words)) {
    return critic.Fail(critic.text(),
                       "a defuzzifier is missing, such as Centroid or WeightedAverage");
  }
  const Names names = {"Centroid",         "Bisector",        "SmallestOfMaximum", "MeanOfMaximum",
                       "LargestOfMaximum", "WeightedAverage", "WeightedSum"};
  const std::optional<uint32_t> index = critic.OneOf(words[0], names, "a defuzzifier");
  if (!index || !EndsAfter(2, words, critic)) return std::nullopt;
  Defuzzifier defuzzifier = {.kind = static_cast<Defuzzifier::Kind>(*index)};
  if (words.size() == 1) return defuzzifier;
  if (defuzzifier.Samples()) {
    const auto resolution = ReadWhole(words[1], 1, kMostSamples, "a resolution", critic);
    if (!resolution) return std::nullopt;
    defuzzifier.resolution = *resolution;
  } else {
    const auto type =
        critic.OneOf(words[1], Names{"TakagiSugeno", "Tsukamoto", "Automatic"}, "a way to weigh");
    if (!type) return std::nullopt;
    defuzzifier.inverts = *type != 0;
  }
  return defuzzifier;
}

}  // namespace wits::scoring::fuzzy
