// Fuzzy inference over columns: Mamdani, Takagi-Sugeno and Tsukamoto. See docs/fuzzy.md.
//
//   std::vector<Mistake> mistakes;
//   const std::optional<Engine> engine = LoadFll(text, mistakes);
//   Inference inference;
//   inference.Evaluate(*engine, Columns<float>{.rows = n, .inputs = in, .outputs = out});
#pragma once

#include <cstddef>
#include <memory>
#include <optional>
#include <span>
#include <string_view>
#include <utility>
#include <vector>

#include "scoring/fuzzy/description.h"

namespace wits::scoring::fuzzy {

struct Plan;

// Immutable, cheap to copy, and safe to share between threads.
class Engine {
 public:
  explicit Engine(std::shared_ptr<const Plan> plan) : plan_(std::move(plan)) {}

  // Its names, in the order of columns and traces.
  const Description& description() const;
  // Whether an output can depend on the previous values.
  bool remembers() const;
  const Plan& plan() const { return *plan_; }

 private:
  std::shared_ptr<const Plan> plan_;
};

// These three add all that is wrong to `mistakes`, and give an engine only if nothing is.

// Reads the layout of an FLL file from UTF-8. What it returns is worth compiling even after a
// mistake, to find the others.
Description ParseFll(std::string_view text, std::vector<Mistake>& mistakes);
std::optional<Engine> CompileEngine(Description description, std::vector<Mistake>& mistakes);
// Both steps, with the mistakes in the file's order.
std::optional<Engine> LoadFll(std::string_view text, std::vector<Mistake>& mistakes);

// Each column has `rows` numbers and needs no padding.
template <typename Number>
struct Columns {
  size_t rows = 0;
  std::span<const Number* const> inputs;
  // Each output's last finite value, or NaN where it has had none. Empty means NaN throughout.
  std::span<const Number* const> previous;
  // These may be the columns of `previous`. A value may be NaN or infinite.
  std::span<Number* const> outputs;
};

// Each of a row's values as a column of its own.
template <typename Number>
std::vector<Number*> OneRow(std::span<Number> values) {
  std::vector<Number*> columns;
  columns.reserve(values.size());
  for (Number& value : values) columns.push_back(&value);
  return columns;
}

// How one row's outputs came about.
struct Trace {
  struct Membership {
    std::string_view input;
    std::string_view term;
    float degree = 0;
  };
  struct Rule {
    std::string_view text;
    float activation = 0;  // With its weight.
    bool fired = false;
  };

  // Texts point into the engine, and everything is in written order.
  std::vector<Membership> memberships;
  std::vector<Rule> rules;
  std::vector<float> outputs;
};

// Holds scratch memory only, which it reuses: keep one for each thread. The thread must be in
// StandardFloatMode. Results are the same, bit for bit, on every vector target and however rows
// are split into batches.
class Inference {
 public:
  Inference();
  ~Inference();

  void Evaluate(const Engine& engine, const Columns<float>& columns);
  void Evaluate(const Engine& engine, const Columns<double>& columns);

  // `inputs` has a value for each input; `previous` has one for each output, or is empty.
  Trace Explain(const Engine& engine, std::span<const float> inputs,
                std::span<const float> previous = {});

 private:
  struct Scratch;
  std::unique_ptr<Scratch> scratch_;
};

}  // namespace wits::scoring::fuzzy
