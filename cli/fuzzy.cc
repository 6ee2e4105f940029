// wits fuzzy: runs an FLL engine on rows of inputs, and prints FLD.

#include <algorithm>
#include <cmath>
#include <iostream>
#include <iterator>
#include <memory>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "absl/functional/function_ref.h"
#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_replace.h"
#include "absl/strings/str_split.h"
#include "base/files.h"
#include "base/float_mode.h"
#include "base/status.h"
#include "base/text.h"
#include "cli/verb.h"
#include "pack/document/encoding.h"
#include "scoring/fuzzy/engine.h"

namespace wits::cli {
namespace {

namespace fuzzy = scoring::fuzzy;

struct FuzzyFlags {
  std::string engine;
  bool explain = false;
};

absl::StatusOr<fuzzy::Engine> LoadFuzzyEngine(const std::string& path) {
  constexpr size_t kLargestEngine = size_t{64} << 20;
  WITS_ASSIGN_OR_RETURN(const std::string bytes, ReadFile(path, kLargestEngine));
  document::Mistakes mistakes;
  const auto source = document::Decode(path, bytes, mistakes);
  if (source == nullptr) return mistakes.ToStatus();
  std::vector<fuzzy::Mistake> found;
  if (std::optional<fuzzy::Engine> engine = fuzzy::LoadFll(source->text, found)) return *engine;
  for (const auto& [place, message] : found) {
    mistakes.Add({source, place.line, place.column}, message);
  }
  return mistakes.ToStatus();
}

// Gives each line as soon as it has come, unless the text is in wide characters.
absl::Status ForEachInputLine(absl::FunctionRef<void(absl::string_view)> take) {
  std::string text;
  for (bool first = true; std::getline(std::cin, text); first = false) {
    if (first && (text.starts_with("\xFF\xFE") || absl::StrContains(text, '\0'))) {
      if (!std::cin.eof()) text += '\n';
      text.append(std::istreambuf_iterator<char>(std::cin), {});
      document::Mistakes mistakes;
      const auto source = document::Decode("stdin", text, mistakes);
      if (source == nullptr) return mistakes.ToStatus();
      text = source->text;
    }
    if (text.ends_with('\r')) text.pop_back();
    for (const absl::string_view line : absl::StrSplit(text, absl::ByAnyChar("\r\n"))) take(line);
  }
  return absl::OkStatus();
}

// A spreadsheet's error, such as #N/A or #DIV/0!, is a bad cell and no comment.
absl::string_view WithoutComment(absl::string_view line) {
  const size_t mark = std::min(line.find('#'), line.size());
  const absl::string_view word = line.substr(mark, line.find_first_of(" \t,;", mark) - mark);
  const bool error = word == "#N/A" || word == "#NAME?" ||
                     (absl::EndsWith(word, "!") && word == absl::AsciiStrToUpper(word));
  return error ? line : line.substr(0, mark);
}

// Spaces part the cells, or else a spreadsheet's separators do, between which a cell may be empty.
std::vector<std::string> CellsOf(absl::string_view line) {
  std::string row = absl::StrReplaceAll(line, {{"\uFEFF", ""}, {"\u00A0", " "}, {"\"", ""}});
  row.resize(WithoutComment(row).size());
  if (row.find_first_not_of(" \t,;") == std::string::npos) return {};
  const char separator = absl::StrContains(row, ';') ? ';' : ',';
  if (!absl::StrContains(row, separator)) {
    return absl::StrSplit(row, absl::ByAnyChar(" \t"), absl::SkipEmpty());
  }
  std::vector<std::string> cells = absl::StrSplit(row, separator);
  for (std::string& cell : cells) {
    absl::StripAsciiWhitespace(&cell);
    std::ranges::replace(cell, ',', '.');
  }
  return cells;
}

// Finds the inputs in each row: by the header's names if there is one, and else by their order.
class FuzzyRows {
 public:
  explicit FuzzyRows(const fuzzy::Description& engine) : outputs_(engine.outputs.size()) {
    for (const fuzzy::Variable& input : engine.inputs) {
      places_.push_back(names_.size());
      names_.push_back(input.name.text);
    }
  }

  // Whether this is the first row, and has no number.
  bool IsHeader(const std::vector<std::string>& cells) {
    double number = 0;
    return std::exchange(first_, false) && std::ranges::none_of(cells, [&](const auto& cell) {
             return absl::SimpleAtod(cell, &number);
           });
  }

  absl::Status ReadHeader(const std::vector<std::string>& cells) {
    width_ = cells.size();
    for (size_t i = 0; i < names_.size(); ++i) {
      auto cell = std::ranges::find(cells, names_[i]);
      if (cell == cells.end()) {
        cell = std::ranges::find_if(
            cells, [&](const auto& name) { return absl::EqualsIgnoreCase(name, names_[i]); });
      }
      if (cell == cells.end()) {
        return absl::InvalidArgumentError(absl::StrCat(
            "this row has no numbers, and as a header it lacks the input ", Quoted(names_[i])));
      }
      places_[i] = cell - cells.begin();
    }
    return absl::OkStatus();
  }

