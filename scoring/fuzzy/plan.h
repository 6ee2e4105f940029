// A compiled engine: steps over numbered columns of doubles. Private to this folder.
//
// Doubles, because inverting a Tsukamoto term tells a degree of 1 from one of 1 - 1e-14. The first
// columns hold the variables' values, an output's being its previous one until it is defuzzified.
// A column of degrees "as fired" is NaN in the rows in which its rule did not fire.
#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "scoring/fuzzy/description.h"
#include "scoring/fuzzy/model.h"

namespace wits::scoring::fuzzy {

using ColumnId = uint32_t;

// The rows of a column. Few, so that an engine's hundred columns stay in the cache.
inline constexpr size_t kColumnRows = 64;
inline constexpr size_t kWidestVector = 8;

// Limits, which keep a plan and a thread's scratch to some tens of megabytes.
inline constexpr size_t kMostColumns = 100'000;
inline constexpr size_t kMostHeights = 4'000'000;

enum class Action : uint8_t {
  kFill,        // `number`.
  kLockRange,   // Clamps input `which`, in place.
  kMembership,  // Of `a`, in shape `which`.
  kInverse,     // Where shape `which` reaches `a`.
  kFormula,     // That of shape `which`, with `a` for x.
  kHedge,       // Hedge `which` of `a`.
  kCombine,     // Norm `which` of `a` and `b`.
  kAccumulate,  // The same where `fired` is a number, and `a` elsewhere.
  kScale,       // `a` times `number`.
  kDivide,      // `a` over `b`.
  kGate,        // Fires `a` where comparison `which` with `number` holds.
  kLimit,       // Fires `a` where `b` is less than `number`.
  kCount,       // `a`, plus 1 where `b` fired.
  kRank,        // Ranking `which`, into a column for each of its rules.
  kDefuzzify,   // Verdict `which`, in place.
};

struct Step {
  Action action = Action::kFill;
  uint32_t which = 0;
  ColumnId a = 0;
  ColumnId b = 0;
  double number = 0;
  ColumnId fired = 0;
  ColumnId out = 0;
};

// Lets the strongest or the weakest few of a block's rules fire. The first written wins a tie.
struct Ranking {
  std::vector<ColumnId> degrees;  // As fired.
  uint32_t count = 0;
  bool highest = true;
};

// An output's term at each sample: the same numbers for all rows, or else a column for each.
struct Profile {
  std::vector<double> heights;
  std::vector<ColumnId> columns;
};

// What a rule says of an output.
struct Contribution {
  ColumnId degree = 0;
  ColumnId fired = 0;  // NaN where it did not. It is `degree`, unless a hedge may have spoilt that.
  ColumnId value = 0;  // For a weighted defuzzifier. The rest is for one that samples.
  uint32_t profile = 0;
  Norm implication = Norm::kMinimum;
  uint32_t first = 0;  // The samples that it can change.
  uint32_t end = 0;
  bool plain = false;  // The maximum of minimums or products, of heights from 0 up.
};

// How an output gets its value.
struct Verdict {
  uint32_t output = 0;
  Model::Output method;
  std::vector<double> positions;  // Of the samples.
  std::vector<Contribution> contributions;
};

struct Plan {
  struct RuleColumns {
    ColumnId degree = 0;
    ColumnId fired = 0;
  };

  Description description;
  std::vector<Shape> shapes;  // Every variable's, in written order.
  std::vector<Step> steps;
  std::vector<Ranking> rankings;
  std::vector<Profile> profiles;
  std::vector<Verdict> verdicts;
  uint32_t columns = 0;
  uint32_t most_samples = 0;
  bool remembers = false;

  // For traces.
  std::vector<ColumnId> memberships;
  std::vector<RuleColumns> rules;
};

// Fills in all but the description, which it reads. False if the engine is too large.
bool MakePlan(const Model& model, Plan& plan);

}  // namespace wits::scoring::fuzzy
