// The layout of an FLL file: sections of "key: value" lines.

#include <algorithm>
#include <string>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_replace.h"
#include "absl/strings/str_split.h"
#include "base/float_mode.h"
#include "base/text.h"
#include "scoring/fuzzy/engine.h"
#include "scoring/fuzzy/settings.h"
#include "scoring/fuzzy/words.h"

namespace wits::scoring::fuzzy {
namespace {

// Beyond this many, the file is probably not FLL at all.
constexpr size_t kMostLayoutMistakes = 200;

constexpr std::string_view kEngineKey = "Engine";
constexpr std::string_view kInputKey = "InputVariable";
constexpr std::string_view kOutputKey = "OutputVariable";
constexpr std::string_view kBlockKey = "RuleBlock";

std::vector<std::string> KeysOf(std::string_view section) {
  if (section == kEngineKey) return {"description"};
  if (section == kInputKey) return {"description", "enabled", "range", "lock-range", "term"};
  if (section == kOutputKey) {
    return {"description", "enabled",     "range",   "lock-range",   "term",
            "aggregation", "defuzzifier", "default", "lock-previous"};
  }
  return {"description", "enabled",    "conjunction", "disjunction",
          "implication", "activation", "rule"};
}

std::string_view Trimmed(std::string_view text) {
  return Std(absl::StripAsciiWhitespace(Absl(text)));
}

class FllReader {
 public:
  explicit FllReader(std::vector<Mistake>& mistakes) : mistakes_(mistakes) {
    description_.name.place = {1, 1};
  }

  void ReadLine(std::string_view line, int32_t number) {
    const auto part = [&](std::string_view text) {
      return Text{std::string(text), PlaceOf(text, line, {number, 1})};
    };
    const std::string_view content = Trimmed(line.substr(0, line.find('#')));
    if (content.empty()) return;
    const size_t colon = content.find(':');
    if (colon == std::string_view::npos) {
      mistakes_.push_back(
          {part(content).place,
           absl::StrCat("expected \"key: value\", but found no \":\" in ", Quoted(content))});
      return;
    }
    const std::string key = RecogniseKey(part(Trimmed(content.substr(0, colon))));
    const Text value = part(Trimmed(content.substr(colon + 1)));
    if (key.empty()) return;
    if (key == kEngineKey || key == kInputKey || key == kOutputKey || key == kBlockKey) {
      return Open(key, value);
    }
    if (key != "term" && key != "rule") {
      if (std::ranges::count(keys_seen_, key) > 0) {
        mistakes_.push_back({part(content).place, Quoted(key) + " is written twice"});
      }
      keys_seen_.push_back(key);
    }
    if (section_ == kInputKey) SetInVariable(key, value, description_.inputs.back());
    if (section_ == kOutputKey) SetInOutput(key, value, description_.outputs.back());
    if (section_ == kBlockKey) SetInBlock(key, value, description_.blocks.back());
  }

  Description Finish() && { return std::move(description_); }

 private:
  // A misspelt key is taken for what was meant, so that it causes no further mistakes.
  std::string RecogniseKey(const Text& written) {
    std::vector<std::string> keys = KeysOf(section_);
    for (const auto key : {kEngineKey, kInputKey, kOutputKey, kBlockKey}) keys.emplace_back(key);
    // Versions before 6 had other names for two keys.
    const std::string name =
        absl::StrReplaceAll(absl::AsciiStrToLower(written.text),
                            {{"accumulation", "aggregation"}, {"valid", "previous"}, {"_", "-"}});
    if (const std::optional<uint32_t> key = FindName(name, keys)) return keys[*key];
    mistakes_.push_back({written.place, absl::StrCat(Quoted(written.text), " is not a key of ",
                                                     section_, Choices(written.text, keys))});
    const std::string suggestion = DidYouMean(written.text, keys);
    const auto meant = std::ranges::find_if(
        keys, [&](const std::string& key) { return absl::StrContains(suggestion, Quoted(key)); });
    return meant != keys.end() ? *meant : "";
  }

