// A description's texts, read and checked. Private to this folder.
#pragma once

#include <cstdint>
#include <vector>

#include "scoring/expression.h"

namespace wits::scoring::fuzzy {

// FLL engines take numbers that are closer than this for equal, so a weaker rule does not fire.
inline constexpr double kTolerance = 1e-6;

enum class ShapeKind : uint8_t {
  kArc,
  kBell,
  kBinary,
  kConcave,
  kConstant,
  kCosine,
  kDiscrete,
  kFunction,
  kGaussian,
  kGaussianProduct,
  kLinear,
  kPiShape,
  kRamp,
  kRectangle,
  kSemiEllipse,
  kSigmoid,
  kSigmoidDifference,
  kSigmoidProduct,
  kSpike,
  kSShape,
  kTrapezoid,
  kTriangle,
  kZShape,
};

// The expression of a Function term.
struct Formula {
  Expression expression{0};
  bool reads_x = false;
  bool reads_inputs = false;
  bool reads_outputs = false;
};

struct Shape {
  ShapeKind kind = ShapeKind::kConstant;
  std::vector<double> numbers;
  double height = 1;
  Formula formula;
};

enum class Norm : uint8_t {
  kNone,
  // For "and" and for implication.
  kMinimum,
  kAlgebraicProduct,
  kBoundedDifference,
  kDrasticProduct,
  kEinsteinProduct,
  kHamacherProduct,
  kNilpotentMinimum,
  // For "or" and for aggregation.
  kMaximum,
  kAlgebraicSum,
  kBoundedSum,
  kDrasticSum,
  kEinsteinSum,
  kHamacherSum,
  kNilpotentMaximum,
  kNormalizedSum,
  kUnboundedSum,
};

enum class Hedge : uint8_t { kAny, kExtremely, kNot, kSeldom, kSomewhat, kVery };

enum class Comparison : uint8_t { kLess, kAtMost, kEqual, kUnequal, kAtLeast, kGreater };

// Which of a block's rules fire.
struct Activation {
  enum class Kind : uint8_t {
    kGeneral,
    kFirst,
    kLast,
    kHighest,
    kLowest,
    kProportional,
    kThreshold
  };

  Kind kind = Kind::kGeneral;
  uint32_t count = 1;
  Comparison comparison = Comparison::kAtLeast;
  double threshold = 0;
};

struct Defuzzifier {
  enum class Kind : uint8_t {
    kCentroid,
    kBisector,
    kSmallestOfMaximum,
    kMeanOfMaximum,
    kLargestOfMaximum,
    kWeightedAverage,
    kWeightedSum,
  };

  // Whether it looks at the shape that the rules make over the output's range.
  bool Samples() const { return kind < Kind::kWeightedAverage; }

  Kind kind = Kind::kWeightedAverage;
  uint32_t resolution = 100;
  bool inverts = true;  // Whether a monotonic term's value is where it reaches the rule's degree.
};

// "health is very low". Variables are numbered inputs first, then outputs.
struct Proposition {
  uint32_t variable = 0;
  uint32_t term = 0;          // Unused if a condition's last hedge is "any".
  std::vector<Hedge> hedges;  // As written; the last applies first.
};

struct Clause {
  enum class Kind : uint8_t { kProposition, kAnd, kOr };

  Kind kind = Kind::kProposition;
  Proposition proposition;
};

struct Rule {
  std::vector<Clause> condition;  // In postfix order.
  std::vector<Proposition> conclusions;
  double weight = 1;
};

struct Model {
  struct Output {
    Norm aggregation = Norm::kNone;
    Defuzzifier defuzzifier;
  };
  struct Block {
    Norm conjunction = Norm::kNone;
    Norm disjunction = Norm::kNone;
    Norm implication = Norm::kNone;
    Activation activation;
    std::vector<Rule> rules;
  };

  std::vector<std::vector<Shape>> shapes;  // By variable and term.
  std::vector<Output> outputs;
  std::vector<Block> blocks;
};

}  // namespace wits::scoring::fuzzy
