// Function terms, which are compiled and run as expressions.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "scoring/evaluator.h"
#include "scoring/fuzzy/kernels.h"
#include "scoring/fuzzy/model.h"
#include "scoring/fuzzy/settings.h"
#include "scoring/fuzzy/words.h"

namespace wits::scoring::fuzzy {

// `text` lies in the critic's.
std::optional<Formula> ReadFormula(std::string_view text, VariableNames variables,
                                   const Critic& critic);

// Rewrites the operators that are FLL's own, ~ ! % and or, in the expression language. Nothing if
// there are none, or if the text is malformed in a way that the compiler will report.
std::optional<std::string> TranslateFormula(std::string_view text);

// Writes the formula's value for each of the workspace's rows.
void RunFormula(const Formula& formula, const double* x, const Workspace& workspace,
                Evaluator& evaluator, double* out);

}  // namespace wits::scoring::fuzzy
