// Runs an engine's plan, a block of rows at a time.

#include <algorithm>
#include <cmath>
#include <limits>

#include "scoring/evaluator.h"
#include "scoring/fuzzy/engine.h"
#include "scoring/fuzzy/formula.h"
#include "scoring/fuzzy/kernels.h"

namespace wits::scoring::fuzzy {
namespace {

// Every NaN gets the same bits.
template <typename Number>
Number Published(double value) {
  return std::isnan(value) ? std::numeric_limits<Number>::quiet_NaN() : static_cast<Number>(value);
}

// Grows the storage if it must, and returns a part of it that starts a cache line.
double* Room(std::vector<double>& storage, size_t size) {
  constexpr size_t kLine = 64;
  storage.resize(std::max(storage.size(), size + kLine / sizeof(double)));
  void* start = storage.data();
  size_t bytes = storage.size() * sizeof(double);
  return static_cast<double*>(std::align(kLine, size * sizeof(double), start, bytes));
}

}  // namespace

struct Inference::Scratch {
  template <typename Number>
  void Evaluate(const Plan& plan, const Columns<Number>& batch) {
    const Kernels& kernels = CurrentKernels();
    workspace.columns = Room(columns, plan.columns * kColumnRows);
    workspace.samples = Room(samples, plan.most_samples * kWidestVector);
    const auto inputs = static_cast<ColumnId>(plan.description.inputs.size());
    const auto outputs = static_cast<ColumnId>(plan.description.outputs.size());
    for (size_t first = 0; first < batch.rows; first += kColumnRows) {
      const size_t count = workspace.count = std::min(kColumnRows, batch.rows - first);
      for (ColumnId i = 0; i < inputs; ++i) {
        std::copy_n(batch.inputs[i] + first, count, workspace.Column(i));
      }
      for (ColumnId i = 0; i < outputs && plan.remembers; ++i) {
        if (batch.previous.empty()) {
          std::fill_n(workspace.Column(inputs + i), count, kNan);
        } else {
          std::copy_n(batch.previous[i] + first, count, workspace.Column(inputs + i));
        }
      }
      RunSteps(plan, kernels);
      for (ColumnId i = 0; i < outputs; ++i) {
        const double* values = workspace.Column(inputs + i);
        std::transform(values, values + count, batch.outputs[i] + first,
                       [](double value) { return Published<Number>(value); });
      }
    }
  }

  void RunSteps(const Plan& plan, const Kernels& kernels) {
    for (const Step& step : plan.steps) {
      if (step.action == Action::kFormula) {
        RunFormula(plan.shapes[step.which].formula, workspace.Column(step.a), workspace, evaluator,
                   workspace.Column(step.out));
      } else {
        kernels.run(plan, step, workspace);
      }
    }
  }

  std::vector<double> columns;
  std::vector<double> samples;
  Workspace workspace;
  Evaluator evaluator;
};

Inference::Inference() : scratch_(std::make_unique<Scratch>()) {}
Inference::~Inference() = default;

void Inference::Evaluate(const Engine& engine, const Columns<float>& columns) {
  scratch_->Evaluate(engine.plan(), columns);
}

void Inference::Evaluate(const Engine& engine, const Columns<double>& columns) {
  scratch_->Evaluate(engine.plan(), columns);
}

Trace Inference::Explain(const Engine& engine, std::span<const float> inputs,
                         std::span<const float> previous) {
  const Plan& plan = engine.plan();
  Trace trace;
  trace.outputs.resize(plan.description.outputs.size());
  Evaluate(engine,
           Columns<float>{1, OneRow(inputs), OneRow(previous), OneRow<float>(trace.outputs)});
  const auto value = [&](ColumnId id) { return Published<float>(*scratch_->workspace.Column(id)); };
  for (const Variable& input : plan.description.inputs) {
    for (const Term& term : input.terms) {
      const ColumnId degree = plan.memberships[trace.memberships.size()];
      trace.memberships.push_back({input.name.text, term.name.text, value(degree)});
    }
  }
  for (const RuleBlock& block : plan.description.blocks) {
    for (const Text& rule : block.rules) {
      const auto [degree, fired] = plan.rules[trace.rules.size()];
      trace.rules.push_back({rule.text, value(degree), !std::isnan(value(fired))});
    }
  }
  return trace;
}

}  // namespace wits::scoring::fuzzy
