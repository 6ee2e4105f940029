// What the names in one expression of a pack mean.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "pack/compile/compiler.h"
#include "scoring/inputs.h"

namespace wits::pack {

class Vocabulary : public scoring::Vocabulary {
 public:
  // `path` and `place` are the expression's.
  Vocabulary(Scope scope, const Owner& owner, const std::string& path, document::Place place,
             Compiler& compiler);

  absl::StatusOr<scoring::ResolvedInput> Resolve(
      std::string_view written, std::span<const scoring::Argument> arguments) override;
  std::optional<std::string_view> Definition(std::string_view name) override;
  int32_t Intern(std::string_view name) override;

  // The named expressions that it has reached.
  const std::vector<std::string>& definitions() const { return definitions_; }

  static bool IsBuiltIn(const std::string& name);

 private:
  absl::Status Unknown(const std::string& name) const;
  absl::Status CheckScope(const std::string& name, Scope needed) const;
  absl::StatusOr<int32_t> IndexFor(const InputSpec& spec, const std::string& name,
                                   std::span<const scoring::Argument> arguments);
  absl::StatusOr<int32_t> SkillIndex(const std::string& skill) const;

  Scope scope_;
  const Owner& owner_;
  uint64_t path_key_;
  uint64_t draws_ = 0;
  document::Place place_;
  Compiler& compiler_;
  std::vector<std::string> definitions_;
};

}  // namespace wits::pack
