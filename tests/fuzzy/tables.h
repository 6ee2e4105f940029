// Engines and tables of numbers, for the tests.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "scoring/fuzzy/engine.h"

namespace wits::scoring::fuzzy {

using Table = std::vector<std::vector<double>>;

// Throws, which fails the test, if the text has a mistake.
Engine MustLoad(std::string_view fll);

// "line:column: message" for each.
std::vector<std::string> MistakesIn(std::string_view fll);

// Each row of inputs with its outputs after it, a row's outputs being the next one's previous.
Table RunInTurn(const Engine& engine, Table rows);

// The numbers of each line but the first.
Table ReadFld(const std::string& text);

// Says where the outputs, which are the last columns, differ by more than `share` of their range.
// Empty if they do not.
std::string Difference(const Description& engine, const Table& actual, const Table& expected,
                       double share);

}  // namespace wits::scoring::fuzzy
