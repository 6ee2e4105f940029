#include "cli/nav_rows.h"

#include <cmath>
#include <iostream>
#include <utility>
#include <vector>

#include "absl/strings/ascii.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_split.h"
#include "absl/strings/strip.h"
#include "base/text.h"

namespace wits::cli {
namespace {

constexpr const char* kPathColumns = "sx sy sz ex ey ez";
constexpr size_t kLongestPathRow = 4096;

// Reads lines that end in LF, CR LF or CR, and never waits for what comes after the ending.
class PathLines {
 public:
  explicit PathLines(std::istream& stream) : buffer_(*stream.rdbuf()) {}

  // Keeps one letter more than kLongestPathRow at most.
  bool Next(std::string& line) {
    line.clear();
    int letter = buffer_.sbumpc();
    if (after_return_ && letter == '\n') letter = buffer_.sbumpc();
    if (letter == EOF) return false;
    for (; letter != EOF && letter != '\n' && letter != '\r'; letter = buffer_.sbumpc()) {
      if (line.size() <= kLongestPathRow) line += static_cast<char>(letter);
    }
    after_return_ = letter == '\r';
    return true;
  }

 private:
  std::streambuf& buffer_;
  bool after_return_ = false;
};

// A spreadsheet's error in a cell is no comment: skipping its row would shift the answers.
void DropPathComment(std::string& line) {
  const size_t mark = line.find('#');
  if (mark == std::string::npos) return;
  for (const char* error : {"#N/A", "#DIV/0!", "#VALUE!", "#REF!", "#NUM!", "#NAME?", "#NULL!"}) {
    if (std::string_view(line).substr(mark).starts_with(error)) return;
  }
  line.resize(mark);
}

absl::StatusOr<nav::Path> PathForRow(const std::vector<absl::string_view>& words,
                                     const BakedLevel& level) {
  std::vector<float> numbers;
  for (const absl::string_view word : words) {
    if (absl::SimpleAtof(word, &numbers.emplace_back()) && std::isfinite(numbers.back())) continue;
    return absl::InvalidArgumentError(Quoted(Std(word)) + " is not a finite number");
  }
  if (numbers.size() != 6) {
    return absl::InvalidArgumentError(
        absl::StrCat("expected 6 numbers, ", kPathColumns, ", but found ", numbers.size()));
  }
  const nav::PathQuery query = {.from = level.axes.PointIn({numbers[0], numbers[1], numbers[2]}),
                                .to = level.axes.PointIn({numbers[3], numbers[4], numbers[5]})};
  if (!InBounds(query.from) || !InBounds(query.to)) {
    return absl::InvalidArgumentError("a point is more than 1,000 km from the origin");
  }
  nav::Path path;
  level.terrain->FindPath(query, path);
  return path;
}

}  // namespace

bool AnswerPathRows(std::istream& rows, const std::string& name, const BakedLevel& level,
                    absl::FunctionRef<void(const absl::StatusOr<nav::Path>&)> answer) {
  PathLines lines(rows);
  bool all_good = true;
  bool first_row = true;
  std::string line;
  for (int64_t number = 1; lines.Next(line); ++number) {
    DropPathComment(line);
    const std::vector<absl::string_view> words = absl::StrSplit(
        absl::StripPrefix(line, "\xEF\xBB\xBF"), absl::ByAnyChar(" \t,;\""), absl::SkipEmpty());
    if (words.empty()) continue;
    if (std::exchange(first_row, false) &&
        absl::AsciiStrToLower(absl::StrJoin(words, " ")) == kPathColumns) {
      continue;
    }
    const absl::StatusOr<nav::Path> path =
        line.size() > kLongestPathRow
            ? absl::InvalidArgumentError(absl::StrCat("longer than ", kLongestPathRow, " letters"))
            : PathForRow(words, level);
    if (!path.ok()) {
      std::cerr << absl::StrCat(name, ": line ", number, ": ", path.status().message(), "\n");
      all_good = false;
    }
    answer(path);
  }
  return all_good;
}

}  // namespace wits::cli
