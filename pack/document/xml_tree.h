// An XML file as elements that know their places. What they mean is for xml.h or another to say.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "pack/document/mistakes.h"
#include "pack/document/node.h"
#include "pack/document/parse.h"

namespace wits::document {

// An element, or an attribute: people use the two alike.
struct XmlElement {
  std::string name;
  Place place;
  std::string text;  // An element's is without the blanks around it.
  Place text_place;
  bool is_attribute = false;
  std::vector<XmlElement> children;  // Attributes first, less those of namespaces and schemas.

  // `word` is matched in any letter case.
  bool Is(std::string_view word) const { return Folded(name) == Folded(word); }
  Node NameNode() const { return {.kind = Node::Kind::kScalar, .place = place, .text = name}; }
  Node TextNode() const {
    return {.kind = Node::Kind::kScalar, .place = text_place, .text = text, .quoted = is_attribute};
  }
};

bool IsXmlName(std::string_view name);

// The root element, or nothing after a mistake. Entities and DTDs are refused.
std::optional<XmlElement> ParseXml(const std::string& name, std::string_view bytes, Budget& budget,
                                   Mistakes& mistakes);

}  // namespace wits::document
