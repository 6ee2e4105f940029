// Reading the world's tables, by key and by query.
#pragma once

#include <cstdint>
#include <optional>

#include "world/choice/input_source.h"

namespace wits::world {

// Empty for a number that is negative or undefined.
std::optional<pack::RowKey> KeyOf(float value, bool is_name);
// The same in every build, unlike a Symbol.
uint64_t KeyHash(const State& state, pack::RowKey key);

// The cell that `read` names, or if it names none, whether there is such a row.
float ReadRow(const State& state, const pack::TableRead& read, pack::RowKey key);

struct Found {
  int64_t count = 0;
  const pack::TableRow* first = nullptr;
};

// With kNone for `query`, all the table's rows. It may be called while an expression runs.
Found RunQuery(const State& state, Outbox& out, int32_t table, int32_t query, const Subject& asker);

}  // namespace wits::world
