// What the pack schema and the table of inputs say, for people and for editors.
#pragma once

#include <string>
#include <vector>

#include "pack/document/schema.h"

namespace wits::pack {

// docs/reference.md
std::string ReferencePage();
// docs/pack.schema.json
std::string JsonSchema();

// One message of the schema, and the first place at which a pack can write it.
struct SchemaPart {
  const document::Schema* schema = nullptr;
  std::string path;  // Such as "archetypes.NAME.threat"; empty for the pack itself.
  bool named = false;
};

// Each comes before those that it holds.
std::vector<SchemaPart> SchemaParts();

}  // namespace wits::pack
