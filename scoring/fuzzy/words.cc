#include "scoring/fuzzy/words.h"

#include <algorithm>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_replace.h"
#include "base/text.h"

namespace wits::scoring::fuzzy {
namespace {

// FuzzyLite drops punctuation from a name, so its rules may leave it out.
std::string BareName(std::string_view name) {
  std::string bare;
  for (const char letter : name) {
    const bool kept = !absl::ascii_ispunct(letter) || letter == '_' || letter == '.';
    if (kept) bare += absl::ascii_tolower(letter);
  }
  return bare;
}

}  // namespace

std::vector<std::string_view> SplitWords(std::string_view text) {
  std::vector<std::string_view> words;
  while (!text.empty()) {
    const size_t size = std::max<size_t>(text.find_first_of(" \t\r\n()"), 1);
    const std::string_view word = absl::ascii_isspace(text[0]) ? "" : text.substr(0, size);
    if (!word.empty()) words.push_back(word);
    text.remove_prefix(std::max<size_t>(word.size(), 1));
  }
  return words;
}

bool SameWord(std::string_view a, std::string_view b) {
  return absl::EqualsIgnoreCase(Absl(a), Absl(b));
}

Place PlaceOf(std::string_view part, std::string_view whole, Place start) {
  const std::string_view before = whole.substr(0, part.data() - whole.data());
  start.column += static_cast<int32_t>(
      std::ranges::count_if(before, [](char letter) { return (letter & 0xC0) != 0x80; }));
  return start;
}

std::optional<uint32_t> FindName(std::string_view name, std::span<const std::string> names) {
  const auto exact = std::ranges::find(names, name);
  if (exact != names.end()) return static_cast<uint32_t>(exact - names.begin());
  const std::string bare = BareName(name);
  std::optional<uint32_t> found;
  for (uint32_t i = 0; i < names.size() && !bare.empty(); ++i) {
    if (BareName(names[i]) == bare && std::exchange(found, i)) return std::nullopt;
  }
  return found;
}

std::string Choices(std::string_view written, std::span<const std::string> names) {
  constexpr size_t kMostListed = 24;
  std::string suggestion = DidYouMean(written, names);
  if (!suggestion.empty() || names.empty() || names.size() > kMostListed) return suggestion;
  return "; choose from " + absl::StrJoin(names, ", ", [](std::string* out, const auto& name) {
           *out += Quoted(name);
         });
}

std::nullopt_t Critic::Fail(std::string_view part, const std::string& cause) const {
  mistakes_.push_back({PlaceOf(part, text(), text_.place),
                       subject_.empty() ? cause : absl::StrCat("in ", subject_, ": ", cause)});
  return std::nullopt;
}

std::optional<double> Critic::Number(std::string_view word) const {
  double number = 0;
  if (absl::SimpleAtod(Absl(word), &number)) return number;
  const bool comma = absl::StrContains(Absl(word), ',');
  return Fail(word,
              absl::StrCat(Quoted(word), " is not a number",
                           comma ? "; numbers have a decimal point, and only spaces between" : ""));
}

std::optional<uint32_t> Critic::OneOf(std::string_view word, std::span<const std::string> names,
                                      const std::string& noun) const {
  // A pack's habit is snake case: "algebraic_product".
  if (const auto found = FindName(absl::StrReplaceAll(Absl(word), {{"_", ""}}), names))
    return found;
  return Fail(word, absl::StrCat(Quoted(word), " is not ", noun, Choices(word, names)));
}

}  // namespace wits::scoring::fuzzy
