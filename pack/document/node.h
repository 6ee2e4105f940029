// A file that people edit, as a tree that is the same for every syntax and knows its places.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

namespace wits::document {

// A file's text as UTF-8, with "\n" between lines.
struct Source {
  std::string name;  // As messages show it.
  std::string text;
  std::vector<size_t> line_starts;
};

struct Place {
  std::shared_ptr<const Source> source;
  int32_t line = 1;
  int32_t column = 1;  // In characters.

  // "file:line:column".
  std::string ToString() const;
  // The file's text from here on.
  std::string_view Rest() const;
  // The place after `text`, if that starts here.
  Place After(std::string_view text) const;
};

// The start of a file whose text is not at hand.
Place StartOf(std::string name);

struct Node;
// An alias shares its anchor's node.
using NodePtr = std::shared_ptr<const Node>;

struct Entry {
  NodePtr key;  // A scalar.
  NodePtr value;
};

struct Node {
  enum class Kind : uint8_t { kNull, kScalar, kList, kMap };

  Kind kind = Kind::kNull;
  Place place;
  std::string text;     // A scalar, as written: what it means is for the schema to say.
  bool quoted = false;  // The scalar is in quotes, or is a block of text.
  std::vector<NodePtr> items;
  std::vector<Entry> entries;  // In written order, with merge keys applied and no key twice.

  // The value of a map's key, in any letter case, or null.
  const Node* Find(std::string_view key) const;
  // Where a scalar's byte at `offset` stands in the file, past quotes, escapes and line breaks.
  Place PlaceAt(size_t offset) const;
};

// A key or an enum value without its letter case and the "_", "-" or " " between its words.
std::string Folded(std::string_view word);

}  // namespace wits::document
