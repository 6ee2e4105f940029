#include <atomic>
#include <numeric>
#include <optional>
#include <set>
#include <thread>
#include <vector>

#include "service/store/ledger.h"
#include "service/store/seal.h"
#include "service/workers.h"
#include "tests/service/rig.h"
#include "tests/support/servers.h"

namespace wits::service {
namespace {

using absl::StatusCode;

using testing::ElementsAre;

class Stores : public testing::TestWithParam<std::string> {
 protected:
  void SetUp() override {
    std::string url = GetParam();
    if (url == "redis") {
      NEED_PROGRAM("redis-server");
      url = redis_.emplace().url();
    }
    store_ = OpenStore(url, folder_.path() / "my data", test::kPatience).value();
    ledger_.emplace(*store_, /*max_crashes=*/2);
  }

  Lease Take(const std::string& world, const std::string& run = "first") {
    const Claim claim = ledger_->ClaimWorld({world, run}, std::nullopt, kNever).value();
    return {world, run, claim.record.epoch()};
  }

  absl::StatusOr<uint64_t> WriteAt(const Lease& lease, uint64_t sequence,
                                   const std::vector<Content>& contents = {}) {
    v1::Checkpoint checkpoint;
    checkpoint.set_sequence(sequence);
    return ledger_->Write(lease, checkpoint, /*last_change=*/0, contents, kNever);
  }

  std::vector<uint64_t> KeptSequences(const std::string& world) {
    const v1::WorldRecord record = ledger_->Find(world).value();
    std::vector<uint64_t> sequences;
    for (const v1::KeptCheckpoint& kept : record.checkpoints()) {
      v1::Checkpoint checkpoint;
      checkpoint.ParseFromString(ledger_->Read(kept.key()).value());
      sequences.push_back(checkpoint.sequence());
    }
    return sequences;
  }

