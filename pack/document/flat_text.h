// Values in syntaxes that have only text, such as an XML attribute or a spreadsheet's cell. The
// schema says what shape the text has: "a, b" is a list, "1 2 3" a point, and "[...]" or "{...}" is
// YAML.
#pragma once

#include "pack/document/mistakes.h"
#include "pack/document/node.h"
#include "pack/document/parse.h"
#include "pack/document/schema.h"

namespace wits::document {

class FlatText {
 public:
  FlatText(Budget& budget, Mistakes& mistakes) : budget_(budget), mistakes_(mistakes) {}

  // What Bind takes for the field: a list, if it is repeated and not named. Null after a mistake.
  NodePtr AsField(const Node& text, const Field& field);
  NodePtr AsMessage(const Node& text, const Schema& schema);
  NodePtr AsPoint(const Node& text);

 private:
  NodePtr AsList(const Node& text, const Field& field);
  NodePtr AsYaml(const Node& text);

  Budget& budget_;
  Mistakes& mistakes_;
};

// The field of `schema` that takes this text when no key is written, or null.
const Field* BareFieldFor(const Node& text, const Schema& schema);

}  // namespace wits::document
