#include "pack/document/encoding.h"

#include <algorithm>
#include <cstdint>
#include <optional>
#include <utility>

#if __has_include(<iconv.h>)
#include <iconv.h>
#endif

#include "absl/strings/str_format.h"

namespace wits::document {
namespace {

constexpr char32_t kByteOrderMark = 0xfeff;

struct Encoding {
  size_t width = 1;  // Bytes in a code unit.
  bool big_endian = false;
};

// A document starts with a byte order mark or with ASCII, whose zero bytes give it away.
Encoding Detect(std::string_view bytes) {
  using std::string_view_literals::operator""sv;
  if (bytes.size() >= 4 && bytes.starts_with("\0\0"sv)) return {4, true};
  if (bytes.size() >= 4 && bytes.substr(2, 2) == "\0\0"sv) return {4, false};
  if (bytes.size() < 2) return {};
  if (bytes.starts_with("\xfe\xff") || bytes[0] == 0) return {2, true};
  if (bytes.starts_with("\xff\xfe") || bytes[1] == 0) return {2, false};
  return {};
}

std::optional<char32_t> TakeUnit(std::string_view& bytes, Encoding encoding) {
  if (bytes.size() < encoding.width) return std::nullopt;
  char32_t unit = 0;
  for (size_t i = 0; i < encoding.width; ++i) {
    unit =
        unit << 8 | static_cast<uint8_t>(bytes[encoding.big_endian ? i : encoding.width - 1 - i]);
  }
  bytes.remove_prefix(encoding.width);
  return unit;
}

std::optional<char32_t> FinishUtf8(char32_t lead, std::string_view& bytes) {
  const size_t more = lead < 0xe0 ? 1 : lead < 0xf0 ? 2 : 3;
  if (lead < 0xc2 || lead > 0xf4 || bytes.size() < more) return std::nullopt;
  char32_t code = lead & (0x3fU >> more);
  for (const char byte : bytes.substr(0, more)) {
    if ((byte & 0xc0) != 0x80) return std::nullopt;
    code = code << 6 | (byte & 0x3f);
  }
  bytes.remove_prefix(more);
  constexpr char32_t kLeast[] = {0, 0x80, 0x800, 0x10000};
  return code >= kLeast[more] ? std::optional(code) : std::nullopt;
}

std::optional<char32_t> TakeCharacter(std::string_view& bytes, Encoding encoding) {
  std::optional<char32_t> code = TakeUnit(bytes, encoding);
  if (code && encoding.width == 1 && *code >= 0x80) code = FinishUtf8(*code, bytes);
  if (code && encoding.width == 2 && IsHighSurrogate(*code)) {
    const char32_t low = TakeUnit(bytes, encoding).value_or(0);
    if (IsLowSurrogate(low)) code = JoinSurrogates(*code, low);
  }
  if (!code || *code > 0x10ffff || IsHighSurrogate(*code) || IsLowSurrogate(*code)) {
    return std::nullopt;
  }
  return code;
}

std::string DescribeBadText(std::optional<char32_t> code, char first_byte, Encoding encoding) {
  if (code) return "this is not a text file: it holds a zero byte";
  if (encoding.width > 1) {
    return absl::StrFormat("this is not valid UTF-%d; save the file as UTF-8", encoding.width * 8);
  }
  return absl::StrFormat("the byte 0x%02X is not UTF-8; save the file with the encoding UTF-8",
                         static_cast<uint8_t>(first_byte));
}

}  // namespace

std::shared_ptr<const Source> Decode(const std::string& name, std::string_view bytes,
                                     Mistakes& mistakes) {
  const Encoding encoding = Detect(bytes);
  Source source{.name = name, .line_starts = {0}};
  source.text.reserve(bytes.size());
  for (char32_t previous = 0; !bytes.empty();) {
    const char first_byte = bytes[0];
    const std::optional<char32_t> code = TakeCharacter(bytes, encoding);
    if (code.value_or(0) == 0) {
      mistakes.Add(StartOf(name).After(source.text), DescribeBadText(code, first_byte, encoding));
      return nullptr;
    }
    if (*code == '\r' || (*code == '\n' && previous != '\r')) {
      source.text += '\n';
      source.line_starts.push_back(source.text.size());
    } else if (*code != '\n' &&
               // Files that were joined have a mark at the start of each part.
               (*code != kByteOrderMark || source.text.size() != source.line_starts.back())) {
      AppendCharacter(*code, source.text);
    }
    previous = *code;
  }
  return std::make_shared<const Source>(std::move(source));
}

bool IsUtf8(std::string_view bytes) {
  while (!bytes.empty()) {
    if (!TakeCharacter(bytes, {})) return false;
  }
  return true;
}

std::optional<std::string> ToUtf8([[maybe_unused]] std::string_view bytes,
                                  [[maybe_unused]] const std::string& encoding) {
#if __has_include(<iconv.h>)
  // After a "/" come iconv's own options, one of which drops bad bytes.
  if (encoding.find('/') != std::string::npos) return std::nullopt;
  iconv_t converter = iconv_open("UTF-8", encoding.c_str());
  if (reinterpret_cast<intptr_t>(converter) == -1) return std::nullopt;
  std::string input(bytes);
  std::string output(input.size() * 4, '\0');
  char* from = input.data();
  char* to = output.data();
  size_t unread = input.size();
  size_t room = output.size();
  iconv(converter, &from, &unread, &to, &room);
  iconv_close(converter);
  output.resize(output.size() - room);
  if (unread == 0) return output;
#endif
  return std::nullopt;
}

std::string_view WithoutBlanks(std::string_view text) {
  constexpr std::string_view kBlanks[] = {" ", "\t", "\n", "\u00a0", "\u3000"};
  for (size_t before = 0; before != text.size();) {
    before = text.size();
    for (const std::string_view blank : kBlanks) {
      if (text.starts_with(blank)) text.remove_prefix(blank.size());
      if (text.ends_with(blank)) text.remove_suffix(blank.size());
    }
  }
  return text;
}

size_t CharacterSize(std::string_view text) {
  size_t size = 1;
  while (size < text.size() && (text[size] & 0xc0) == 0x80) ++size;
  return size;
}

void AppendCharacter(char32_t code, std::string& text) {
  const int more = code < 0x80 ? 0 : code < 0x800 ? 1 : code < 0x10000 ? 2 : 3;
  constexpr char32_t kLeads[] = {0, 0xc0, 0xe0, 0xf0};
  text += static_cast<char>(kLeads[more] | code >> (6 * more));
  for (int i = more - 1; i >= 0; --i) text += static_cast<char>(0x80 | (code >> (6 * i) & 0x3f));
}

bool StartsWithCurlyQuote(std::string_view text) {
  constexpr std::string_view kQuotes[] = {"“", "”", "‘", "’", "„", "«"};
  return std::ranges::any_of(kQuotes, [&](auto quote) { return text.starts_with(quote); });
}

}  // namespace wits::document
