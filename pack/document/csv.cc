// Debian's CSV libraries give no places, and each must be told the separator.
#include "pack/document/csv.h"

#include <algorithm>
#include <map>
#include <span>
#include <utility>

#include "absl/container/flat_hash_map.h"
#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "base/text.h"
#include "pack/document/encoding.h"
#include "pack/document/sheet_numbers.h"
#include "pack/document/syntaxes.h"

namespace wits::document {
namespace {

using CsvRow = std::vector<Node>;

bool IsFilled(const Node& cell) { return !cell.text.empty(); }
bool HasNumber(const CsvRow& row) { return std::ranges::any_of(row, IsSheetNumber, &Node::text); }

// The number of cells up to the last that is filled.
size_t Extent(const CsvRow& row) {
  return row.rend() - std::find_if(row.rbegin(), row.rend(), IsFilled);
}

class CsvSplitter {
 public:
  CsvSplitter(const Place& start, char separator, Budget& budget, Mistakes& mistakes)
      : rest_(start.Rest()),
        place_(start),
        ends_{separator, '\n'},
        budget_(budget),
        mistakes_(mistakes) {}

  // Adds the rows that are neither blank nor comments. False after a mistake.
  bool Split(size_t most, std::vector<CsvRow>& rows) {
    while (!rest_.empty() && rows.size() < most) {
      CsvRow row;
      do {
        if (!ReadCell(row.emplace_back())) return false;
      } while (Take(ends_[0]));
      Take('\n');
      const std::string& first = row[0].text;
      const bool comment = first.starts_with("# ") || (first.starts_with('#') && Extent(row) == 1);
      if (Extent(row) > 0 && !comment) rows.push_back(std::move(row));
    }
    return true;
  }

 private:
  std::string_view Skip(size_t size) {
    const std::string_view skipped = rest_.substr(0, size);
    place_ = place_.After(skipped);
    rest_.remove_prefix(skipped.size());
    return skipped;
  }

  bool Take(char sign) { return rest_.starts_with(sign) && !Skip(1).empty(); }

  bool ReadCell(Node& cell) {
    Skip(rest_.find_first_not_of(' '));
    cell = {.kind = Node::Kind::kScalar, .place = place_, .quoted = Take('"')};
    while (cell.quoted) {
      cell.text += Skip(rest_.find('"'));
      if (!Take('"')) {
        mistakes_.Add(cell.place, "this quote is never closed");
        return false;
      }
      if (!Take('"')) break;
      cell.text += '"';
    }
    const std::string_view plain = Skip(rest_.find_first_of(ends_));
    if (cell.quoted && !WithoutBlanks(plain).empty()) {
      mistakes_.Add(cell.place,
                    "this cell goes on after its closing quote; put all of it in quotes, and "
                    "double each quote inside");
      return false;
    }
    cell.text = std::string(WithoutBlanks(cell.quoted ? cell.text : plain));
    return budget_.Spend(kNodeBytes + std::ssize(cell.text), cell.place, mistakes_);
  }

  std::string_view rest_;
  Place place_;
  std::string ends_;
  Budget& budget_;
  Mistakes& mistakes_;
};

// The one that cuts the most rows, and cuts them most evenly. The comma loses a tie, since it also
// stands in numbers and lists.
char LikeliestSeparator(const Place& start) {
  constexpr size_t kRowsTried = 200;
  constexpr int64_t kBytesTried = 1 << 20;
  char likeliest = ',';
  int best = 0;
  for (const char separator : {'\t', ';', '|', ','}) {
    Budget budget{.max_text_bytes = kBytesTried};
    Mistakes ignored;
    std::vector<CsvRow> rows;
    CsvSplitter(start, separator, budget, ignored).Split(kRowsTried, rows);
    std::map<size_t, int> by_width;
    int cut = 0;
    int alike = 0;
    for (const CsvRow& row : rows) {
      if (row.size() == 1) continue;
      ++cut;
      alike = std::max(alike, ++by_width[row.size()]);
    }
    if (cut + alike <= best) continue;
    best = cut + alike;
    likeliest = separator;
  }
  return likeliest;
}

// A title, or a line such as "Exported by,Ann", is narrower than the table below it.
bool IsTitle(std::span<const CsvRow> rows) {
  constexpr size_t kMostTitles = 10;
  constexpr size_t kRowsTried = 200;
  const bool one_cell = std::ranges::count_if(rows[0], IsFilled) == 1;
  // A title of one cell may be centred.
  const size_t extent = one_cell && Extent(rows[0]) > 2 ? 1 : Extent(rows[0]);
  const auto is_wider = [&](const CsvRow& row) { return Extent(row) > extent; };
  const auto below = rows.subspan(1, std::min(rows.size() - 1, kRowsTried));
  const auto near = below.first(std::min(below.size(), kMostTitles));
  const auto header = std::ranges::find_if(near, [&](const CsvRow& row) {
    return is_wider(row) && std::ranges::count_if(row, IsFilled) > 1 && !HasNumber(row);
  });
  if (header == near.end()) return false;
  const auto body = below.subspan(header - near.begin() + 1);
  if (one_cell && body.empty()) return header == near.begin();
  // Or else that is a row of names with a cell too many.
  return (one_cell || std::none_of(near.begin(), header, is_wider)) && !body.empty() &&
         2 * std::ranges::count_if(body, is_wider) >= std::ssize(body);
}

class SheetBuilder {
 public:
  SheetBuilder(std::span<CsvRow> rows, char separator, Reading& reading)
      : header_(rows[0]), body_(rows.subspan(1)), reading_(reading), sheet_{separator} {}

