#include "tests/fuzzy/tables.h"

#include <algorithm>
#include <cmath>
#include <stdexcept>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_split.h"

namespace wits::scoring::fuzzy {

Engine MustLoad(std::string_view fll) {
  std::vector<Mistake> mistakes;
  if (std::optional<Engine> engine = LoadFll(fll, mistakes)) return *engine;
  throw std::invalid_argument(absl::StrJoin(MistakesIn(fll), "\n") + "\n" + std::string(fll));
}

std::vector<std::string> MistakesIn(std::string_view fll) {
  std::vector<Mistake> mistakes;
  if (LoadFll(fll, mistakes)) return {};
  std::vector<std::string> lines;
  lines.reserve(mistakes.size());
  for (const auto& [place, message] : mistakes) {
    lines.push_back(absl::StrCat(place.line, ":", place.column, ": ", message));
  }
  return lines;
}

Table RunInTurn(const Engine& engine, Table rows) {
  Inference inference;
  std::vector<double> previous(engine.description().outputs.size(), kNan);
  for (std::vector<double>& row : rows) {
    std::vector<double> outputs(previous.size());
    inference.Evaluate(engine,
                       Columns<double>{1, OneRow<const double>(row), OneRow<const double>(previous),
                                       OneRow<double>(outputs)});
    std::ranges::transform(outputs, previous, previous.begin(), [](double now, double before) {
      return std::isfinite(now) ? now : before;
    });
    row.insert(row.end(), outputs.begin(), outputs.end());
  }
  return rows;
}

Table ReadFld(const std::string& text) {
  const std::vector<std::string> lines = absl::StrSplit(text, '\n', absl::SkipWhitespace());
  Table table;
  for (size_t i = 1; i < lines.size(); ++i) {
    std::vector<double>& row = table.emplace_back();
    for (const absl::string_view word : absl::StrSplit(lines[i], ' ', absl::SkipWhitespace())) {
      row.push_back(std::stod(std::string(word)));
    }
  }
  return table;
}

std::string Difference(const Description& engine, const Table& actual, const Table& expected,
                       double share) {
  if (actual.size() != expected.size() || expected.empty()) {
    return absl::StrCat(actual.size(), " rows, where ", expected.size(), " were expected");
  }
  for (size_t row = 0; row < actual.size(); ++row) {
    for (size_t i = 0; i < engine.outputs.size(); ++i) {
      const Output& output = engine.outputs[i];
      const double ours = actual[row].at(engine.inputs.size() + i);
      const double theirs = expected[row].at(engine.inputs.size() + i);
      if (ours == theirs || (std::isnan(ours) && std::isnan(theirs)) ||
          std::abs(ours - theirs) <= share * (output.high - output.low)) {
        continue;
      }
      return absl::StrCat(output.name.text, " is ", ours, ", not ", theirs, ", in row ", row + 1,
                          ": ", absl::StrJoin(expected[row], " "));
    }
  }
  return "";
}

}  // namespace wits::scoring::fuzzy