  // Unlike in a pack, an operator that is not written is "none".
  void Open(const std::string& section, const Text& name) {
    section_ = section;
    keys_seen_.clear();
    const Text none = {"", name.place};
    const Text joined = {absl::StrReplaceAll(name.text, {{" ", ""}, {"\t", ""}}), name.place};
    if (section == kEngineKey) {
      description_.name = name;
    } else if (section == kInputKey) {
      description_.inputs.push_back({.name = joined});
    } else if (section == kOutputKey) {
      description_.outputs.push_back({{.name = joined}, none, none});
    } else {
      description_.blocks.push_back({name, true, none, none, none, none});
    }
  }

  void ReadFlag(const Text& value, bool& flag) {
    const Critic critic(value, "", mistakes_);
    if (SameWord(value.text, "true") || SameWord(value.text, "false")) {
      flag = SameWord(value.text, "true");
    } else {
      critic.Fail(critic.text(), "expected true or false, but found " + Quoted(value.text));
    }
  }

  void ReadRange(const Text& value, Variable& variable) {
    const Critic critic(value, "the range of " + Quoted(variable.name.text), mistakes_);
    const std::vector<std::string_view> words = SplitWords(value.text);
    // A range that cannot be read is not also reported as missing.
    variable.low = variable.high = 0;
    if (words.size() != 2) {
      critic.Fail(critic.text(), "expected two numbers with a space between, such as \"0 1\"");
      return;
    }
    const std::optional<double> low = critic.Number(words[0]);
    const std::optional<double> high = low ? critic.Number(words[1]) : std::nullopt;
    if (!high) return;
    if (*low <= *high) {
      variable.low = *low;
      variable.high = *high;
    } else {
      critic.Fail(critic.text(), "the lower number must come first");
    }
  }

  void SetInVariable(std::string_view key, const Text& value, Variable& variable) {
    if (key == "enabled") ReadFlag(value, variable.enabled);
    if (key == "lock-range") ReadFlag(value, variable.lock_range);
    if (key == "range") ReadRange(value, variable);
    if (key != "term") return;
    const std::string_view text = value.text;
    const std::string_view name = text.substr(0, text.find_first_of(" \t"));
    const std::string_view shape = Trimmed(text.substr(name.size()));
    variable.terms.push_back({{std::string(name), value.place},
                              {std::string(shape), PlaceOf(shape, text, value.place)}});
  }

  void SetInOutput(std::string_view key, const Text& value, Output& output) {
    SetInVariable(key, value, output);
    if (key == "aggregation") output.aggregation = value;
    if (key == "defuzzifier") output.defuzzifier = value;
    if (key == "lock-previous") ReadFlag(value, output.lock_previous);
    if (key != "default") return;
    const Critic critic(value, "the default of " + Quoted(output.name.text), mistakes_);
    output.default_value = critic.Number(critic.text()).value_or(kNan);
  }

  void SetInBlock(std::string_view key, const Text& value, RuleBlock& block) {
    if (key == "enabled") ReadFlag(value, block.enabled);
    if (key == "conjunction") block.conjunction = value;
    if (key == "disjunction") block.disjunction = value;
    if (key == "implication") block.implication = value;
    // Versions before 6 called the implication "activation".
    if (key == "activation") (IsTNorm(value.text) ? block.implication : block.activation) = value;
    if (key == "rule") block.rules.push_back(value);
  }

  std::vector<Mistake>& mistakes_;
  Description description_;
  std::string section_{kEngineKey};
  std::vector<std::string> keys_seen_;
};

}  // namespace

Description ParseFll(std::string_view text, std::vector<Mistake>& mistakes) {
  const StandardFloatMode float_mode;
  // Byte order marks, line ends, and the spaces that come with pasted text.
  const std::string plain = absl::StrReplaceAll(
      Absl(text), {{"\uFEFF", ""}, {"\r\n", "\n"}, {"\r", "\n"}, {"\u00A0", " "}, {"\u3000", " "}});
  const size_t before = mistakes.size();
  FllReader reader(mistakes);
  int32_t number = 0;
  for (const absl::string_view line : absl::StrSplit(plain, '\n')) {
    reader.ReadLine(Std(line), ++number);
    if (mistakes.size() - before >= kMostLayoutMistakes) {
      mistakes.push_back({{number, 1}, "too many mistakes; the rest of the file was not read"});
      break;
    }
  }
  return std::move(reader).Finish();
}

}  // namespace wits::scoring::fuzzy
