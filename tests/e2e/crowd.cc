#include "tests/e2e/crowd.h"

#include <algorithm>
#include <csignal>

#include <gtest/gtest.h>

#include "tests/support/eventually.h"

namespace wits::test {
namespace {

constexpr int kBatch = 2;
constexpr std::chrono::milliseconds kBatchTime{200};

}  // namespace

Crowd::Crowd(int fights, const Connect& connect) {
  std::signal(SIGPIPE, SIG_IGN);  // httplib's client writes to servers that were just killed.
  for (int i = 0; i < fights; ++i) {
    Player& player = players_.emplace_back();
    player.fight = std::make_unique<Fight>(
        connect(i),
        FightOptions{.world = "match-" + std::to_string(i), .seed = i, .batch = kBatch});
    player.thread = std::jthread([&player](const std::stop_token& stop) { player.Play(stop); });
  }
}

void Crowd::Player::Play(const std::stop_token& stop) {
  while (!stop.stop_requested() && !failed) {
    const auto start = std::chrono::steady_clock::now();
    const absl::Status status = fight->PlayTo(fight->frame + kBatch);
    EXPECT_EQ(status, absl::OkStatus()) << fight->options.world;
    failed = !status.ok();
    const int64_t pause = (std::chrono::steady_clock::now() - start) / std::chrono::milliseconds(1);
    if (pause > longest_pause_ms) longest_pause_ms = pause;
    ++batches;
    std::this_thread::sleep_for(kBatchTime);
  }
}

bool Crowd::AwaitProgress() {
  std::vector<int> goals;
  goals.reserve(players_.size());
  // The batch under way may have been answered already.
  for (const Player& player : players_) goals.push_back(player.batches + 2);
  for (size_t i = 0; i < goals.size(); ++i) {
    const Player& player = players_[i];
    if (!Eventually([&] { return player.batches >= goals[i] || player.failed; }) || player.failed) {
      return false;
    }
  }
  return true;
}

std::chrono::milliseconds Crowd::TakeLongestPause() {
  int64_t longest = 0;
  for (Player& player : players_) longest = std::max(longest, player.longest_pause_ms.exchange(0));
  return std::chrono::milliseconds(longest);
}

void Crowd::ExpectUndisturbed(const std::function<PackChanges(const std::string&)>& changes) {
  for (Player& player : players_) player.thread.request_stop();
  for (Player& player : players_) player.thread.join();
  for (const Player& player : players_) {
    const Fight& fight = *player.fight;
    ExpectSameAsUndisturbed(fight, changes ? changes(fight.options.world) : PackChanges());
    EXPECT_GT(fight.wits.counts().reconnects, 0) << fight.options.world << " was never disturbed";
  }
}

}  // namespace wits::test
