// A small host for the scoring tests: named columns that expressions can read.
#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "scoring/evaluator.h"

namespace wits::scoring {

// Besides its columns it has sum(numbers...), has("name"), true of "enraged" alone, and random().
class Host : public Vocabulary, public InputSource {
 public:
  // Every column has as many rows as the first.
  void Add(std::string name, std::vector<float> values, Type type = Type::kNumber);
  void AddCostly(std::string name, std::vector<float> values);
  void Define(const std::string& name, std::string text) { definitions_[name] = std::move(text); }

  Expression Compiled(std::string_view text, Type wanted = Type::kNumber);
  CompileError Error(std::string_view text, Type wanted = Type::kNumber);
  std::vector<float> Values(std::string_view text);

  struct Scored {
    std::vector<float> scores;
    uint32_t undefined = 0;
  };
  // In batches of at most `batch` rows.
  Scored Score(const Scorer& scorer, size_t batch = SIZE_MAX);

  size_t rows() const { return columns_.empty() ? 1 : columns_[0].values.size(); }
  const std::vector<std::string>& resolved() const { return resolved_; }
  const std::vector<uint32_t>& RowsLoaded(std::string_view costly_column) const;

  std::function<void()> on_load;

  absl::StatusOr<ResolvedInput> Resolve(std::string_view name,
                                        std::span<const Argument> arguments) override;
  std::optional<std::string_view> Definition(std::string_view name) override;
  int32_t Intern(std::string_view name) override;
  const float* Load(const Input& input, Rows rows, std::span<const float* const> arguments,
                    float* out) override;

 private:
  struct Column {
    std::string name;
    std::vector<float> values;
    Type type = Type::kNumber;
    bool costly = false;
    std::vector<uint32_t> loaded;
  };

  std::vector<Column> columns_;
  std::map<std::string, std::string, std::less<>> definitions_;
  std::map<std::string, int32_t> names_;
  std::vector<std::string> resolved_;
  size_t first_row_ = 0;
  Evaluator evaluator_;
};

// Runs `check` on each vector target in turn.
void OnEveryTarget(const std::function<void()>& check);

std::vector<uint32_t> BitsOf(const std::vector<float>& values);

// A reproducible stream of test data.
class Dice {
 public:
  float Between(float low, float high);
  size_t Below(size_t bound) { return static_cast<size_t>(Between(0, 1) * bound); }
  // One in three is a whole number or an awkward one: a zero, a denormal, an infinity, NaN.
  float Awkward();
  std::vector<float> AwkwardColumn(size_t rows);

 private:
  uint64_t draws_ = 0;
};

}  // namespace wits::scoring
