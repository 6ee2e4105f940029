#include "tests/scoring/host.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <utility>

#include <gtest/gtest.h>

#include "base/random.h"
#include "scoring/vector_target.h"

namespace wits::scoring {
namespace {

enum InputId : uint16_t { kColumn, kSum, kHas, kRandom };

}  // namespace

void Host::Add(std::string name, std::vector<float> values, Type type) {
  values.shrink_to_fit();  // So that the address sanitizer sees a read past the end.
  columns_.push_back({std::move(name), std::move(values), type});
}

void Host::AddCostly(std::string name, std::vector<float> values) {
  Add(std::move(name), std::move(values));
  columns_.back().costly = true;
}

Expression Host::Compiled(std::string_view text, Type wanted) {
  auto compiled = Compile(text, wanted, *this);
  if (auto* expression = std::get_if<Expression>(&compiled)) return *expression;
  ADD_FAILURE() << text << ": " << std::get<CompileError>(compiled).message;
  return Expression();
}

CompileError Host::Error(std::string_view text, Type wanted) {
  auto compiled = Compile(text, wanted, *this);
  auto* error = std::get_if<CompileError>(&compiled);
  return error != nullptr ? *error : CompileError{SIZE_MAX, "no error"};
}

std::vector<float> Host::Values(std::string_view text) {
  std::vector<float> values(rows());
  evaluator_.Evaluate(Compiled(text), *this, values);
  return values;
}

Host::Scored Host::Score(const Scorer& scorer, size_t batch) {
  Scored scored{std::vector<float>(rows())};
  while (first_row_ < rows()) {
    const size_t count = std::min(batch, rows() - first_row_);
    scored.undefined += evaluator_.Score(scorer, *this, {&scored.scores[first_row_], count});
    first_row_ += count;
  }
  first_row_ = 0;
  return scored;
}

const std::vector<uint32_t>& Host::RowsLoaded(std::string_view costly_column) const {
  return std::ranges::find(columns_, costly_column, &Column::name)->loaded;
}

absl::StatusOr<ResolvedInput> Host::Resolve(std::string_view name,
                                            std::span<const Argument> arguments) {
  resolved_.emplace_back(name);
  if (name == "sum") return ResolvedInput{{kSum}};
  if (name == "random") return ResolvedInput{{kRandom, 0, resolved_.size()}};
  if (name == "has" && arguments.size() == 1 && arguments[0].quoted) {
    return ResolvedInput{{kHas, *arguments[0].quoted == "enraged" ? 1 : 0}, Type::kCondition};
  }
  const auto column = std::ranges::find(columns_, name, &Column::name);
  if (column == columns_.end()) return absl::NotFoundError("no input " + std::string(name));
  const auto index = static_cast<int32_t>(column - columns_.begin());
  return ResolvedInput{{kColumn, index}, column->type, column->costly};
}

std::optional<std::string_view> Host::Definition(std::string_view name) {
  const auto found = definitions_.find(name);
  if (found == definitions_.end()) return std::nullopt;
  return found->second;
}

int32_t Host::Intern(std::string_view name) {
  return names_.emplace(name, names_.size()).first->second;
}

const float* Host::Load(const Input& input, Rows rows, std::span<const float* const> arguments,
                        float* out) {
  if (on_load) on_load();
  if (input.id == kColumn) {
    Column& column = columns_[input.index];
    for (uint32_t i = 0; i < rows.count && column.costly; ++i) {
      column.loaded.push_back(first_row_ + rows[i]);
    }
    if (rows.list == nullptr) return &column.values[first_row_ + rows.first];
    for (uint32_t i = 0; i < rows.count; ++i) out[i] = column.values[first_row_ + rows[i]];
    return out;
  }
  for (uint32_t i = 0; i < rows.count; ++i) {
    out[i] = input.id == kRandom ? RandomUnit(input.key, first_row_ + rows[i]) : input.index;
    for (const float* argument : arguments) out[i] += argument[i];
  }
  return out;
}

void OnEveryTarget(const std::function<void()>& check) {
  const std::string usual = VectorTarget();
  for (const std::string& target : VectorTargets()) {
    SCOPED_TRACE(target);
    EXPECT_TRUE(UseVectorTarget(target).ok());
    check();
  }
  EXPECT_TRUE(UseVectorTarget(usual).ok());
}

std::vector<uint32_t> BitsOf(const std::vector<float>& values) {
  std::vector<uint32_t> bits(values.size());
  std::ranges::transform(values, bits.begin(), std::bit_cast<uint32_t, float>);
  return bits;
}

float Dice::Between(float low, float high) { return low + (high - low) * RandomUnit(7, draws_++); }

float Dice::Awkward() {
  constexpr float kAwkward[] = {0, 0.5F,  0.49999997F, 1e-42F,   1e-30F, 8388609,
                                1, 3e38F, 1e10F,       INFINITY, NAN};
  const size_t kind = Below(6);
  if (kind == 0) return std::copysign(kAwkward[Below(std::size(kAwkward))], Between(-1, 1));
  return kind == 1 ? std::round(Between(-4, 4)) : Between(-2, 2);
}

std::vector<float> Dice::AwkwardColumn(size_t rows) {
  std::vector<float> column(rows);
  std::ranges::generate(column, [this] { return Awkward(); });
  return column;
}

}  // namespace wits::scoring