  test::TempFolder folder_;
  std::optional<test::Redis> redis_;
  std::shared_ptr<Store> store_;
  std::optional<Ledger> ledger_;
};

INSTANTIATE_TEST_SUITE_P(Each, Stores, testing::Values("sqlite", "redis"),
                         [](const auto& info) { return info.param; });

TEST_P(Stores, KeepTwoCheckpointsAndCallTheOlderDurable) {
  const Lease lease = Take("w");
  EXPECT_EQ(WriteAt(lease, 10).value(), 10);
  const std::string first = ledger_->Find("w").value().checkpoints(0).key();
  EXPECT_EQ(WriteAt(lease, 20).value(), 10);
  EXPECT_EQ(WriteAt(lease, 30).value(), 20);
  EXPECT_THAT(KeptSequences("w"), ElementsAre(30, 20));
  EXPECT_EQ(store_->Get(first).value(), "");
}

TEST_P(Stores, TakeNothingFromAnOldEpochAndTellItWhy) {
  const Lease old = Take("w");
  ASSERT_TRUE(WriteAt(old, 10).ok());
  Take("w");
  EXPECT_EQ(WriteAt(old, 20).status().code(), StatusCode::kAborted);
  Take("w", "second");
  EXPECT_EQ(WriteAt(old, 20).status().code(), StatusCode::kFailedPrecondition);
  EXPECT_EQ(ledger_->Renew(old, 0, Seconds(0)).code(), StatusCode::kFailedPrecondition);
  EXPECT_EQ(ledger_->AddChange(old, {}, {}, kNever).code(), StatusCode::kFailedPrecondition);
  EXPECT_EQ(ledger_->DropNewest(old, kNever).code(), StatusCode::kFailedPrecondition);
  EXPECT_EQ(ledger_->Erase("w", old.epoch).code(), StatusCode::kAborted);
  EXPECT_THAT(KeptSequences("w"), ElementsAre(10));
}

TEST_P(Stores, NeverRepeatAnEpochAmongRivalsOrAfterAnErase) {
  std::vector<std::vector<uint64_t>> taken(4);
  for (int round = 0; round < 10; ++round) {
    {
      std::vector<std::jthread> rivals;
      rivals.reserve(taken.size());
      for (auto& epochs : taken) rivals.emplace_back([&] { epochs.push_back(Take("w").epoch); });
    }
    ASSERT_TRUE(ledger_->Erase("w", 0).ok());
  }
  std::set<uint64_t> all;
  for (const auto& epochs : taken) all.insert(epochs.begin(), epochs.end());
  EXPECT_EQ(all.size(), 40);
}

TEST_P(Stores, LetOneOfTwoRivalsWinThoughTheyWriteTheSameBytes) {
  const Transaction claim = {.key = "w", .value = "mine", .keep = kNever};
  EXPECT_TRUE(store_->Commit(claim).value().committed);
  EXPECT_FALSE(store_->Commit(claim).value().committed);
}

TEST_P(Stores, KeepContentOnceForAllTheWorldsThatNeedIt) {
  int made = 0;
  const std::vector<Content> contents = {{"level", [&made] { return std::to_string(++made); }}};
  const Lease one = Take("one");
  ASSERT_TRUE(WriteAt(one, 1, contents).ok());
  ASSERT_TRUE(WriteAt(Take("'two'; \"{*}\""), 1, contents).ok());
  ASSERT_TRUE(ledger_->Erase("one", one.epoch).ok());
  store_->Sweep();
  EXPECT_EQ(ledger_->Read("level").value(), "1");
}

TEST_P(Stores, KeepAValueForAsLongAsItsLongestUserAsks) {
  const auto commit = [&](const Transaction& transaction) {
    ASSERT_TRUE(store_->Commit(transaction).value().committed);
  };
  commit({.key = "long", .value = "1", .keep = kNever, .puts = {{"shared", "2"}}});
  commit(
      {.key = "short", .value = "3", .keep = kAtOnce, .puts = {{"own", "4"}}, .needs = {"shared"}});
  EXPECT_TRUE(test::Eventually([&] { return store_->Get("own").value().empty(); }));
  store_->Sweep();
  EXPECT_EQ(store_->Get("shared").value(), "2");
  EXPECT_EQ(store_->Commit({.key = "other", .needs = {"shared", "own"}}).value().missing, 1);
}

TEST(Redis, TakesAPasswordAndNeverShowsIt) {
  NEED_PROGRAM("redis-server");
  const test::Redis redis;
  ASSERT_EQ(redis.Ask({"CONFIG", "SET", "requirepass", "p@ss:/word"}), "OK\n");
  const auto read = [&](const std::string& password) {
    const std::string url = "redis://:" + password + "@127.0.0.1:" + redis.port() + "/3";
    return RedisStore(url, test::kPatience).value()->Get("key").status();
  };
  EXPECT_EQ(read("p%40ss%3A%2Fword"), absl::OkStatus());
  EXPECT_EQ(read("p@ss:/word"), absl::OkStatus());
  EXPECT_THAT(read("hunter2"), Fails(StatusCode::kUnavailable, "WRONGPASS"));
  EXPECT_THAT(read("hunter2"), testing::Not(Fails(StatusCode::kUnavailable, "hunter2")));
}

TEST(Seal, NoCutOrFlippedBitPassesForOtherText) {
  const std::string plain = test::OgresText() + test::OgresText(1);
  const std::string sealed = Seal(plain);
  ASSERT_EQ(Unseal(sealed).value(), plain);
  for (size_t i = 0; i < sealed.size(); ++i) {
    EXPECT_EQ(Unseal(sealed.substr(0, i)).status().code(), StatusCode::kDataLoss) << i;
    std::string damaged = sealed;
    damaged[i] = static_cast<char>(damaged[i] ^ (1 << i % 8));
    EXPECT_EQ(Unseal(damaged).value_or(plain), plain) << i;
  }
}

TEST(Turns, RunInOrderWhateverTheirLanes) {
  std::vector<int> order;
  {
    Workers workers(4);
    const auto turns = std::make_shared<Turns>(workers);
    for (int i = 0; i < 300; ++i) {
      turns->Add(static_cast<Lane>(i % 3), [&order, i] { order.push_back(i); });
    }
  }
  std::vector<int> expected(300);
  std::iota(expected.begin(), expected.end(), 0);
  EXPECT_EQ(order, expected);
}

TEST(Workers, AStepsLoopRunsOnSeveralThreadsAtOnce) {
  std::atomic<int> inside = 0;
  std::atomic<int> met = 0;
  {
    Workers workers(3);
    workers.Run(Lane::kStep, [&] {
      workers.parallel().For(3, [&](size_t /*index*/) {
        ++inside;
        if (test::Eventually([&] { return inside == 3; })) ++met;
      });
    });
  }
  EXPECT_EQ(met, 3);
}

}  // namespace
}  // namespace wits::service
