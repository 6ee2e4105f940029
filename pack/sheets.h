// What the rows of a CSV file mean to a pack. Both give nodes for Bind, as YAML would.
#pragma once

#include "pack/document/csv.h"
#include "pack/draft.h"

namespace wits::pack {

// The `rows` of `table`, and the `columns` that it does not declare itself.
document::NodePtr TableFromSheet(document::Sheet sheet, const v1::TableDef& table, Draft& draft);

// A pack with one section, such as "archetypes". Columns are its keys, such as "stats.hp".
document::NodePtr SectionFromSheet(document::Sheet sheet, const std::string& section, Draft& draft);

}  // namespace wits::pack
