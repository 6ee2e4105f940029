// The project's scenarios on a real server, and other people's in this process.
#include <filesystem>
#include <string>
#include <vector>

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "base/files.h"
#include "tests/support/eventually.h"
#include "tests/support/paths.h"
#include "tests/support/process.h"

namespace wits {
namespace {

using test::Finished;

void ExpectAllToPass(std::vector<std::string> arguments) {
  arguments.insert(arguments.begin(), {"test", "--verify"});
  const Finished run = test::RunWits(arguments);
  EXPECT_EQ(run.status, 0) << run.out << run.err;
  EXPECT_THAT(run.out, testing::EndsWith(" passed, 0 failed\n"));
}

TEST(Scenarios, AServerGivesTheSameRepliesAsAWorldInThisProcess) {
  const test::Process server(
      {test::WitsProgram(), "serve", "--listen", "127.0.0.1:0", "--http", "", "--store", "memory"});
  const std::string before = "serving gRPC on ";
  std::string address;
  ASSERT_TRUE(test::Eventually([&] {
    const std::string log = server.out() + server.err();
    const size_t start = log.find(before);
    const size_t end = log.find_first_of(" \n", start + before.size());
    if (start == std::string::npos || end == std::string::npos) return false;
    address = log.substr(start + before.size(), end - start - before.size());
    return true;
  })) << server.err();

  std::vector<std::string> arguments = {"--server", address};
  std::vector<std::filesystem::path> homes = {test::SourcePath("tests")};
  for (const auto& pack : std::filesystem::directory_iterator(test::SourcePath("packs"))) {
    homes.push_back(pack.path());
  }
  for (const std::filesystem::path& home : homes) {
    if (std::filesystem::exists(home / "scenarios")) arguments.push_back(home / "scenarios");
  }
  ExpectAllToPass(arguments);
}

TEST(SharedScenarios, AllPass) {
  SKIP_WITHOUT_SHARED();
  ExpectAllToPass({test::SharedPath("scenarios")});
}

}  // namespace
}  // namespace wits
