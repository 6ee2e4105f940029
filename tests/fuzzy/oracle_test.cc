// `wits fuzzy` against FuzzyLite: its published results, and its program.

#include <cstdlib>
#include <filesystem>
#include <string>

#include <gmock/gmock.h>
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
    const test::Finished ours = test::RunWits({"fuzzy", fll}, rows);
    const test::Finished theirs =
        test::Process({kFuzzyLite, "-i", fll, "-if", "fll", "-of", "fld", "-decimals", "6", "-d",
                       folder.Write("rows.fld", rows)})
            .Wait();
    ASSERT_EQ(ours.status, 0) << ours.err << engine.fll;
    ASSERT_EQ(FirstLine(ours.out), FirstLine(theirs.out)) << theirs.err << engine.fll;
    EXPECT_EQ(Difference(MustLoad(engine.fll).description(), ReadFld(ours.out), ReadFld(theirs.out),
                         1e-5),
              "")
        << "seed " << seed << "\n"
        << engine.fll;
  }
  for (const std::string& word : RandomEngineWords()) {
    EXPECT_NE(all.find(word), std::string::npos) << "no engine has " << word;
  }
}

}  // namespace
}  // namespace wits::scoring::fuzzy
