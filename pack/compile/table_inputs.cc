// The inputs that read tables.
#include <algorithm>
#include <iterator>

#include "absl/strings/str_cat.h"
#include "base/status.h"
#include "base/text.h"
#include "pack/compile/vocabulary.h"

namespace wits::pack {
namespace {

absl::Status CheckTableArguments(Parameter parameter, const std::string& name,
                                 std::span<const scoring::Argument> arguments) {
  const bool has_key = parameter == Parameter::kKey || parameter == Parameter::kKeyedCell;
  const size_t count = 1 + has_key + NamesColumn(parameter);
  if (arguments.size() == count && arguments[0].quoted &&
      (!NamesColumn(parameter) || arguments.back().quoted)) {
    return absl::OkStatus();
  }
  return absl::InvalidArgumentError(
      absl::StrCat(Quoted(name), " is written ", name, Absl(UsageOf(parameter))));
}

scoring::Type TypeOfCells(bool is_name) {
  return is_name ? scoring::Type::kName : scoring::Type::kNumber;
}

int32_t IndexOfRead(const TableRead& read, Compiler& compiler) {
  std::vector<TableRead>& reads = compiler.pack.table_reads;
  const auto [entry, is_new] = compiler.table_reads.emplace(
      absl::StrCat(read.table, " ", read.query, " ", read.column, " ", int{read.key_is_name}, " ",
                   read.key ? absl::StrCat(int{read.key->is_name}, " ", read.key->value) : ""),
      reads.size());
  if (is_new) reads.push_back(read);
  return entry->second;
}

}  // namespace

absl::StatusOr<TableRead> Vocabulary::RowsNamed(const std::string& name, bool may_be_query) const {
  const int32_t query = may_be_query ? compiler_.queries.IndexOf(name) : kNone;
  if (query != kNone) {
    if (owner_.searched != nullptr) {
      return absl::InvalidArgumentError("a query cannot run a query, such as " + Quoted(name));
    }
    return TableRead{compiler_.pack.queries[query].table, query};
  }
  const int32_t table = compiler_.tables.IndexOf(name);
  if (table != kNone) return TableRead{table};
  std::vector<std::string> known = compiler_.tables.names();
  if (may_be_query) std::ranges::copy(compiler_.queries.names(), std::back_inserter(known));
  return absl::InvalidArgumentError(
      Unknown(may_be_query ? "query or table" : "table", name, known));
}

absl::Status Vocabulary::ResolveTableRead(const InputSpec& spec, const std::string& name,
                                          std::span<const scoring::Argument> arguments,
                                          scoring::ResolvedInput& resolved) {
  const Parameter parameter = spec.parameter;
  WITS_RETURN_IF_ERROR(CheckTableArguments(parameter, name, arguments));
  const bool may_be_query = parameter == Parameter::kQuery || parameter == Parameter::kQueryCell;
  WITS_ASSIGN_OR_RETURN(TableRead read, RowsNamed(*arguments[0].quoted, may_be_query));
  if (read.table == kNone) return absl::OkStatus();  // The query's mistake has been reported.
  if (parameter == Parameter::kKey || parameter == Parameter::kKeyedCell) {
    const scoring::Argument& key = arguments[1];
    if (key.quoted) read.key = compiler_.KeyNamed(*key.quoted);
    read.key_is_name = !key.quoted && key.type == scoring::Type::kName;
  }
  if (NamesColumn(parameter)) {
    const std::vector<TableColumn>& columns = compiler_.pack.tables[read.table].columns;
    const std::string& column = *arguments.back().quoted;
    read.column = IndexAmong(NamesOf(columns), column);
    if (read.column == kNone) {
      return absl::InvalidArgumentError(Unknown("column", column, NamesOf(columns)));
    }
    resolved.type = TypeOfCells(columns[read.column].is_name);
  }
  resolved.input.index = IndexOfRead(read, compiler_);
  return absl::OkStatus();
}

absl::StatusOr<scoring::ResolvedInput> Vocabulary::ResolveCell(const std::string& column) const {
  const Table* table = owner_.searched;
  if (table == nullptr && owner_.is_anyone) {
    // A named expression may be meant for a query of any table that has the column.
    for (const Table& any : compiler_.pack.tables) {
      if (table == nullptr || IndexAmong(NamesOf(any.columns), column) != kNone) table = &any;
    }
  }
  if (table == nullptr) {
    return absl::InvalidArgumentError(Quoted("row." + column) +
                                      " cannot be used here: only a query looks at rows");
  }
  std::vector<std::string> names = NamesOf(table->columns);
  names.emplace_back("key");
  const int32_t index = IndexAmong(names, column);
  if (index == kNone) return absl::InvalidArgumentError(Unknown("column", column, names));
  if (index < std::ssize(table->columns)) {
    return scoring::ResolvedInput{{static_cast<uint16_t>(InputId::kRowCell), index},
                                  TypeOfCells(table->columns[index].is_name)};
  }
  return scoring::ResolvedInput{{static_cast<uint16_t>(InputId::kRowKey)},
                                TypeOfCells(!table->rows.empty() && table->rows[0].key.is_name)};
}

}  // namespace wits::pack
