#include "world/scripts/tables.h"
#include "absl/strings/str_cat.h"
#include "base/text.h"

namespace wits::world {

LiveTable::LiveTable(const pack::Table& definition)
    : definition_(&definition), rows_(definition.rows) {
  for (size_t i = 0; i < rows_.size(); ++i) places_[rows_[i].key] = i;
}

const pack::TableRow* LiveTable::Find(pack::RowKey key) const {
  const auto found = places_.find(key);
  return found == places_.end() ? nullptr : &rows_[found->second];
}

pack::TableRow* LiveTable::Put(pack::RowKey key) {
  if (Find(key) == nullptr) {
    if (rows_.size() >= kMostRows) return nullptr;
    places_[key] = rows_.size();
    pack::TableRow& row = rows_.emplace_back(pack::TableRow{key});
    for (const pack::TableColumn& column : definition_->columns)
      row.cells.push_back(column.fallback);
  }
  changed_ = true;
  return &rows_[places_[key]];
}

bool LiveTable::Remove(pack::RowKey key) {
  const auto place = places_.extract(key);
  if (place.empty()) return false;
  changed_ = true;
  rows_.erase(rows_.begin() + static_cast<ptrdiff_t>(place.mapped()));
  for (size_t i = place.mapped(); i < rows_.size(); ++i) places_[rows_[i].key] = i;
  return true;
}

void LiveTable::Clear() {
  changed_ = true;
  rows_.clear();
  places_.clear();
}

std::string LiveTable::WhyFull() const {
  return absl::StrCat("table ", Quoted(definition_->name), " is at the limit of ", kMostRows,
                      " rows");
}

}  // namespace wits::world
