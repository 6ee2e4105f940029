// Small tools for reading FLL's words and for saying what is wrong with them.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "scoring/fuzzy/description.h"

namespace wits::scoring::fuzzy {

// Parts of `text`, between spaces. Each round bracket is a word by itself.
std::vector<std::string_view> SplitWords(std::string_view text);

bool SameWord(std::string_view a, std::string_view b);

// The place of `part`, which lies in `whole`, which starts at `start`.
Place PlaceOf(std::string_view part, std::string_view whole, Place start);

// An exact match, or else the only one but for letter case and punctuation.
std::optional<uint32_t> FindName(std::string_view name, std::span<const std::string> names);

// "; did you mean ...?", or else "; choose from ...".
std::string Choices(std::string_view written, std::span<const std::string> names);

// Reports the mistakes in one text.
class Critic {
 public:
  // `subject` is such as `the term "low" of "health"`, or empty.
  Critic(const Text& text, std::string subject, std::vector<Mistake>& mistakes)
      : text_(text), subject_(std::move(subject)), mistakes_(mistakes) {}

  std::string_view text() const { return text_.text; }
  std::string_view end() const { return text().substr(text().size()); }

  // `part` lies in text().
  std::nullopt_t Fail(std::string_view part, const std::string& cause) const;
  // It may be infinite or NaN.
  std::optional<double> Number(std::string_view word) const;
  // Which of `names` the word is. `noun` is such as "a shape".
  std::optional<uint32_t> OneOf(std::string_view word, std::span<const std::string> names,
                                const std::string& noun) const;

 private:
  const Text& text_;
  std::string subject_;
  std::vector<Mistake>& mistakes_;
};

}  // namespace wits::scoring::fuzzy
