#include "pack/document/flat_text.h"

#include <algorithm>
#include <string>
#include <utility>
#include <vector>

#include "absl/strings/str_cat.h"
#include "base/text.h"
#include "pack/document/encoding.h"
#include "pack/document/syntaxes.h"

namespace wits::document {
namespace {

using Separators = std::initializer_list<std::string_view>;

bool IsInBrackets(const Node& text) {
  const std::string_view inner = WithoutBlanks(text.text);
  return inner.starts_with('[') || inner.starts_with('{');
}

bool LooksLikePoint(const Node& text) {
  const std::string_view inner = WithoutBlanks(text.text);
  return inner.find_first_not_of("0123456789+-.eE,;() \t\n") == std::string_view::npos &&
         inner.find_first_of(",; \t\n") != std::string_view::npos;
}

bool TakesPoint(const Schema* schema) {
  if (schema == nullptr) return false;
  const Field* bare = BareField(*schema, true);
  return IsPoint(*schema) || (bare != nullptr && TakesPoint(bare->message_type()));
}

// The pieces between the separators that stand outside brackets and quotes. None is empty, and
// there are none at all once the budget is spent.
std::vector<Node> Pieces(const Node& text, Separators separators, Budget& budget,
                         Mistakes& mistakes) {
  const std::string_view all = text.text;
  std::vector<Node> pieces;
  Place place = text.place.After(text.quoted ? "\"" : "");
  size_t walked = 0;
  size_t start = 0;
  int depth = 0;
  bool in_quotes = false;
  for (size_t at = 0; at <= all.size(); ++at) {
    const std::string_view rest = all.substr(at);
    if (rest.starts_with('"')) in_quotes = !in_quotes;
    if (!in_quotes) depth += int{rest.starts_with('(')} - int{rest.starts_with(')')};
    const auto* separator =
        std::ranges::find_if(separators, [&](auto sign) { return rest.starts_with(sign); });
    if (!rest.empty() && (in_quotes || depth > 0 || separator == separators.end())) continue;
    const std::string_view piece = WithoutBlanks(all.substr(start, at - start));
    if (!rest.empty()) at += separator->size() - 1;
    start = at + 1;
    if (piece.empty()) continue;
    const size_t offset = piece.data() - all.data();
    place = place.After(all.substr(walked, offset - walked));
    walked = offset;
    if (!budget.Spend(kNodeBytes, place, mistakes)) return {};
    pieces.push_back({.kind = Node::Kind::kScalar, .place = place, .text = std::string(piece)});
  }
  return pieces;
}

// A copy of a node that was read from `text` alone, with places in the file of `text`.
NodePtr MovedInto(const Node& text, Node node) {
  const Place inner = node.place;
  node.place = text.place;
  if (inner.line == 1) node.place.column += inner.column - (text.quoted ? 0 : 1);
  for (NodePtr& item : node.items) item = MovedInto(text, *item);
  for (auto& [key, value] : node.entries) {
    key = MovedInto(text, *key);
    value = MovedInto(text, *value);
  }
  return Share(std::move(node));
}

}  // namespace

const Field* BareFieldFor(const Node& text, const Schema& schema) {
  const bool is_list = WithoutBlanks(text.text).starts_with('[');
  return BareField(schema, is_list || (TakesPoint(&schema) && LooksLikePoint(text)));
}

NodePtr FlatText::AsField(const Node& text, const Field& field) {
  if (RuleOf(field).named()) return IsInBrackets(text) ? AsYaml(text) : Share(text);
  if (field.is_repeated()) return AsList(text, field);
  return field.message_type() != nullptr ? AsMessage(text, *field.message_type()) : Share(text);
}

NodePtr FlatText::AsMessage(const Node& text, const Schema& schema) {
  if (IsInBrackets(text)) return AsYaml(text);
  if (IsPoint(schema)) return AsPoint(text);
  const Field* bare = BareFieldFor(text, schema);
  return bare != nullptr ? AsField(text, *bare) : Share(text);
}

NodePtr FlatText::AsPoint(const Node& text) {
  if (IsInBrackets(text)) return AsYaml(text);
  Node inner = text;
  std::ranges::replace_if(inner.text, [](char sign) { return sign == '(' || sign == ')'; }, ' ');
  // A comma is a decimal comma only where something else separates the numbers.
  std::vector<Node> numbers =
      Pieces(inner, {", ", ",\t", ",\n", ";", " ", "\t", "\n", "\u00a0"}, budget_, mistakes_);
  if (numbers.size() == 1) numbers = Pieces(inner, {",", "，"}, budget_, mistakes_);
  Node list{.kind = Node::Kind::kList, .place = text.place};
  for (Node& number : numbers) list.items.push_back(Share(std::move(number)));
  return Share(std::move(list));
}

NodePtr FlatText::AsList(const Node& text, const Field& field) {
  const Schema* schema = field.message_type();
  const bool of_points = schema != nullptr && IsPoint(*schema);
  Node list{.kind = Node::Kind::kList, .place = text.place};
  if (IsInBrackets(text)) {
    NodePtr value = AsYaml(text);
    if (value == nullptr) return nullptr;
    const bool is_point =
        of_points && !value->items.empty() && value->items[0]->kind == Node::Kind::kScalar;
    if (value->kind == Node::Kind::kList && !is_point) return value;
    list.items.push_back(std::move(value));
    return Share(std::move(list));
  }
  std::vector<Node> pieces = {text};
  if (of_points) {
    pieces = Pieces(text, {";", "\n"}, budget_, mistakes_);
  } else if (RuleOf(field).expression() != v1::EXPRESSION_KIND_UNSPECIFIED) {
    pieces = Pieces(text, {", ", ";"}, budget_, mistakes_);
    if (pieces.size() == 1) pieces = Pieces(text, {","}, budget_, mistakes_);
    if (pieces.size() == 2 &&
        WithoutBlanks(text.text).find_first_not_of("0123456789,") == std::string_view::npos) {
      mistakes_.Add(
          text.place,
          absl::StrCat(Quoted(text.text), " could be one number or two; write ", pieces[0].text,
                       ".", pieces[1].text, " or [", pieces[0].text, ", ", pieces[1].text, "]"));
      return nullptr;
    }
  } else if (schema == nullptr) {
    pieces = Pieces(text, {",", ";", "|", "\n", "，", "；", "、"}, budget_, mistakes_);
  }
  for (Node& piece : pieces) {
    NodePtr item = schema != nullptr ? AsMessage(piece, *schema) : Share(std::move(piece));
    if (item != nullptr) list.items.push_back(std::move(item));
  }
  return Share(std::move(list));
}

NodePtr FlatText::AsYaml(const Node& text) {
  Mistakes inner;
  const Parsed parsed = Parse("", text.text, budget_, inner);
  if (inner.empty() && parsed.documents.size() == 1) return MovedInto(text, *parsed.documents[0]);
  // The first mistake, less the ":line:column: " that it starts with.
  const std::string all(inner.ToStatus().message());
  const std::string first = all.substr(0, all.find('\n'));
  mistakes_.Add(text.place, first.empty() ? "this is more than one value"
                                          : "in this value, " + first.substr(first.find(' ') + 1));
  return nullptr;
}

}  // namespace wits::document
