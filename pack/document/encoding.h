// Text as editors save it, made into plain UTF-8.
#pragma once

#include <cstddef>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "pack/document/mistakes.h"
#include "pack/document/node.h"

namespace wits::document {

// Reads UTF-8, UTF-16 or UTF-32, with or without a byte order mark and with any line ends. Null,
// with a mistake at the first bad byte, for anything else.
std::shared_ptr<const Source> Decode(const std::string& name, std::string_view bytes,
                                     Mistakes& mistakes);

bool IsUtf8(std::string_view bytes);
// Text in a named encoding, such as GBK. Nothing if it is not, or the system has no such encoding.
std::optional<std::string> ToUtf8(std::string_view bytes, const std::string& encoding);

// Without the spaces around it, no-break and full-width ones included.
std::string_view WithoutBlanks(std::string_view text);

// The bytes of the character that valid UTF-8 starts with.
size_t CharacterSize(std::string_view text);
void AppendCharacter(char32_t code, std::string& text);

inline bool IsHighSurrogate(char32_t code) { return code >= 0xd800 && code < 0xdc00; }
inline bool IsLowSurrogate(char32_t code) { return code >= 0xdc00 && code < 0xe000; }
inline char32_t JoinSurrogates(char32_t high, char32_t low) {
  return 0x10000 + ((high - 0xd800) << 10) + (low - 0xdc00);
}

bool StartsWithCurlyQuote(std::string_view text);

}  // namespace wits::document
