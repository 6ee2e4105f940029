// What the parts of the compiler share, and the part that each file of this folder does.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "absl/container/flat_hash_set.h"
#include "base/axes.h"
#include "pack/compile/compile.h"
#include "pack/compile/keys.h"
#include "pack/draft.h"
#include "pack/inputs.h"
#include "pack/pack.h"

namespace wits::pack {

// The things of one section, in written order and by name.
class Section {
 public:
  Section(const Keys& pack, std::string_view key);

  const std::vector<Keys>& items() const { return items_; }
  const std::vector<std::string>& names() const { return names_; }
  int32_t IndexOf(const std::string& name) const;  // Or kNone.
  const Keys* Find(const std::string& name) const;

 private:
  std::vector<Keys> items_;
  std::vector<std::string> names_;
  absl::flat_hash_map<std::string, int32_t> indices_;
};

// A name that refers to nothing has been reported by now, so the compiler just passes over it.
struct Compiler {
  Draft& draft;
  Pack& pack;
  const Keys top{draft.definition, draft.origins};
  const Section attributes{top, "attributes"};
  const Section expressions{top, "expressions"};
  const Section curves{top, "curves"};
  const Section kinds{top, "kinds"};
  const Section tiers{top, "tiers"};
  const Section weapons{top, "weapons"};
  const Section skills{top, "skills"};
  const Section archetypes{top, "archetypes"};
  const Section areas{top, "areas"};
  std::vector<std::string> statuses;                    // Built in or declared.
  absl::flat_hash_set<std::string> broken_expressions;  // Reported once, where they are defined.
  absl::flat_hash_map<std::string, Symbol> symbols;
  absl::flat_hash_set<std::string> blamed;

  // True once a limit is passed, after which nothing more is worth compiling.
  bool stopped() const { return draft.mistakes.full() || draft.budget.exhausted(); }
  Symbol Intern(const std::string& name);
  // Only the first mistake at a place counts, so archetypes that inherit one do not repeat it.
  void Mistake(const document::Place& place, std::string message);
  void Warn(const document::Place& place, std::string message);
};

// Whose expression is being compiled.
struct Owner {
  std::string name;                        // An archetype's, or empty.
  const std::vector<std::string>& skills;  // What time_since can name.
  std::vector<Column>* columns = nullptr;
};

// expressions.cc. A key with a mistake gives its default.
void CheckNamedExpressions(Compiler& compiler);
scoring::Expression CompileExpression(const Keys& keys, std::string_view key, Scope scope,
                                      const Owner& owner, Compiler& compiler,
                                      int index = document::kWhole);
// `fallback` is for a key whose default is another key's value.
Tunable CompileTunable(const Keys& keys, std::string_view key, const Owner& owner,
                       Compiler& compiler, int index = document::kWhole,
                       std::optional<float> fallback = std::nullopt);

// choices.cc
void CheckUnusedChoices(Compiler& compiler);
void CompileChoices(const Keys& keys, const Owner& owner, Compiler& compiler, Archetype& archetype);

// archetypes.cc
void CompileArchetypes(Compiler& compiler);

// director.cc
void CompileDirector(Compiler& compiler);

// space.cc
Vec3 CompilePoint(const Keys& point, Compiler& compiler);
void CompileLevels(const FileReader& read, const nav::LevelLimits& limits, Compiler& compiler);

// travel.cc
void CompileNavigation(Compiler& compiler);
void CompileTravel(const Keys& keys, Compiler& compiler, Archetype& archetype);
// Adds the `volumes` and `links` of `keys`.
void CompileMarkup(const Keys& keys, Compiler& compiler, nav::BakeSettings& bake);

}  // namespace wits::pack
