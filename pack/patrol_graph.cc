#include "pack/patrol_graph.h"

#include <algorithm>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include "absl/container/flat_hash_set.h"
#include "absl/strings/str_cat.h"
#include "base/text.h"
#include "pack/document/encoding.h"
#include "pack/document/print.h"
#include "pack/document/scalars.h"
#include "pack/document/syntaxes.h"
#include "pack/document/xml.h"

namespace wits::pack {
namespace {

using document::NodePtr;
using document::Share;
using document::XmlElement;

using FoundElements = std::vector<const XmlElement*>;

void FindElements(const XmlElement& element, std::string_view tag, FoundElements& found) {
  if (element.is_attribute) return;
  if (element.Is(tag)) return found.push_back(&element);
  for (const XmlElement& child : element.children) FindElements(child, tag, found);
}

FoundElements ElementsIn(const XmlElement& element, std::string_view tag) {
  FoundElements found;
  FindElements(element, tag, found);
  return found;
}

class GraphReader {
 public:
  GraphReader(const v1::RouteDef& route, Draft& draft) : route_(route), draft_(draft) {}

  NodePtr Read(const XmlElement& root) {
    document::Node stations{.kind = document::Node::Kind::kMap, .place = root.place};
    WarnOfMisspelt(root, "station");
    for (const XmlElement* station : ElementsIn(root, "station")) {
      if (IsInGraph(*station)) AddStation(*station, stations);
    }
    if (taken_ == 0) return ReportNoStations(root);
    document::Reading{nullptr, draft_.budget, draft_.mistakes}.DropRepeatedKeys(stations.entries);
    // A route with no links is walked in order.
    if (taken_ > 1 && open_links_ == 0 && links_ > 0) {
      draft_.mistakes.Add(root.place, "no link is traversable, so the graph leads nowhere");
    } else if (taken_ > 1 && links_ == 0) {
      draft_.mistakes.Warn(root.place, "no station has a <link>, so they are walked in order");
    }
    return Share({.kind = document::Node::Kind::kMap,
                  .place = root.place,
                  .entries = {{document::MakeText("stations"), Share(std::move(stations))}}});
  }

 private:
  // The child of this name, of which there may be only one.
  const XmlElement* Part(const XmlElement& element, const char* tag, bool required) {
    const XmlElement* part = nullptr;
    for (const XmlElement& child : element.children) {
      if (!child.Is(tag)) continue;
      if (part == nullptr) {
        part = &child;
      } else {
        draft_.mistakes.Add(child.place,
                            absl::StrCat("<", child.name, "> is repeated; it is first written at ",
                                         part->place.ToString()));
      }
    }
    if (!required || (part != nullptr && !(part->text.empty() && part->children.empty()))) {
      return part;
    }
    draft_.mistakes.Add(element.place, absl::StrCat("<", element.name, "> needs <", tag, ">"));
    return nullptr;
  }

  static NodePtr NameIn(const XmlElement& part) {
    document::Node name = part.TextNode();
    name.text = std::string(document::WithoutBlanks(part.text));
    name.quoted = true;
    return Share(std::move(name));
  }

  // Any element is allowed, so a misspelt one would be lost without a word.
  void WarnOfMisspelt(const XmlElement& element, const std::string& tag) {
    for (const XmlElement& child : element.children) {
      const std::string hint = DidYouMean(child.name, {&tag, 1});
      if (hint.empty() || !ElementsIn(child, tag).empty() || child.Is(tag) || child.Is(tag + "s")) {
        continue;
      }
      draft_.mistakes.Warn(child.place, absl::StrCat("<", child.name, "> is passed over", hint));
    }
  }

  bool IsInGraph(const XmlElement& station) {
    const XmlElement* graph = Part(station, "graph", false);
    const std::string name = graph != nullptr ? NameIn(*graph)->text : "";
    if (!name.empty()) graphs_.insert(name);
    return !route_.has_graph() || document::Folded(name) == document::Folded(route_.graph());
  }

  bool IsTraversable(const XmlElement& link) {
    WarnOfMisspelt(link, "traversable");
    const XmlElement* part = Part(link, "traversable", false);
    if (part == nullptr) return true;
    const absl::StatusOr<bool> truth = document::Flag(NameIn(*part)->text);
    if (!truth.ok()) {
      draft_.mistakes.Add(part->text_place,
                          absl::StrCat("<traversable>", truth.status().message()));
    }
    return truth.value_or(true);
  }

  NodePtr LinksOf(const XmlElement& station) {
    WarnOfMisspelt(station, "link");
    document::Node list{.kind = document::Node::Kind::kList, .place = station.place};
    absl::flat_hash_set<std::string> seen;
    for (const XmlElement* link : ElementsIn(station, "link")) {
      ++links_;
      const XmlElement* to = Part(*link, "to", true);
      if (!IsTraversable(*link)) continue;
      ++open_links_;
      if (to != nullptr && seen.insert(NameIn(*to)->text).second) list.items.push_back(NameIn(*to));
    }
    return Share(std::move(list));
  }

  void AddStation(const XmlElement& station, document::Node& stations) {
    ++taken_;
    const XmlElement* id = Part(station, "id", true);
    const XmlElement* position = Part(station, "position", true);
    NodePtr links = LinksOf(station);
    if (id == nullptr || position == nullptr) return;
    NodePtr at =
        document::FromXml(*position, *v1::PointDef::descriptor(), draft_.budget, draft_.mistakes);
    // Several routes may copy one file.
    const int64_t bytes = document::kNodeBytes * (3 + std::ssize(links->items));
    if (at == nullptr || !draft_.budget.Spend(bytes, station.place, draft_.mistakes)) return;
    document::Node keys{.kind = document::Node::Kind::kMap, .place = station.place};
    keys.entries.push_back({document::MakeText("at"), std::move(at)});
    if (!links->items.empty()) keys.entries.push_back({document::MakeText("to"), std::move(links)});
    stations.entries.push_back({NameIn(*id), Share(std::move(keys))});
  }

  std::nullptr_t ReportNoStations(const XmlElement& root) {
    if (!route_.has_graph() || ElementsIn(root, "station").empty()) {
      draft_.mistakes.Add(root.place, "a patrol graph needs <station> elements, and has none");
      return nullptr;
    }
    const std::vector<std::string> names(graphs_.begin(), graphs_.end());
    std::string hint = DidYouMean(route_.graph(), names);
    if (hint.empty() && !names.empty()) hint = "; one graph there is " + Quoted(names[0]);
    draft_.mistakes.Add(draft_.origins.PlaceOf(route_, "graph"),
                        absl::StrCat("no station of ", Quoted(route_.file()), " is in the graph ",
                                     Quoted(route_.graph()), hint));
    return nullptr;
  }

  const v1::RouteDef& route_;
  Draft& draft_;
  std::set<std::string> graphs_;
  int taken_ = 0;
  int links_ = 0;
  int open_links_ = 0;
};

}  // namespace

bool IsPatrolGraph(const XmlElement& root) {
  // In a pack, a thing may be named "station", and stand as an element of that name.
  const auto is_section = [](const XmlElement& element) {
    return document::FindKey(document::FieldsOf(*v1::PackDef::descriptor()), element.name);
  };
  return !is_section(root) && std::ranges::none_of(root.children, is_section) &&
         !ElementsIn(root, "station").empty();
}

NodePtr RouteFromGraph(const XmlElement& root, const v1::RouteDef& route, Draft& draft) {
  return GraphReader(route, draft).Read(root);
}

}  // namespace wits::pack
