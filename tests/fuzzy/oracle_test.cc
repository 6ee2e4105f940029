// `wits fuzzy` against FuzzyLite: its published results, and its program.

#include <cmath>
#include <cstdlib>
#include <filesystem>
#include <set>
#include <string>

#include <gtest/gtest.h>

#include "absl/strings/str_format.h"
#include "absl/strings/str_join.h"
#include "base/files.h"
#include "tests/fuzzy/random_engine.h"
#include "tests/fuzzy/tables.h"
#include "tests/support/paths.h"
#include "tests/support/process.h"

namespace wits::scoring::fuzzy {
namespace {

constexpr const char* kFuzzyLite = "/usr/bin/fuzzylite";

std::string FirstLine(const std::string& text) { return text.substr(0, text.find('\n')); }

TEST(FuzzyOracle, MatchesThePublishedResultsOfEveryExample) {
  SKIP_WITHOUT_SHARED();
  int examples = 0;
  for (const auto& entry :
       std::filesystem::recursive_directory_iterator(test::SharedPath("data/fuzzylite"))) {
    if (entry.path().extension() != ".fld") continue;
    SCOPED_TRACE(entry.path());
    const auto fll = std::filesystem::path(entry.path()).replace_extension(".fll");
    const std::string expected = ReadFile(entry.path()).value();
    const test::Finished run = test::RunWits({"fuzzy", fll}, expected);
    ASSERT_EQ(run.status, 0) << run.err;
    EXPECT_EQ(FirstLine(run.out), FirstLine(expected));
    EXPECT_EQ(Difference(MustLoad(ReadFile(fll).value()).description(), ReadFld(run.out),
                         ReadFld(expected), 1e-3),
              "");
    ++examples;
  }
  EXPECT_GE(examples, 8);
}

// WITS_FUZZY_ENGINES asks for more of them.
TEST(FuzzyOracle, MatchesFuzzyLiteOnRandomEngines) {
  if (!std::filesystem::exists(kFuzzyLite)) GTEST_SKIP() << "fuzzylite is not installed";
  const char* asked = std::getenv("WITS_FUZZY_ENGINES");
  const int engines = asked != nullptr ? std::stoi(asked) : 150;
  const test::TempFolder folder;
  std::string all;
  int lively = 0;
  for (int seed = 0; seed < engines; ++seed) {
    const RandomEngine engine = MakeRandomEngine(seed, 60);
    all += engine.fll;
    std::string rows;
    for (const auto& row : engine.rows) {
      rows += absl::StrJoin(row, " ", [](std::string* out, double input) {
        absl::StrAppendFormat(out, "%.10f", input);
      });
      rows += '\n';
    }
    const std::string fll = folder.Write("engine.fll", engine.fll);
    const test::Finished theirs =
        test::Process({kFuzzyLite, "-i", fll, "-if", "fll", "-of", "fld", "-decimals", "6", "-d",
                       folder.Write("rows.fld", rows)})
            .Wait();
    ASSERT_TRUE(theirs.out.starts_with("in0")) << theirs.out << theirs.err << engine.fll;
    const Engine loaded = MustLoad(engine.fll);
    // Starting `wits` costs more than all the rest, so only some engines go through it.
    const Table ours = seed % 16 == 0 ? ReadFld(test::RunWits({"fuzzy", fll}, rows).out)
                                      : RunInTurn(loaded, engine.rows);
    EXPECT_EQ(Difference(loaded.description(), ours, ReadFld(theirs.out), 1e-5), "")
        << "seed " << seed << "\n"
        << engine.fll;
    std::set<double> values;
    for (const auto& row : ours) values.insert(std::isnan(row.back()) ? 0 : row.back());
    lively += values.size() > 5 ? 1 : 0;
  }
  EXPECT_GT(lively, engines / 3) << "too many engines give only their defaults";
  for (const std::string& word : RandomEngineWords()) {
    EXPECT_NE(all.find(word), std::string::npos) << "no engine has " << word;
  }
}

}  // namespace
}  // namespace wits::scoring::fuzzy
