#include "pack/document/xml.h"

#include <algorithm>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "absl/strings/str_cat.h"
#include "base/text.h"
#include "pack/document/flat_text.h"
#include "pack/document/syntaxes.h"

namespace wits::document {
namespace {

using Elements = std::vector<XmlElement>;

// Whether the element stands for one of the field's items: <item>, <skill> in `skills`, or
// <action> in a list of ActionDef.
bool IsItemOf(const XmlElement& element, const Field& field) {
  const std::string tag = Folded(element.name);
  const Schema* schema = field.message_type();
  return !element.is_attribute && (tag == "item" || tag + "s" == Folded(field.name()) ||
                                   tag + "s" == RuleOf(field).refers() ||
                                   (schema != nullptr && tag + "def" == Folded(schema->name())));
}

// Whether the field's items are steps of a script, which is to say that they can hold their like.
// A step may be written as just its one key.
bool HoldsSteps(const Field& field) {
  const Schema* schema = field.message_type();
  return schema != nullptr && std::ranges::count(FieldsOf(*schema), schema, &Field::message_type);
}

const Field* KeyOf(const XmlElement& element, const Schema* schema) {
  return schema == nullptr ? nullptr : FindKey(FieldsOf(*schema), element.name);
}

// <say chance="0.5">hi</say> as <item chance="0.5"><say>hi</say></item>.
XmlElement AsStep(XmlElement key, const Schema& schema) {
  XmlElement step{.name = key.name, .place = key.place};
  const Field* field = KeyOf(key, &schema);
  const Schema* own = field == nullptr || field->is_repeated() ? nullptr : field->message_type();
  for (XmlElement& child : std::exchange(key.children, {})) {
    const bool of_step = child.is_attribute && !KeyOf(child, own) && KeyOf(child, &schema);
    (of_step ? step : key).children.push_back(std::move(child));
  }
  step.children.insert(step.children.begin(), std::move(key));
  return step;
}

// Whether the element is part of a list whose own element has been left out.
bool BelongsIn(const XmlElement& element, const Field* list) {
  if (list == nullptr || !list->is_repeated()) return false;
  return IsItemOf(element, *list) ||
         (!element.is_attribute && HoldsSteps(*list) && KeyOf(element, list->message_type()));
}

Elements::iterator FindName(XmlElement& element, bool only_attribute) {
  return std::ranges::find_if(element.children, [&](const XmlElement& child) {
    return child.Is("name") && (child.is_attribute || !only_attribute);
  });
}

class XmlShaper {
 public:
  explicit XmlShaper(Reading reading)
      : reading_(std::move(reading)), flat_(reading_.budget, reading_.mistakes) {}

  NodePtr OfMessage(XmlElement element, const Schema& schema, bool named) {
    if (element.children.empty() && !element.text.empty()) {
      return flat_.AsMessage(element.TextNode(), schema);
    }
    if (const Field* only = OnlyMap(schema, named)) return OfNamed({&element, 1}, *only);
    const std::vector<const Field*> keys = KeysOf(schema, named);
    const Field* bare_list = BareField(schema, true);
    Node map{.kind = Node::Kind::kMap, .place = element.place};
    // A list or a map of names may be spread over several elements.
    std::vector<std::pair<const Field*, Elements>> lists;
    XmlElement loose{.place = element.place};
    for (XmlElement& child : element.children) {
      const Field* field = FindKey(keys, child.name);
      if (field == nullptr && BelongsIn(child, bare_list)) {
        loose.children.push_back(std::move(child));
      } else if (field == nullptr) {
        Add(child.NameNode(), Share({.place = child.place}), map);
      } else if (field->is_repeated()) {
        const auto list = std::ranges::find(lists, field, [](auto& pair) { return pair.first; });
        (list != lists.end() ? *list : lists.emplace_back(field, Elements()))
            .second.push_back(std::move(child));
      } else {
        const Node key = child.NameNode();
        Add(key, OfValue(std::move(child), *field), map);
      }
    }
    if (!loose.children.empty()) {
      loose.name = bare_list->name();
      lists.emplace_back(bare_list, Elements()).second.push_back(std::move(loose));
    }
    for (auto& [field, holders] : lists) {
      const Node key = holders[0].NameNode();
      Add(key, RuleOf(*field).named() ? OfNamed(holders, *field) : OfList(holders, *field), map);
    }
    AddBareText(element, schema, map);
    return Share(std::move(map));
  }

 private:
  static void Add(const Node& key, NodePtr value, Node& map) {
    if (value != nullptr) map.entries.push_back({Share(key), std::move(value)});
  }

  void AddBareText(const XmlElement& element, const Schema& schema, Node& map) {
    if (element.text.empty()) return;
    const Node text = element.TextNode();
    const Field* bare = BareFieldFor(text, schema);
    if (bare == nullptr) return RefuseText(element);
    Add({Node::Kind::kScalar, text.place, bare->name()}, flat_.AsField(text, *bare), map);
  }

  void RefuseText(const XmlElement& element) {
    if (element.text.empty()) return;
    reading_.mistakes.Add(element.text_place,
                          absl::StrCat("the text ", Quoted(element.text), " in <", element.name,
                                       "> belongs to no key; a comment is written <!-- so -->"));
  }