  std::optional<Sheet> Build() {
    if (!ChooseColumns()) return std::nullopt;
    const bool even = std::ranges::all_of(
        body_, [&](const CsvRow& row) { return row.size() == body_[0].size(); });
    for (CsvRow& row : body_) {
      // Tables that were joined have a header each.
      if (std::ranges::equal(row, header_, {}, &Node::text, &Node::text)) continue;
      CheckWidth(row, even);
      if (!AddRow(row)) return std::nullopt;
    }
    return std::move(sheet_);
  }

 private:
  bool ChooseColumns() {
    for (const CsvRow& row : body_) {
      first_ = std::min<size_t>(first_, std::ranges::find_if(row, IsFilled) - row.begin());
    }
    first_ = std::min<size_t>(first_, std::ranges::find_if(header_, IsFilled) - header_.begin());
    absl::flat_hash_map<std::string, const Node*> seen;
    for (size_t i = first_; i < header_.size(); ++i) {
      const Node& cell = header_[i];
      if (cell.text.starts_with('#') || (cell.text.empty() && i > first_)) continue;
      if (IsSheetNumber(cell.text)) {
        reading_.mistakes.Add(
            cell.place, "the first row must name the columns, but has the number " + cell.text);
        return false;
      }
      if (const auto [first, is_new] = seen.emplace(cell.text, &cell); !is_new) {
        reading_.mistakes.Add(cell.place, absl::StrCat("the column ", Quoted(cell.text),
                                                       " is repeated; it is first written at ",
                                                       first->second->place.ToString()));
        continue;
      }
      columns_.push_back(i);
      sheet_.header.push_back(cell);
    }
    if (columns_.empty()) reading_.mistakes.Add(header_[0].place, "every column is a comment");
    return !columns_.empty();
  }

  void CheckWidth(const CsvRow& row, bool even) {
    const char* hint = sheet_.separator == ','
                           ? "; a decimal comma, or any value with a comma, needs quotes around it"
                           : "";
    for (size_t i = first_ + 1; i < row.size(); ++i) {
      if (!IsFilled(row[i]) || (i < header_.size() && IsFilled(header_[i]))) continue;
      return reading_.mistakes.Add(
          row[i].place,
          absl::StrCat(Quoted(row[i].text), " is in a column that has no name in line ",
                       header_[0].place.line, hint));
    }
    // The cut number has pushed only empty cells over the edge.
    const auto is_cut = [](const Node& left, const Node& right) {
      return IsSheetNumber(left.text + "," + right.text);
    };
    const auto cut = std::ranges::adjacent_find(row, is_cut);
    if (sheet_.separator == ',' && !even && row.size() > header_.size() && cut != row.end()) {
      reading_.mistakes.Add(row[0].place,
                            absl::StrCat("this row has ", row.size(), " cells, but the header has ",
                                         header_.size(), hint));
    }
  }

  bool AddRow(CsvRow& written) {
    const Node blank{.kind = Node::Kind::kScalar, .place = written[0].place};
    CsvRow row;
    row.reserve(columns_.size());
    for (const size_t i : columns_) {
      if (i < written.size()) {
        row.push_back(std::move(written[i]));
      } else if (reading_.budget.Spend(kNodeBytes, blank.place, reading_.mistakes)) {
        row.push_back(blank);
      } else {
        return false;
      }
    }
    written = CsvRow();
    if (Extent(row) > 0) sheet_.rows.push_back(std::move(row));
    return true;
  }

  const CsvRow& header_;
  std::span<CsvRow> body_;
  Reading& reading_;
  Sheet sheet_;
  size_t first_ = SIZE_MAX;  // The first column in use.
  std::vector<size_t> columns_;
};

}  // namespace

std::optional<Sheet> ParseCsv(const std::string& name, std::string_view bytes, Budget& budget,
                              Mistakes& mistakes) {
  if (bytes.starts_with("PK\3\4") || bytes.starts_with("\xd0\xcf\x11\xe0")) {
    mistakes.Add(StartOf(name), "this is a spreadsheet's own file; save the sheet as CSV UTF-8");
    return std::nullopt;
  }
  Reading reading = StartReading(name, bytes, budget, mistakes);
  if (reading.source == nullptr) return std::nullopt;
  Place start{reading.source};
  const std::string& text = reading.source->text;
  // Excel's way to state the separator.
  const bool stated = absl::StartsWithIgnoreCase(text, "sep=") && text.find('\n') == 5 &&
                      absl::ascii_isascii(text[4]);
  if (stated) start.line = 2;
  const char separator = stated ? text[4] : LikeliestSeparator(start);
  std::vector<CsvRow> all;
  if (!CsvSplitter(start, separator, budget, mistakes).Split(SIZE_MAX, all)) return std::nullopt;
  if (all.empty()) {
    mistakes.Add(start, "the table is empty; start it with a row that names its columns");
    return std::nullopt;
  }
  std::span<CsvRow> rows = all;
  for (; IsTitle(rows); rows = rows.subspan(1)) {
    if (std::ranges::count_if(rows[0], IsFilled) == 1) continue;
    mistakes.Warn(rows[0][0].place,
                  "this row is skipped as a title; start it with \"# \" if it is");
  }
  return SheetBuilder(rows, separator, reading).Build();
}

}  // namespace wits::document
