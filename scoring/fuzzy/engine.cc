// Checks a description, and compiles it.
#include "scoring/fuzzy/engine.h"

#include <algorithm>
#include <cmath>
#include <string>
#include <tuple>

#include "absl/strings/str_cat.h"
#include "base/float_mode.h"
#include "base/text.h"
#include "scoring/fuzzy/plan.h"
#include "scoring/fuzzy/rule.h"
#include "scoring/fuzzy/settings.h"
#include "scoring/fuzzy/words.h"

namespace wits::scoring::fuzzy {
namespace {

constexpr size_t kMostVariables = 256;
constexpr size_t kMostTerms = 1000;  // Of a variable.
constexpr size_t kMostRules = 10'000;
constexpr size_t kLongestText = size_t{64} << 10;

class Checker {
 public:
  Checker(const Description& description, std::vector<Mistake>& mistakes)
      : description_(description), mistakes_(mistakes) {
    for (const Variable& input : description.inputs) variables_.push_back(&input);
    for (const Variable& output : description.outputs) variables_.push_back(&output);
  }

  // What it returns is whole only if it found no mistake.
  Model Check() {
    if (!FitsLimits()) return {};
    if (description_.outputs.empty()) Fail(description_.name, "the engine has no output variable");
    for (const Variable* variable : variables_) Declare(variable->name, "variable", "", names_);
    for (const Variable* variable : variables_) CheckVariable(*variable);
    for (const Output& output : description_.outputs) CheckOutput(output);
    for (const RuleBlock& block : description_.blocks) CheckBlock(block);
    return std::move(model_);
  }

 private:
  void Fail(const Text& text, std::string message) {
    mistakes_.push_back({text.place, std::move(message)});
  }

  VariableNames names() const { return {names_, description_.inputs.size()}; }

  bool FitsLimits() {
    const size_t before = mistakes_.size();
    const auto limit = [&](size_t size, size_t most, const Text& text, const std::string& what) {
      if (size > most) Fail(text, absl::StrCat(what, " is more than the limit of ", most));
    };
    limit(variables_.size(), kMostVariables, description_.name, "the number of variables");
    for (const Variable* variable : variables_) {
      limit(variable->terms.size(), kMostTerms, variable->name, "the number of terms");
      for (const Term& term : variable->terms) {
        limit(term.shape.text.size(), kLongestText, term.shape, "this term's length");
      }
    }
    size_t rules = 0;
    for (const RuleBlock& block : description_.blocks) {
      rules += block.rules.size();
      for (const Text& rule : block.rules) {
        limit(rule.text.size(), kLongestText, rule, "this rule's length");
      }
    }
    limit(rules, kMostRules, description_.name, "the number of rules");
    return mistakes_.size() == before;
  }

  void Declare(const Text& name, const char* noun, const std::string& owner,
               std::vector<std::string>& declared) {
    if (name.text.empty()) {
      Fail(name, absl::StrCat("a ", noun, owner, " has no name"));
    } else if (name.text.find_first_of(" \t\r\n()") != std::string::npos) {
      Fail(name, absl::StrCat("the name of the ", noun, " ", Quoted(name.text), owner,
                              " must be one word, with no brackets"));
    } else if (std::ranges::count(declared, name.text) > 0) {
      Fail(name, absl::StrCat("another ", noun, owner, " is named ", Quoted(name.text)));
    }
    declared.push_back(name.text);
  }

  void CheckVariable(const Variable& variable) {
    const std::string owner = " of " + Quoted(variable.name.text);
    if (!(variable.low <= variable.high)) {
      Fail(variable.name, absl::StrCat("the range", owner, " must go from low to high, not from ",
                                       variable.low, " to ", variable.high));
    }
    std::vector<std::string>& terms = terms_.emplace_back();
    std::vector<Shape>& shapes = model_.shapes.emplace_back();
    for (const Term& term : variable.terms) {
      Declare(term.name, "term", owner, terms);
      const Critic critic(term.shape, absl::StrCat("the term ", Quoted(term.name.text), owner),
                          mistakes_);
      shapes.push_back(ReadShape(critic, names()).value_or(Shape()));
    }
  }