  // A row with no header may go on with the outputs, as FLD's do; but with commas, which might be
  // decimal ones, it may not. Any row may go on with empty cells.
  absl::StatusOr<std::vector<double>> Read(std::vector<std::string> cells, bool has_commas) const {
    const size_t wanted = width_.value_or(names_.size());
    while (cells.size() > wanted && cells.back().empty()) cells.pop_back();
    if (cells.size() != wanted && (width_ || has_commas || cells.size() != wanted + outputs_)) {
      return absl::InvalidArgumentError(absl::StrCat(
          "expected ", wanted, wanted == 1 ? " number" : " numbers",
          width_ ? ", as in the header" : absl::StrCat(" (", absl::StrJoin(names_, " "), ")"),
          ", but found ", cells.size(), has_commas ? "; commas are taken for separators" : ""));
    }
    std::vector<double> inputs(names_.size());
    for (size_t i = 0; i < inputs.size(); ++i) {
      if (absl::SimpleAtod(cells[places_[i]], &inputs[i])) continue;
      return absl::InvalidArgumentError(absl::StrCat(
          Quoted(cells[places_[i]]), " is not a number, for the input ", Quoted(names_[i])));
    }
    return inputs;
  }

 private:
  std::vector<std::string> names_;
  std::vector<size_t> places_;
  size_t outputs_;
  std::optional<size_t> width_;
  bool first_ = true;
};

std::string FldRow(const std::vector<double>& numbers) {
  return absl::StrJoin(numbers, " ", [](std::string* row, double number) {
    const std::string text = std::isnan(number) ? "nan" : absl::StrFormat("%.6f", number);
    *row += text == "-0.000000" ? text.substr(1) : text;
  });
}

// As comments, so that the output is still FLD.
void PrintFuzzyTrace(const fuzzy::Trace& trace) {
  for (const auto& [input, term, degree] : trace.memberships) {
    if (degree == 0) continue;
    std::cout << absl::StrFormat("#   %.6f  %s is %s\n", degree, Absl(input), Absl(term));
  }
  for (const auto& [text, activation, fired] : trace.rules) {
    if (fired) std::cout << absl::StrFormat("#   %.6f  %s\n", activation, Absl(text));
  }
}

// One agent's life: each row's outputs are the next one's previous values.
class FuzzyRun {
 public:
  FuzzyRun(fuzzy::Engine engine, bool explain)
      : engine_(std::move(engine)),
        explain_(explain),
        previous_(engine_.description().outputs.size(), fuzzy::kNan) {}

  void PrintHeader() const {
    std::vector<std::string> names;
    for (const auto& input : engine_.description().inputs) names.push_back(input.name.text);
    for (const auto& output : engine_.description().outputs) names.push_back(output.name.text);
    std::cout << absl::StrJoin(names, " ") << '\n';
  }

  void PrintRow(std::vector<double> row) {
    std::vector<double> outputs(previous_.size());
    inference_.Evaluate(engine_, fuzzy::Columns<double>{1, fuzzy::OneRow<const double>(row),
                                                        fuzzy::OneRow<const double>(previous_),
                                                        fuzzy::OneRow<double>(outputs)});
    const fuzzy::Trace trace =
        explain_ ? inference_.Explain(engine_, std::vector<float>(row.begin(), row.end()),
                                      std::vector<float>(previous_.begin(), previous_.end()))
                 : fuzzy::Trace();
    for (size_t i = 0; i < outputs.size(); ++i) {
      if (std::isfinite(outputs[i])) previous_[i] = outputs[i];
      row.push_back(outputs[i]);
    }
    std::cout << FldRow(row) << '\n';
    PrintFuzzyTrace(trace);
  }

 private:
  fuzzy::Engine engine_;
  bool explain_;
  std::vector<double> previous_;
  fuzzy::Inference inference_;
};

int Fuzzy(const FuzzyFlags& flags) {
  const absl::StatusOr<fuzzy::Engine> engine = LoadFuzzyEngine(flags.engine);
  if (!engine.ok()) return Fail(engine.status());
  const StandardFloatMode float_mode;
  FuzzyRun run(*engine, flags.explain);
  FuzzyRows rows(engine->description());
  run.PrintHeader();
  int64_t number = 0;
  bool all_good = true;
  bool header_good = true;
  const absl::Status read = ForEachInputLine([&](absl::string_view line) {
    ++number;
    const std::vector<std::string> cells = CellsOf(line);
    if (cells.empty() || !header_good) return;
    absl::Status status;
    if (rows.IsHeader(cells)) {
      status = rows.ReadHeader(cells);
      header_good = status.ok();
    } else {
      const absl::string_view content = WithoutComment(line);
      auto inputs =
          rows.Read(cells, absl::StrContains(content, ',') && !absl::StrContains(content, ';'));
      status = inputs.status();
      if (inputs.ok()) run.PrintRow(*std::move(inputs));
    }
    if (!status.ok()) std::cerr << absl::StrCat("stdin:", number, ": ", status.message(), "\n");
    all_good &= status.ok();
  });
  if (!read.ok()) return Fail(read);
  if (!std::cout.flush()) return Fail(absl::InternalError("cannot write to standard output"));
  return all_good ? kSuccess : kFailure;
}

const RegisterVerb kFuzzy([] {
  auto flags = std::make_shared<FuzzyFlags>();
  return Verb{
      .name = "fuzzy",
      .summary = "Run a fuzzy engine on rows of inputs from standard input",
      .flags = {{"ENGINE", "An FLL file", &flags->engine, kRequired},
                {"--explain", "After each row, print its memberships and the rules that fired",
                 &flags->explain}},
      .run = [flags] { return Fuzzy(*flags); }};
});

}  // namespace
}  // namespace wits::cli
