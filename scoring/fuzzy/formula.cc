#include "scoring/fuzzy/formula.h"

#include <algorithm>
#include <array>
#include <utility>
#include <vector>

#include "absl/strings/str_cat.h"
#include "base/text.h"

namespace wits::scoring::fuzzy {
namespace {

enum FormulaInput : uint16_t { kInputX, kInputVariable, kInputBuiltin };

struct BuiltinSyntax {
  std::string_view name;
  size_t arguments;
};

// In the order of the enum.
constexpr BuiltinSyntax kBuiltinSyntax[] = {
    {"acos", 1}, {"acosh", 1}, {"asin", 1}, {"asinh", 1}, {"atan", 1},  {"atan2", 2}, {"atanh", 1},
    {"cos", 1},  {"cosh", 1},  {"eq", 2},   {"exp", 1},   {"fabs", 1},  {"fmod", 2},  {"ge", 2},
    {"gt", 2},   {"le", 2},    {"log", 1},  {"log10", 1}, {"log1p", 1}, {"lt", 2},    {"neq", 2},
    {"pow", 2},  {"sin", 1},   {"sinh", 1}, {"tan", 1},   {"tanh", 1},
};

class FormulaVocabulary : public Vocabulary {
 public:
  FormulaVocabulary(VariableNames variables, Formula& formula)
      : variables_(variables), formula_(formula) {}

  absl::StatusOr<ResolvedInput> Resolve(std::string_view name,
                                        std::span<const Argument> arguments) override {
    return arguments.empty() ? ResolveVariable(name) : ResolveCall(name, arguments);
  }

  std::optional<std::string_view> Definition(std::string_view name) override {
    if (!SameWord(name, "pi") || FindName(name, variables_.names)) return std::nullopt;
    return "3.14159265";
  }

  int32_t Intern(std::string_view /*name*/) override { return 0; }

 private:
  absl::StatusOr<ResolvedInput> ResolveVariable(std::string_view name) {
    const std::optional<uint32_t> variable = FindName(name, variables_.names);
    if (name == "x" || (name == "X" && !variable)) {
      formula_.reads_x = true;
      return ResolvedInput{{.id = kInputX}};
    }
    if (!variable) {
      return absl::InvalidArgumentError(
          absl::StrCat(Quoted(name), " is not a variable", Choices(name, variables_.names)));
    }
    (*variable < variables_.inputs ? formula_.reads_inputs : formula_.reads_outputs) = true;
    return ResolvedInput{{.id = kInputVariable, .index = static_cast<int32_t>(*variable)}};
  }

  static absl::StatusOr<ResolvedInput> ResolveCall(std::string_view name,
                                                   std::span<const Argument> arguments) {
    std::vector<std::string> names;
    for (const BuiltinSyntax& syntax : kBuiltinSyntax) names.emplace_back(syntax.name);
    const std::optional<uint32_t> builtin = FindName(name, names);
    if (!builtin) {
      names.insert(names.end(), FunctionNames().begin(), FunctionNames().end());
      return absl::InvalidArgumentError(
          absl::StrCat(Quoted(name), " is not a function", DidYouMean(name, names)));
    }
    const size_t wanted = kBuiltinSyntax[*builtin].arguments;
    if (arguments.size() != wanted || std::ranges::count(arguments, Type::kName, &Argument::type)) {
      return absl::InvalidArgumentError(
          absl::StrCat(Quoted(name), " takes ", wanted == 1 ? "one number" : "two numbers"));
    }
    return ResolvedInput{{.id = kInputBuiltin, .index = static_cast<int32_t>(*builtin)}};
  }

  VariableNames variables_;
  Formula& formula_;
};

// The rows are one block, from 0, and none is ever left out.
class FormulaSource : public InputSource {
 public:
  FormulaSource(const double* x, const Workspace& workspace) : x_(x), workspace_(workspace) {}

  const float* Load(const Input& input, Rows rows, std::span<const float* const> arguments,
                    float* out) override {
    if (input.id != kInputBuiltin) {
      std::copy_n(input.id == kInputX ? x_ : workspace_.Column(input.index), rows.count, out);
      return out;
    }
    std::array<double, kColumnRows> a{};
    std::array<double, kColumnRows> b{};
    std::copy_n(arguments.front(), rows.count, a.data());
    std::copy_n(arguments.back(), rows.count, b.data());
    CurrentKernels().call(static_cast<Builtin>(input.index), a.data(), b.data(), rows.count,
                          a.data());
    std::copy_n(a.data(), rows.count, out);
    return out;
  }

 private:
  const double* x_;
  const Workspace& workspace_;
};

}  // namespace

std::optional<Formula> ReadFormula(std::string_view text, VariableNames variables,
                                   const Critic& critic) {
  Formula formula;
  FormulaVocabulary vocabulary(variables, formula);
  const std::optional<std::string> translated = TranslateFormula(text);
  auto compiled = Compile(translated ? *translated : text, Type::kNumber, vocabulary);
  if (const auto* error = std::get_if<CompileError>(&compiled)) {
    return critic.Fail(text.substr(translated ? text.find_first_not_of(" \t") : error->offset),
                       error->message);
  }
  formula.expression = std::get<Expression>(std::move(compiled));
  return formula;
}

void RunFormula(const Formula& formula, const double* x, const Workspace& workspace,
                Evaluator& evaluator, double* out) {
  std::array<float, kColumnRows> values;
  FormulaSource source(x, workspace);
  evaluator.Evaluate(formula.expression, source, {values.data(), workspace.count});
  std::copy_n(values.data(), workspace.count, out);
}

}  // namespace wits::scoring::fuzzy