  void CheckOutput(const Output& output) {
    const std::string subject = "the output " + Quoted(output.name.text);
    const Critic aggregation_critic(output.aggregation, subject, mistakes_);
    const std::optional<Norm> aggregation = ReadSNorm(aggregation_critic);
    const Critic critic(output.defuzzifier, subject, mistakes_);
    const Defuzzifier defuzzifier = ReadDefuzzifier(critic).value_or(Defuzzifier());
    model_.outputs.push_back({aggregation.value_or(Norm::kNone), defuzzifier});
    if (!defuzzifier.Samples()) return;
    if (aggregation == Norm::kNone) {
      aggregation_critic.Fail(aggregation_critic.text(),
                              "its defuzzifier needs an aggregation, such as Maximum");
    }
    if (std::isinf(output.low) || std::isinf(output.high)) {
      critic.Fail(critic.text(), "this defuzzifier needs a finite range, such as 0 to 1");
    }
  }

  void CheckBlock(const RuleBlock& block) {
    const std::string subject =
        block.name.text.empty() ? "the rule block" : "the rule block " + Quoted(block.name.text);
    // A norm that cannot be read is not also reported as missing.
    const auto read = [&](auto reader, const Text& text) {
      return reader(Critic(text, subject, mistakes_)).value_or(Norm::kMinimum);
    };
    Model::Block& checked = model_.blocks.emplace_back();
    checked.conjunction = read(ReadTNorm, block.conjunction);
    checked.disjunction = read(ReadSNorm, block.disjunction);
    checked.implication = read(ReadTNorm, block.implication);
    checked.activation =
        ReadActivation(Critic(block.activation, subject, mistakes_)).value_or(Activation());
    for (const Text& text : block.rules) {
      const Critic critic(text, absl::StrCat("rule ", checked.rules.size() + 1), mistakes_);
      checked.rules.push_back(ReadRule(critic, names(), terms_).value_or(Rule()));
      RequireNorms(checked, critic);
    }
  }

  // Reports each norm that the block lacks, at the first rule that needs it.
  void RequireNorms(Model::Block& block, const Critic& critic) const {
    const auto require = [&](Norm& norm, const char* what) {
      if (norm != Norm::kNone) return;
      critic.Fail(critic.text(), absl::StrCat("its rule block needs ", what));
      norm = Norm::kMinimum;
    };
    for (const Clause& clause : block.rules.back().condition) {
      if (clause.kind == Clause::Kind::kAnd) {
        require(block.conjunction, "a conjunction for \"and\", such as Minimum");
      } else if (clause.kind == Clause::Kind::kOr) {
        require(block.disjunction, "a disjunction for \"or\", such as Maximum");
      }
    }
    for (const Proposition& conclusion : block.rules.back().conclusions) {
      if (model_.outputs[conclusion.variable - description_.inputs.size()].defuzzifier.Samples()) {
        require(block.implication, "an implication for this output, such as Minimum");
      }
    }
  }

  const Description& description_;
  std::vector<Mistake>& mistakes_;
  std::vector<const Variable*> variables_;
  std::vector<std::string> names_;
  std::vector<std::vector<std::string>> terms_;
  Model model_;
};

}  // namespace

const Description& Engine::description() const { return plan_->description; }
bool Engine::remembers() const { return plan_->remembers; }

std::optional<Engine> CompileEngine(Description description, std::vector<Mistake>& mistakes) {
  const StandardFloatMode float_mode;
  const size_t before = mistakes.size();
  const Model model = Checker(description, mistakes).Check();
  if (mistakes.size() > before) return std::nullopt;
  auto plan = std::make_shared<Plan>();
  plan->description = std::move(description);
  if (MakePlan(model, *plan)) return Engine(std::move(plan));
  mistakes.push_back({plan->description.name.place,
                      absl::StrCat("the engine is too large: it takes more than the limit of ",
                                   kMostColumns, " steps or of ", kMostHeights,
                                   " samples; use fewer rules or a lower resolution")});
  return std::nullopt;
}

std::optional<Engine> LoadFll(std::string_view text, std::vector<Mistake>& mistakes) {
  std::vector<Mistake> found;
  std::optional<Engine> engine = CompileEngine(ParseFll(text, found), found);
  if (found.empty()) return engine;
  std::ranges::sort(found, {}, [](const Mistake& mistake) {
    return std::tie(mistake.place.line, mistake.place.column, mistake.message);
  });
  mistakes.insert(mistakes.end(), found.begin(), found.end());
  return std::nullopt;
}

}  // namespace wits::scoring::fuzzy
