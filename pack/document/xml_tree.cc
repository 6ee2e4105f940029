#include "pack/document/xml_tree.h"

#include <algorithm>
#include <memory>
#include <utility>

#include <expat.h>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "base/text.h"
#include "pack/document/encoding.h"
#include "pack/document/syntaxes.h"

namespace wits::document {
namespace {

constexpr std::string_view kXmlBlanks = " \t\n\r";

// The encoding that <?xml ... ?> names, or "".
std::string DeclaredEncoding(std::string_view bytes) {
  if (!bytes.starts_with("<?xml")) return "";
  const std::string_view declaration = bytes.substr(0, bytes.find("?>"));
  const size_t open = declaration.find_first_of("\"'", declaration.find("encoding"));
  if (open == std::string_view::npos) return "";
  const std::string_view rest = declaration.substr(open + 1);
  return std::string(rest.substr(0, rest.find(declaration[open])));
}

class XmlReader {
 public:
  explicit XmlReader(Reading& reading)
      : reading_(reading),
        text_(reading.source->text),
        // Expat wants nothing before the declaration, not even a blank line.
        start_(std::min(text_.find_first_not_of(kXmlBlanks), text_.size())),
        place_{reading.source},
        parser_(XML_ParserCreate("UTF-8"), XML_ParserFree) {}

  std::optional<XmlElement> Read() {
    XML_Parser parser = parser_.get();
    XML_SetUserData(parser, this);
    XML_SetElementHandler(parser, Call<&XmlReader::Open>, Call<&XmlReader::Close>);
    XML_SetCharacterDataHandler(parser, Call<&XmlReader::AddText>);
    XML_SetDoctypeDeclHandler(parser, Call<&XmlReader::OpenDoctype>,
                              Call<&XmlReader::CloseDoctype>);
    XML_SetEntityDeclHandler(parser, Call<&XmlReader::DeclareEntity>);
    const std::string_view text = text_.substr(start_);
    if (XML_Parse(parser, text.data(), static_cast<int>(text.size()), XML_TRUE) == XML_STATUS_OK) {
      return std::move(root_);
    }
    if (!stopped_) reading_.mistakes.Add(PlaceAt(Offset()), Cause());
    return std::nullopt;
  }

 private:
  // Expat may call on for a while after it is stopped.
  template <auto kMethod, typename... Arguments>
  static void Call(void* self, Arguments... arguments) {
    auto& reader = *static_cast<XmlReader*>(self);
    if (!reader.stopped_) (reader.*kMethod)(arguments...);
  }

  size_t Offset() const {
    const XML_Index index = std::max<XML_Index>(XML_GetCurrentByteIndex(parser_.get()), 0);
    return std::min(start_ + index, text_.size());
  }

  // Places are asked for in order, so the text is walked once.
  Place PlaceAt(size_t offset) {
    if (offset > walked_) {
      place_ = place_.After(text_.substr(walked_, offset - walked_));
      walked_ = offset;
    }
    return place_;
  }

  void Stop() {
    stopped_ = true;
    XML_StopParser(parser_.get(), XML_FALSE);
  }

  void Refuse(const Place& place, std::string message) {
    reading_.mistakes.Add(place, std::move(message));
    Stop();
  }

  void Charge(const XmlElement& element) {
    const int64_t bytes = kNodeBytes + std::ssize(element.name) + std::ssize(element.text);
    if (!reading_.budget.Spend(bytes, element.place, reading_.mistakes)) Stop();
  }

  void Open(const char* name, const char** attributes) {
    size_t at = Offset();
    XmlElement element{.name = name, .place = PlaceAt(at)};
    element.text_place = element.place;
    if (!reading_.budget.AllowsDepth(std::ssize(open_) + 1, element.place, reading_.mistakes)) {
      return Stop();
    }
    // Expat gives attributes no places, but it has found the tag well formed.
    at += 1 + element.name.size();
    for (; *attributes != nullptr && !stopped_; attributes += 2) {
      XmlElement attribute{.name = attributes[0], .text = attributes[1], .is_attribute = true};
      at = text_.find_first_not_of(kXmlBlanks, at);
      attribute.place = PlaceAt(at);
      at = text_.find_first_of("\"'", at);
      attribute.text_place = PlaceAt(at);
      at = text_.find(text_[at], at + 1) + 1;
      Charge(attribute);
      const std::string prefix = attribute.name.substr(0, attribute.name.find(':'));
      if (prefix != "xmlns" && prefix != "xsi" && prefix != "xml") {
        element.children.push_back(std::move(attribute));
      }
    }
    open_.push_back(std::move(element));
  }

  void AddText(const char* data, int size) {
    XmlElement& element = open_.back();
    std::string_view text(data, size);
    if (element.text.empty()) {
      const size_t blanks = text.find_first_not_of(kXmlBlanks);
      if (blanks == std::string_view::npos) return;
      text.remove_prefix(blanks);
      element.text_place = PlaceAt(Offset() + blanks);
    }
    element.text += text;
  }

