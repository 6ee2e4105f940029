#include "pack/sheets.h"

#include <algorithm>
#include <optional>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "absl/strings/str_cat.h"
#include "base/text.h"
#include "pack/document/encoding.h"
#include "pack/document/flat_text.h"
#include "pack/document/scalars.h"
#include "pack/document/schema.h"
#include "pack/document/sheet_numbers.h"
#include "pack/document/syntaxes.h"

namespace wits::pack {
namespace {

using document::Entry;
using document::Field;
using document::Folded;
using Cell = document::Node;
using document::NodePtr;
using document::RuleOf;
using document::Schema;
using document::Share;
using document::Sheet;

NodePtr KeyAt(const document::Place& place, std::string text) {
  return Share({.kind = document::Node::Kind::kScalar, .place = place, .text = std::move(text)});
}

NodePtr MapAt(const document::Place& place, std::vector<Entry> entries) {
  return Share({.kind = document::Node::Kind::kMap, .place = place, .entries = std::move(entries)});
}

// Empties a cell that is ambiguous, so that it is reported once.
void RespellNumbers(Sheet& sheet, const std::vector<size_t>& columns, Draft& draft) {
  document::SheetNumbers numbers(sheet.separator);
  for (const auto& row : sheet.rows) {
    for (const size_t i : columns) numbers.Notice(row[i]);
  }
  for (auto& row : sheet.rows) {
    for (const size_t i : columns) {
      if (!numbers.Respell(row[i], draft.mistakes)) row[i].text.clear();
    }
  }
}

bool IsTotal(const std::string& key) {
  constexpr std::string_view kWords[] = {"total", "totals", "grandtotal", "sum", "合计", "总计"};
  return std::ranges::count(kWords, Folded(key)) > 0;
}

// The column with this heading, or else the first.
size_t ColumnOrFirst(const Sheet& sheet, std::string_view heading) {
  const auto found = std::ranges::find_if(
      sheet.header, [&](const Cell& cell) { return Folded(cell.text) == heading; });
  return found == sheet.header.end() ? 0 : found - sheet.header.begin();
}

// The rows as a map, by their cells in the column `key`.
template <typename MakeValue>
NodePtr RowsByKey(const Sheet& sheet, size_t key, MakeValue make_value, Draft& draft) {
  std::vector<Entry> rows;
  for (const std::vector<Cell>& row : sheet.rows) {
    if (draft.budget.exhausted()) break;
    if (row[key].text.empty()) {
      draft.mistakes.Add(row[key].place, absl::StrCat("this row has no name in its column ",
                                                      Quoted(sheet.header[key].text)));
      continue;
    }
    if (row.size() > 1 && std::ranges::count(row, "", &Cell::text) == std::ssize(row) - 1) {
      draft.mistakes.Warn(row[key].place, absl::StrCat("the row ", Quoted(row[key].text),
                                                       " has no values; start a note with \"# \""));
    }
    if (&row == &sheet.rows.back() && IsTotal(row[key].text)) {
      draft.mistakes.Warn(row[key].place,
                          "this row is read as data; if it is a total, remove it "
                          "or start it with \"# \"");
    }
    Cell name = row[key];
    name.quoted = true;
    rows.push_back({Share(std::move(name)), make_value(row)});
  }
  document::Reading{nullptr, draft.budget, draft.mistakes}.DropRepeatedKeys(rows);
  return MapAt(sheet.header[key].place, std::move(rows));
}

// A spreadsheet writes TRUE and FALSE.
bool IsTruthCell(const std::string& text) {
  return Folded(text) == "true" || Folded(text) == "false";
}

bool IsNumberCell(const std::string& text) {
  return document::IsSheetNumber(text) || IsTruthCell(text);
}

// Whether a column of values holds numbers. Without a default to say so, most of its cells do.
bool HoldsNumbers(const Sheet& sheet, size_t column, const v1::CellDef* declared) {
  if (declared != nullptr) return IsNumberCell(declared->value());
  int lead = 0;
  for (const auto& row : sheet.rows) {
    if (!row[column].text.empty()) lead += IsNumberCell(row[column].text) ? 1 : -1;
  }
  return lead >= 0;
}

// A stray word must not turn a column of numbers into names, nor the other way round.
void CheckColumn(Sheet& sheet, size_t column, bool numbers, bool declared, Draft& draft) {
  const std::string name = Quoted(sheet.header[column].text);
  for (auto& row : sheet.rows) {
    Cell& cell = row[column];
    if (numbers && IsTruthCell(cell.text)) cell.text = Folded(cell.text) == "true" ? "1" : "0";
    if (cell.text.empty() || IsNumberCell(cell.text) == numbers || (declared && !numbers)) continue;
    draft.mistakes.Add(
        cell.place,
        absl::StrCat(
            "the column ", name, " holds ", numbers ? "numbers" : "names", ", but ",
            Quoted(cell.text), numbers ? " is not one" : " is a number",
            declared ? "" : "; if all are names, give it a name as its default in `columns`"));
    cell.text.clear();
  }
}

// Where a dotted column leads in the schema.
struct KeyPath {
  std::vector<NodePtr> keys;
  const Field* field = nullptr;    // What takes the cell,
  const Schema* schema = nullptr;  // or else this. With neither, the last key is unknown.
};

std::optional<KeyPath> FollowColumn(const Cell& header, const Schema& row, Draft& draft) {
  KeyPath path{.schema = &row};
  for (std::string_view rest = header.text; !rest.empty();) {
    const bool named = path.field != nullptr && RuleOf(*path.field).named();
    const Schema* schema = path.field != nullptr ? path.field->message_type() : path.schema;
    if (schema == nullptr || (path.field != nullptr && path.field->is_repeated() && !named)) {
      draft.mistakes.Add(header.place, absl::StrCat(Quoted(path.keys.back()->text),
                                                    " is written whole in one column, so there is "
                                                    "no column ",
                                                    Quoted(header.text)));
      return std::nullopt;
    }
    // The name of a thing that is just a value may have dots: scale.tactics.run.weight.
    const size_t dot = named && schema->field_count() == 2 ? rest.size() : rest.find('.');
    std::string key(document::WithoutBlanks(rest.substr(0, dot)));
    rest = dot < rest.size() ? rest.substr(dot + 1) : "";
    if (named) {
      path.field = nullptr;
      path.schema = schema;
    } else {
      path.field = document::FindKey(document::KeysOf(*schema, path.field == nullptr), key);
      path.schema = nullptr;
      if (path.field == nullptr) rest = "";
      if (path.field != nullptr) key = path.field->name();
    }
    path.keys.push_back(KeyAt(header.place, std::move(key)));
  }
  return path;
}

bool TakesNumber(const KeyPath& path, char separator) {
  const Field* field = path.field;
  const Schema* schema = field != nullptr ? field->message_type() : path.schema;
  if (schema != nullptr) field = document::BareField(*schema, false);
  // Where commas separate cells, "1,2" in a list may as well be two numbers.
  if (field == nullptr || (field->is_repeated() && separator == ',')) return false;
  return RuleOf(*field).expression() != v1::EXPRESSION_KIND_UNSPECIFIED ||
         field->cpp_type() <= Field::CPPTYPE_FLOAT;
}

struct PlacedValue {
  std::span<const NodePtr> keys;
  NodePtr value;
};

// Joins the values whose keys start alike. Bind reports a key that is both a value and a map.
NodePtr Nested(std::vector<PlacedValue> values, const document::Place& place, Draft& draft) {
  std::vector<Entry> entries;
  for (auto value = values.begin(); value != values.end(); ++value) {
    if (value->keys.empty()) continue;
    const NodePtr key = value->keys[0];
    if (!draft.budget.Spend(document::kNodeBytes + std::ssize(key->text), place, draft.mistakes)) {
      break;
    }
    if (value->keys.size() == 1) {
      entries.push_back({key, value->value});
      continue;
    }
    std::vector<PlacedValue> inner;
    for (PlacedValue& other : std::span(value, values.end())) {
      if (other.keys.size() < 2 || other.keys[0]->text != key->text) continue;
      inner.push_back({std::exchange(other.keys, {}).subspan(1), other.value});
    }
    entries.push_back({key, Nested(std::move(inner), value->value->place, draft)});
  }
  document::Reading{nullptr, draft.budget, draft.mistakes}.DropRepeatedKeys(entries);
  return MapAt(place, std::move(entries));
}

std::optional<size_t> NameColumn(const Sheet& sheet, const Schema& row, Draft& draft) {
  const size_t name = ColumnOrFirst(sheet, "name");
  if (Folded(sheet.header[name].text) == "name") return name;
  const Cell& first = sheet.header[0];
  if (!document::FindKey(document::FieldsOf(row), first.text.substr(0, first.text.find('.')))) {
    return 0;
  }
  draft.mistakes.Add(first.place, absl::StrCat("the rows have no names: ", Quoted(first.text),
                                               " is a key; add a column \"name\""));
  return std::nullopt;
}

}  // namespace

NodePtr TableFromSheet(Sheet sheet, const v1::TableDef& table, Draft& draft) {
  std::vector<Entry> columns;
  std::vector<NodePtr> names(sheet.header.size());
  std::vector<size_t> of_numbers;
  const size_t key = ColumnOrFirst(sheet, "key");
  for (size_t i = 0; i < sheet.header.size(); ++i) {
    if (i == key || sheet.header[i].text.empty()) continue;
    const Cell& header = sheet.header[i];
    const auto found = std::ranges::find_if(table.columns(), [&](const v1::CellDef& column) {
      return Folded(column.name()) == Folded(header.text);
    });
    const v1::CellDef* declared = found == table.columns().end() ? nullptr : &*found;
    const bool numbers = HoldsNumbers(sheet, i, declared);
    CheckColumn(sheet, i, numbers, declared != nullptr, draft);
    if (numbers) of_numbers.push_back(i);
    names[i] = KeyAt(header.place, declared != nullptr ? declared->name() : header.text);
    if (declared == nullptr) columns.push_back({names[i], KeyAt(header.place, numbers ? "0" : "")});
  }
  RespellNumbers(sheet, of_numbers, draft);
  const document::Place& start = sheet.header[0].place;
  const auto make_row = [&](const std::vector<Cell>& row) {
    std::vector<Entry> cells;
    for (size_t i = 0; i < row.size(); ++i) {
      if (names[i] == nullptr || row[i].text.empty()) continue;
      draft.budget.Spend(std::ssize(names[i]->text), row[i].place, draft.mistakes);
      Cell cell = row[i];
      // One spelling for each number, so that 1,50 and 1.5 give the same pack.
      const auto number = std::ranges::binary_search(of_numbers, i)
                              ? document::PlainNumber(cell.text)
                              : std::nullopt;
      if (number) cell.text = document::NumberText(*number);
      cell.quoted = !number;
      cells.push_back({names[i], Share(std::move(cell))});
    }
    document::Reading{nullptr, draft.budget, draft.mistakes}.DropRepeatedKeys(cells);
    return MapAt(row[0].place, std::move(cells));
  };
  return MapAt(start, {{KeyAt(start, "columns"), MapAt(start, std::move(columns))},
                       {KeyAt(start, "rows"), RowsByKey(sheet, key, make_row, draft)}});
}

NodePtr SectionFromSheet(Sheet sheet, const std::string& section, Draft& draft) {
  const Schema& schema = *document::FieldOf(draft.definition, section).message_type();
  const std::optional<size_t> name = NameColumn(sheet, schema, draft);
  if (!name) return nullptr;
  std::vector<std::optional<KeyPath>> paths(sheet.header.size());
  std::vector<size_t> of_numbers;
  for (size_t i = 0; i < paths.size(); ++i) {
    if (i == *name || sheet.header[i].text.empty()) continue;
    paths[i] = FollowColumn(sheet.header[i], schema, draft);
    if (paths[i] && TakesNumber(*paths[i], sheet.separator)) of_numbers.push_back(i);
  }
  RespellNumbers(sheet, of_numbers, draft);
  document::FlatText flat(draft.budget, draft.mistakes);
  const auto make_row = [&](const std::vector<Cell>& row) {
    std::vector<PlacedValue> values;
    for (size_t i = 0; i < row.size(); ++i) {
      const std::optional<KeyPath>& path = paths[i];
      if (!path || row[i].text.empty()) continue;
      NodePtr value = path->field != nullptr    ? flat.AsField(row[i], *path->field)
                      : path->schema != nullptr ? flat.AsMessage(row[i], *path->schema)
                                                : Share(row[i]);
      if (value != nullptr) values.push_back({path->keys, std::move(value)});
    }
    return Nested(std::move(values), row[*name].place, draft);
  };
  const document::Place& start = sheet.header[0].place;
  return MapAt(start, {{KeyAt(start, section), RowsByKey(sheet, *name, make_row, draft)}});
}

}  // namespace wits::pack