  void RefuseTag(const XmlElement& element, const Field& field) {
    reading_.mistakes.Add(element.place, absl::StrCat("unknown element <", element.name, "> in ",
                                                      Quoted(field.name()), "; write <item>"));
  }

  // The value of a field that is not repeated, or one item.
  NodePtr OfValue(XmlElement element, const Field& field) {
    if (const Schema* schema = field.message_type()) {
      return OfMessage(std::move(element), *schema, false);
    }
    if (!element.children.empty()) {
      const XmlElement& child = element.children[0];
      reading_.mistakes.Add(
          child.place, absl::StrCat(Quoted(field.name()), " takes a single value, and has no key ",
                                    Quoted(child.name)));
      return nullptr;
    }
    if (element.text.empty() && !element.is_attribute) return Share({.place = element.place});
    Node text = element.TextNode();
    // An item is one name, commas and all.
    text.quoted = text.quoted || (field.is_repeated() && text.text.find(',') != std::string::npos);
    return Share(std::move(text));
  }

  NodePtr OfList(Elements& holders, const Field& field) {
    Node list{.kind = Node::Kind::kList, .place = holders[0].place};
    for (XmlElement& holder : holders) AddItems(std::move(holder), field, list.items);
    std::erase(list.items, nullptr);
    return Share(std::move(list));
  }

  void AddItems(XmlElement holder, const Field& field, std::vector<NodePtr>& items) {
    if (holder.children.empty()) {
      const NodePtr list = holder.text.empty() ? nullptr : flat_.AsField(holder.TextNode(), field);
      if (list != nullptr) items.insert(items.end(), list->items.begin(), list->items.end());
      return;
    }
    const bool of_steps = HoldsSteps(field);
    const auto is_item = [&](const XmlElement& child) { return IsItemOf(child, field); };
    const bool is_one_item =
        holder.children[0].is_attribute || (field.message_type() != nullptr && !of_steps &&
                                            std::ranges::none_of(holder.children, is_item));
    if (is_one_item) return items.push_back(OfValue(std::move(holder), field));
    RefuseText(holder);
    for (XmlElement& child : holder.children) {
      if (is_item(child)) {
        items.push_back(OfValue(std::move(child), field));
      } else if (of_steps) {
        items.push_back(OfValue(AsStep(std::move(child), *field.message_type()), field));
      } else {
        RefuseTag(child, field);
      }
    }
  }

  NodePtr OfNamed(std::span<XmlElement> holders, const Field& field) {
    if (holders.size() == 1 && holders[0].children.empty() && !holders[0].text.empty()) {
      return flat_.AsField(holders[0].TextNode(), field);
    }
    Node map{.kind = Node::Kind::kMap, .place = holders[0].place};
    for (XmlElement& holder : holders) {
      if (FindName(holder, true) != holder.children.end()) {
        AddNamed(std::move(holder), field, map);
        continue;
      }
      RefuseText(holder);
      for (XmlElement& child : holder.children) AddNamed(std::move(child), field, map);
    }
    reading_.DropRepeatedKeys(map.entries);
    return Share(std::move(map));
  }

  // <skill name="swing">, <skill><name>swing</name> or <swing>.
  void AddNamed(XmlElement element, const Field& field, Node& map) {
    const bool is_item = IsItemOf(element, field);
    Node key = element.NameNode();
    if (const auto name = FindName(element, !is_item); name != element.children.end()) {
      if (!is_item && !element.Is(field.name())) return RefuseTag(element, field);
      key = name->TextNode();
      key.quoted = true;
      element.children.erase(name);
    } else if (is_item) {
      return reading_.mistakes.Add(element.place,
                                   absl::StrCat("<", element.name, "> needs name=\"...\""));
    }
    Add(key, OfMessage(std::move(element), *field.message_type(), true), map);
  }

  Reading reading_;
  FlatText flat_;
};

// One element may stand for a list and a map, and the limit is the same for every syntax.
bool FitsDepth(const Node& node, int64_t depth, const Budget& budget, Mistakes& mistakes) {
  if (node.items.empty() && node.entries.empty()) return true;
  const auto fits = [&](const NodePtr& child) {
    return FitsDepth(*child, depth + 1, budget, mistakes);
  };
  return budget.AllowsDepth(depth, node.place, mistakes) && std::ranges::all_of(node.items, fits) &&
         std::ranges::all_of(node.entries, fits, &Entry::value);
}

}  // namespace

NodePtr FromXml(XmlElement root, const Schema& schema, Budget& budget, Mistakes& mistakes) {
  // A file of one section needs nothing around it.
  if (KeyOf(root, &schema) != nullptr) {
    XmlElement outer{.place = root.place};
    outer.children.push_back(std::move(root));
    root = std::move(outer);
  }
  NodePtr node = XmlShaper({nullptr, budget, mistakes}).OfMessage(std::move(root), schema, false);
  const bool fits = node != nullptr && !budget.exhausted() && FitsDepth(*node, 1, budget, mistakes);
  return fits ? node : nullptr;
}

}  // namespace wits::document