  void Close(const char* /*name*/) {
    XmlElement element = std::move(open_.back());
    open_.pop_back();
    element.text = std::string(WithoutBlanks(element.text));
    Charge(element);
    (open_.empty() ? root_ : open_.back().children.emplace_back()) = std::move(element);
  }

  Place StartOfDeclaration(std::string_view opening) {
    return PlaceAt(std::min(text_.rfind(opening, Offset()), Offset()));
  }

  void OpenDoctype(const char* /*name*/, const char* file, const char* /*id*/, int has_subset) {
    const Place place = StartOfDeclaration("<!DOCTYPE");
    if (has_subset != 0) subset_ = place;
    if (file == nullptr) return;
    Refuse(place, absl::StrCat("a DOCTYPE that names another file, ", Quoted(file),
                               ", is refused, as it could bring in XML entities; remove it"));
  }

  void CloseDoctype() {
    if (subset_) Refuse(*subset_, "a DOCTYPE with declarations is refused; remove it");
  }

  void DeclareEntity(const char* name, int /*is_parameter*/, const char* /*value*/, int /*size*/,
                     const char* /*base*/, const char* /*file*/, const char* /*id*/,
                     const char* /*notation*/) {
    Refuse(StartOfDeclaration("<!ENTITY"),
           absl::StrCat("XML entities are refused; write the text of ", Quoted(name),
                        " where it is used, and remove the DOCTYPE"));
  }

  std::string Unclosed() const {
    return absl::StrCat("the <", open_.back().name, "> of line ", open_.back().place.line);
  }

  std::string Cause() const {
    const XML_Error error = XML_GetErrorCode(parser_.get());
    switch (error) {
      case XML_ERROR_TAG_MISMATCH:
        return absl::StrCat("expected </", open_.back().name, ">, to close ", Unclosed());
      case XML_ERROR_NO_ELEMENTS:
        return open_.empty() ? "the file has no XML element"
                             : "the file ends before " + Unclosed() + " is closed";
      case XML_ERROR_JUNK_AFTER_DOC_ELEMENT:
        return "XML takes one outer element; put everything inside one, such as <pack>";
      case XML_ERROR_UNDEFINED_ENTITY:
        return "XML entities are refused, but for &lt; &gt; &amp; &quot; and &apos;. Write the "
               "character itself";
      case XML_ERROR_DUPLICATE_ATTRIBUTE:
        return "this attribute is repeated";
      default:
        return absl::StrCat("this is not valid XML: ",
                            LikelySlip().value_or(XML_ErrorString(error)));
    }
  }

  std::optional<const char*> LikelySlip() const {
    const std::string_view before = text_.substr(0, Offset());
    const std::string_view rest = text_.substr(Offset());
    if (StartsWithCurlyQuote(rest)) return "that is a curly quote, and XML needs a straight \"";
    if (before.ends_with("--")) return "a comment cannot hold \"--\"";
    if (before.ends_with('=') && !rest.starts_with('<')) return "an attribute's value needs quotes";
    const size_t sign = before.find_last_of("<>&;\"' \n");
    if (sign != std::string_view::npos && before[sign] == '&') return "write & as &amp;";
    const size_t digits = before.find_last_not_of("0123456789");
    if (rest.starts_with('<') || (digits != std::string_view::npos && before[digits] == '<')) {
      return "write < as &lt; in a value, and close each quote and tag";
    }
    return std::nullopt;
  }

  Reading& reading_;
  std::string_view text_;
  size_t start_;
  size_t walked_ = 0;
  Place place_;
  std::unique_ptr<XML_ParserStruct, void (*)(XML_Parser)> parser_;
  std::vector<XmlElement> open_;
  XmlElement root_;
  std::optional<Place> subset_;
  bool stopped_ = false;
};

}  // namespace

bool IsXmlName(std::string_view name) { return absl::EndsWithIgnoreCase(Absl(name), ".xml"); }

std::optional<XmlElement> ParseXml(const std::string& name, std::string_view bytes, Budget& budget,
                                   Mistakes& mistakes) {
  // Editors save as UTF-8 without changing the declaration, so that counts only for other bytes.
  std::optional<std::string> converted;
  if (const std::string encoding = DeclaredEncoding(bytes);
      !encoding.empty() && std::ssize(bytes) <= budget.max_text_bytes && !IsUtf8(bytes)) {
    converted = ToUtf8(bytes, encoding);
  }
  Reading reading = StartReading(name, converted ? *converted : bytes, budget, mistakes);
  if (reading.source == nullptr) return std::nullopt;
  return XmlReader(reading).Read();
}

}  // namespace wits::document
