#include "pack/standard.h"

#include <vector>

#include "pack/document/parse.h"

namespace wits::pack {
namespace {

struct StandardFile {
  const char* name;
  const char* text;
};

constexpr StandardFile kFiles[] = {
#include "standard_files.inc"
};

}  // namespace

std::span<const document::NodePtr> StandardDocuments() {
  static const auto* const kDocuments = [] {
    auto* documents = new std::vector<document::NodePtr>;
    document::Budget budget;
    document::Mistakes mistakes;
    for (const StandardFile& file : kFiles) {
      const document::Parsed parsed = document::Parse(file.name, file.text, budget, mistakes);
      documents->insert(documents->end(), parsed.documents.begin(), parsed.documents.end());
    }
    return documents;
  }();
  return *kDocuments;
}

}  // namespace wits::pack
