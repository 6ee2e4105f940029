// The world's tables: the pack's rows, as scripts and the engine have changed them.
#pragma once

#include <cstdint>
#include <vector>

#include <string>
#include "absl/container/flat_hash_map.h"
#include "pack/setting.h"

namespace wits::world {

class LiveTable {
 public:
  static constexpr size_t kMostRows = 100'000;

  explicit LiveTable(const pack::Table& definition);

  const pack::Table& definition() const { return *definition_; }
  // The oldest first.
  const std::vector<pack::TableRow>& rows() const { return rows_; }
  bool changed() const { return changed_; }
  const pack::TableRow* Find(pack::RowKey key) const;

  // The row with this key, added with the columns' defaults if need be. Null if the table is full.
  pack::TableRow* Put(pack::RowKey key);
  std::string WhyFull() const;
  // False if there is no such row.
  bool Remove(pack::RowKey key);
  void Clear();

 private:
  const pack::Table* definition_;
  std::vector<pack::TableRow> rows_;
  absl::flat_hash_map<pack::RowKey, size_t> places_;
  bool changed_ = false;
};

}  // namespace wits::world
