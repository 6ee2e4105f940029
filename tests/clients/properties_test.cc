// A random game, played once in peace and once through faults.
#include <random>
#include <set>

#include <gtest/gtest.h>

#include "tests/clients/network.h"
#include "tests/support/property.h"

namespace wits::client {
namespace {

constexpr uint64_t kOgres = 3;  // Ids from 1; the rest are heroes.
constexpr uint64_t kIds = 7;
constexpr int kFrames = 60;

// The same seed makes the same calls, whatever the replies are.
class RandomGame {
 public:
  RandomGame(uint32_t seed, Client& wits) : random_(seed), wits_(wits) {
    for (uint64_t id = 1; id <= kIds; ++id) Add(id);
    wits_.AddEvent().mutable_start_stage();
  }

  void PlayFrame() {
    for (uint32_t left = random_() % 6; left > 0; --left) Act();
    RC_ASSERT(wits_.EndFrame(now_ += kTick).ok());
  }

  // What the threat tables must be, by the game's own books.
  const std::map<uint64_t, Threats>& tables() const { return tables_; }

 private:
  Vec3 Somewhere() {
    return {static_cast<float>(random_() % 6), 0, static_cast<float>(random_() % 3)};
  }

  void Add(uint64_t id) {
    present_.insert(id);
    wits_.Move(id, Somewhere());
    if (id > kOgres) return;
    wits_.Update(id).mutable_identity()->set_archetype("ogre");
    tables_[id] = {};
  }

  void Remove(uint64_t id) {
    wits_.Remove(id);
    present_.erase(id);
    tables_.erase(id);
    for (auto& [ogre, table] : tables_) table.erase(id);
  }

  void Act() {
    const uint64_t id = 1 + random_() % kIds;
    const uint64_t ogre = 1 + random_() % kOgres;
    const uint32_t roll = random_() % 12;
    if (!present_.contains(id)) {
      Add(id);
    } else if (roll < 2) {
      Remove(id);
      if (roll == 0) Add(id);
    } else if (roll < 5) {
      wits_.Move(id, Somewhere());
    } else if (id > kOgres && present_.contains(ogre)) {
      wits_.Damage(id, ogre, static_cast<float>(roll));
      tables_[ogre][id] += static_cast<float>(roll);
    }
  }

  std::mt19937 random_;
  Client& wits_;
  int64_t now_ = 0;
  std::set<uint64_t> present_;
  std::map<uint64_t, Threats> tables_;
};

// Breaks the stream at any point, and now and then replaces the server with one that starts from
// either of two checkpoints.
class Gremlin {
 public:
  Gremlin(uint32_t seed, Network& network) : random_(seed), network_(network) {
    network.meddle = [this](Network::Point) { Meddle(); };
  }

 private:
  struct Checkpoint {
    uint64_t sequence = 0;
    std::string saved;
  };

  void Meddle() {
    const world::World* world = network_.host->world.get();
    const uint32_t roll = random_() % 100;
    if (roll < 4) {
      network_.Break();
    } else if (world != nullptr && (newer_.saved.empty() || roll < 14)) {
      older_ = std::exchange(newer_, {world->sequence(), world->Save()});
      if (older_.saved.empty()) older_ = newer_;
      network_.durable = older_.sequence;
    } else if (world != nullptr && roll < 17) {
      if (roll == 16) newer_ = older_;
      network_.Restore(newer_.saved);
    }
  }

  std::mt19937 random_;
  Network& network_;
  Checkpoint older_;
  Checkpoint newer_;
};

// Up to three frames are on their way at a time, which is too few for any to merge.
std::vector<std::string> RepliesTo(uint32_t seed, Network& network, ClientCounts& counts) {
  const auto wits = network.NewClient({.max_in_flight = 64});
  RandomGame game(seed, *wits);
  std::vector<std::string> all;
  for (int frame = 1; frame <= kFrames; ++frame) {
    network.lagging = frame % 3 != 0;
    game.PlayFrame();
    if (network.lagging) continue;
    for (v1::Reply& reply : Replies(*wits)) {
      reply.clear_durable_sequence();
      all.push_back(reply.ShortDebugString());
    }
  }
  counts = wits->counts();
  return all;
}

TEST(Properties, BreaksLostRepliesAndRestoresLeaveTheRepliesExactlyAsTheyWere) {
  int64_t reconnects = 0;
  test::ExpectProperty(
      [&](uint32_t game, uint32_t faults) {
        Network calm;
        Network stormy;
        const Gremlin gremlin(faults, stormy);
        ClientCounts counts;
        const std::vector<std::string> expected = RepliesTo(game, calm, counts);
        const std::vector<std::string> actual = RepliesTo(game, stormy, counts);
        RC_ASSERT(actual.size() == expected.size());
        for (size_t i = 0; i < actual.size(); ++i) RC_ASSERT(actual[i] == expected[i]);
        reconnects += counts.reconnects;
      },
      40);
  EXPECT_GT(reconnects, 200);
}

// Snapshots come of refusals, and of frames that pile up past the bound.
TEST(Properties, ThroughLagRefusalsAndBreaksEachEventCountsOnceAndForTheRightHolder) {
  int64_t snapshots = 0;
  test::ExpectProperty([&](uint32_t seed, bool bounded) {
    std::mt19937 random(seed);
    Network network;
    network.garble = [&](v1::Frame& frame) {
      const bool is_new = frame.sequence() > network.host->world->sequence();
      if (frame.complete()) {
        ++snapshots;
      } else if (is_new && random() % 10 == 0) {
        frame.mutable_motion()->add_x(1);
      }
    };
    const auto wits = network.NewClient({.max_kept_bytes = bounded ? size_t{0} : size_t{1} << 20,
                                         .max_in_flight = 1 + random() % 3});
    RandomGame game(seed, *wits);
    for (int frame = 0; frame < kFrames; ++frame) {
      if (random() % 6 == 0) network.lagging = !network.lagging;
      if (random() % 15 == 0) network.Break();
      game.PlayFrame();
      if (network.lagging || random() % 3 != 0) continue;
      for (const auto& [ogre, table] : game.tables()) RC_ASSERT(ThreatsOf(*wits, ogre) == table);
    }
    RC_ASSERT(wits->counts().resyncs == 0);
  });
  EXPECT_GT(snapshots, 100);
}

}  // namespace
}  // namespace wits::client
