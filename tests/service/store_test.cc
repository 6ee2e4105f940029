#include <atomic>
#include <latch>
#include <numeric>
#include <set>
#include <thread>
#include <vector>

#include "service/workers.h"
#include "tests/service/rig.h"

namespace wits::service {
namespace {

using absl::StatusCode;

Lease Take(Store& store, const std::string& world, const std::string& run = "first") {
  return {world, run, store.ClaimWorld(world, run, /*resuming=*/false, kNever).value().epoch};
}

absl::StatusOr<uint64_t> WriteAt(Store& store, const Lease& lease, uint64_t sequence,
                                 const std::vector<Content>& contents = {}) {
  return store.Write(lease, {.sequence = sequence}, contents, kNever);
}

std::vector<uint64_t> KeptSequences(Store& store, const Lease& lease) {
  const Claim claim = store.ClaimWorld(lease.world, lease.run, true, kNever).value();
  std::vector<uint64_t> sequences;
  sequences.reserve(claim.checkpoints.size());
  for (const auto& checkpoint : claim.checkpoints) sequences.push_back(checkpoint->sequence);
  return sequences;
}

TEST(Store, KeepsTwoCheckpointsAndCallsTheOlderDurable) {
  const auto store = MemoryStore();
  const Lease lease = Take(*store, "w");
  EXPECT_EQ(WriteAt(*store, lease, 10).value(), 10);
  EXPECT_EQ(WriteAt(*store, lease, 20).value(), 10);
  EXPECT_EQ(WriteAt(*store, lease, 30).value(), 20);
  EXPECT_THAT(KeptSequences(*store, lease), testing::ElementsAre(30, 20));
}

TEST(Store, AnOldEpochChangesNothingAndIsToldWhy) {
  const auto store = MemoryStore();
  const Lease old = Take(*store, "w");
  ASSERT_TRUE(WriteAt(*store, old, 10).ok());
  Take(*store, "w");
  EXPECT_EQ(WriteAt(*store, old, 20).status().code(), StatusCode::kAborted);
  const Lease rival = Take(*store, "w", "second");
  EXPECT_EQ(WriteAt(*store, old, 20).status().code(), StatusCode::kFailedPrecondition);
  EXPECT_EQ(store->Renew(old, Seconds(0)).code(), StatusCode::kFailedPrecondition);
  EXPECT_EQ(store->DropNewest(old).code(), StatusCode::kFailedPrecondition);
  EXPECT_EQ(store->Erase("w", old.epoch).code(), StatusCode::kAborted);
  EXPECT_THAT(KeptSequences(*store, rival), testing::ElementsAre(10));
}

TEST(Store, EpochsRepeatNeitherAfterAnEraseNorInALaterStore) {
  std::set<uint64_t> epochs;
  for (int restart = 0; restart < 3; ++restart) {
    const auto store = MemoryStore();
    for (int i = 0; i < 100; ++i) {
      const Lease lease = Take(*store, "w");
      EXPECT_TRUE(epochs.insert(lease.epoch).second);
      ASSERT_TRUE(store->Erase("w", lease.epoch).ok());
    }
    std::this_thread::sleep_for(std::chrono::milliseconds(1));  // No process restarts faster.
  }
}

TEST(Store, KeepsContentOnceAndOnlyWhileACheckpointNeedsIt) {
  const auto store = MemoryStore();
  int made = 0;
  const std::vector<Content> contents = {{"level", [&made] { return std::to_string(++made); }}};
  const Lease one = Take(*store, "one");
  const Lease two = Take(*store, "two");
  ASSERT_TRUE(WriteAt(*store, one, 1, contents).ok());
  ASSERT_TRUE(WriteAt(*store, two, 1, contents).ok());
  EXPECT_EQ(made, 1);

  ASSERT_TRUE(store->Erase("one", one.epoch).ok());
  store->Sweep();
  EXPECT_EQ(*store->Read("level").value(), "1");
  ASSERT_TRUE(store->Renew(two, Seconds(0)).ok());
  store->Sweep();
  EXPECT_EQ(store->Read("level").status().code(), StatusCode::kNotFound);
  EXPECT_EQ(store->ClaimWorld("two", "first", true, kNever).status().code(), StatusCode::kNotFound);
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
