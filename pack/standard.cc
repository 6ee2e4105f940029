#include "pack/standard.h"

#include "pack/document/parse.h"
#include "pack/document/print.h"

namespace wits::pack {
namespace {

struct StandardFile {
  const char* name;
  const char* text;
};

constexpr StandardFile kFiles[] = {
#include "standard_files.inc"
};

void AddSection(const document::Entry& section, Standard& standard) {
  using document::MakeMap;
  const std::string& key = section.key->text;
  if (key == "kinds" || key == "tiers" || key == "sounds") {
    standard.basics.push_back(MakeMap({section}));
    return;
  }
  for (const document::Entry& thing : section.value->entries) {
    standard.things.push_back({key, thing.key->text, MakeMap({{section.key, MakeMap({thing})}})});
  }
}

}  // namespace

const Standard& StandardPack() {
  static const auto* const kStandard = [] {
    auto* standard = new Standard;
    document::Budget budget;
    document::Mistakes mistakes;
    for (const StandardFile& file : kFiles) {
      const document::Parsed parsed = document::Parse(file.name, file.text, budget, mistakes);
      for (const document::NodePtr& root : parsed.documents) {
        for (const document::Entry& section : root->entries) AddSection(section, *standard);
      }
    }
    return standard;
  }();
  return *kStandard;
}

}  // namespace wits::pack
