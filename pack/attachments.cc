#include "pack/attachments.h"

#include <map>
#include <optional>
#include <string>
#include <utility>

#include "pack/document/bind.h"
#include "pack/document/csv.h"
#include "pack/document/merge.h"
#include "pack/document/schema.h"
#include "pack/document/xml_tree.h"
#include "pack/folder.h"
#include "pack/patrol_graph.h"
#include "pack/sheets.h"

namespace wits::pack {
namespace {

class Attacher {
 public:
  Attacher(const FileReader& read, Draft& draft) : read_(read), draft_(draft) {}

  bool AddAll() {
    bool complete = true;
    auto& tables = *draft_.definition.mutable_tables();
    for (int i = 0; i < tables.size();) {
      const bool of_values = tables[i].of() <= v1::TableDef::CONTENTS_VALUES;
      complete = (of_values ? AddValues(tables[i]) : AddSection(tables[i])) && complete;
      if (of_values) {
        ++i;
      } else {
        tables.DeleteSubrange(i, 1);
      }
    }
    for (v1::RouteDef& route : *draft_.definition.mutable_routes()) {
      complete = AddStations(route) && complete;
    }
    return complete && !draft_.budget.exhausted();
  }

 private:
  void Refuse(const document::Message& message, const char* key, std::string cause) {
    draft_.mistakes.Add(draft_.origins.PlaceOf(message, key), std::move(cause));
  }

  void Forget(document::Message& message, const char* key) {
    const document::Field& field = document::FieldOf(message, key);
    message.GetReflection()->ClearField(&message, &field);
    draft_.origins.Set(message, &field, document::kWhole, nullptr);
  }

  // The file that `def` names, with its name as messages show it.
  template <typename Def>
  std::optional<SourceFile> Open(const Def& def) {
    const absl::StatusOr<std::string> name = NameInPack(def.file());
    absl::StatusOr<std::string> contents = name.ok() ? read_(*name) : name.status();
    if (contents.ok()) return SourceFile{(draft_.folder / *name).string(), *std::move(contents)};
    Refuse(def, "file", std::string(contents.status().message()));
    return std::nullopt;
  }

  template <typename Def>
  bool Add(const document::NodePtr& node, Def& def) {
    if (node == nullptr) return false;
    Def part;
    document::Bind(node, part, draft_.origins, draft_.mistakes);
    document::Combine(part, def, draft_.origins, draft_.mistakes);
    return true;
  }

  std::optional<document::Sheet> SheetOf(const v1::TableDef& table) {
    const std::optional<SourceFile> file = Open(table);
    if (!file) return std::nullopt;
    return document::ParseCsv(file->name, file->contents, draft_.budget, draft_.mistakes);
  }

  bool AddValues(v1::TableDef& table) {
    Forget(table, "of");
    if (!table.has_file()) return true;
    std::optional<document::Sheet> sheet = SheetOf(table);
    Forget(table, "file");
    return sheet && Add(TableFromSheet(*std::move(sheet), table, draft_), table);
  }

  bool AddSection(const v1::TableDef& table) {
    const std::string section =
        table.of() == v1::TableDef::CONTENTS_SKILLS ? "skills" : "archetypes";
    if (!table.has_file() || !table.rows().empty() || !table.columns().empty()) {
      Refuse(table, "of", "a table of " + section + " takes a `file`, and no `rows` or `columns`");
      if (!table.has_file()) return false;
    }
    std::optional<document::Sheet> sheet = SheetOf(table);
    return sheet && Add(SectionFromSheet(*std::move(sheet), section, draft_), draft_.definition);
  }

  bool AddStations(v1::RouteDef& route) {
    if (!route.has_file()) {
      if (route.has_graph()) Refuse(route, "graph", "`graph` needs a `file` to choose from");
      return true;
    }
    if (!route.points().empty() || !route.stations().empty()) {
      Refuse(route, "file", "a route takes a `file`, or `points` or `stations`, but not both");
      return false;
    }
    const auto [graph, is_new] = graphs_.try_emplace(route.file());
    if (const std::optional<SourceFile> file = is_new ? Open(route) : std::nullopt) {
      graph->second =
          document::ParseXml(file->name, file->contents, draft_.budget, draft_.mistakes);
    }
    const bool added = graph->second && Add(RouteFromGraph(*graph->second, route, draft_), route);
    Forget(route, "file");
    Forget(route, "graph");
    return added;
  }

  const FileReader& read_;
  Draft& draft_;
  std::map<std::string, std::optional<document::XmlElement>> graphs_;
};

}  // namespace

bool AddAttachments(const FileReader& read, Draft& draft) { return Attacher(read, draft).AddAll(); }

}  // namespace wits::pack
