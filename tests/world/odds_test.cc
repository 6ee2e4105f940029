// What is left to chance, counted over many agents and seeds.
#include <algorithm>
#include <array>
#include <cmath>
#include <map>
#include <string>
#include <tuple>

#include <gtest/gtest.h>

#include "absl/strings/str_cat.h"
#include "absl/strings/substitute.h"
#include "tests/world/table.h"

namespace wits::test {
namespace {

constexpr int kHerd = 100;
constexpr int kSeeds = 8;
constexpr int kTrials = kHerd * kSeeds;

// The ids up to `size` are orcs, who all stand 1 m from a hero.
v1::Frame HerdFrame(int size) {
  v1::Frame frame = FrameOf("sequence: 1 entities { id: 9999 transform { position { x: 1 } } }");
  for (int id = 1; id <= size; ++id) {
    v1::Entity& orc = *frame.add_entities();
    orc.set_id(id);
    orc.mutable_identity()->set_archetype("orc");
    orc.mutable_transform();
  }
  return frame;
}

// Calls `visit` with each command of a herd's first `seconds`, for every seed.
template <typename Visit>
void WatchHerds(const std::string& yaml, int frames_a_second, int seconds, const Visit& visit) {
  world::Setup setup = SetupOf(yaml);
  for (setup.seed = 1; setup.seed <= kSeeds; ++setup.seed) {
    Table table(setup);
    v1::Frame frame = HerdFrame(kHerd);
    for (int64_t i = 1; i <= frames_a_second * seconds + 1; ++i) {
      const v1::Reply reply = table.Send(frame);
      for (const v1::Command& command : reply.commands()) visit(command);
      frame.Clear();
      frame.set_sequence(i + 1);
      frame.set_acknowledged(i);
      frame.set_time_us(i * 1'000'000 / frames_a_second);
    }
  }
}

// Within four standard deviations of the binomial distribution.
void ExpectShare(int count, double odds) {
  EXPECT_NEAR(count, kTrials * odds, 4 * std::sqrt(kTrials * odds * (1 - odds)));
}

TEST(Mutations, StrikeAtTheirRateWhateverTheFrameRateAndTheThinkRate) {
  constexpr char kPack[] = R"(
archetypes:
  orc: {think: $0, tactics: {stand: hold}, mutations: {berserk: {rate: $1, duration: 60}}})";
  for (const auto& [frames_a_second, think, rate] : std::to_array<std::tuple<int, double, double>>(
           {{10, 0.1, 0.35}, {60, 0.1, 0.35}, {60, 0, 0.35}, {10, 0.1, 1.2}, {10, 0.25, 0.1}})) {
    SCOPED_TRACE(absl::StrCat(frames_a_second, " frames, think ", think, ", rate ", rate));
    int struck = 0;
    WatchHerds(absl::Substitute(kPack, think, rate), frames_a_second, 2,
               [&](const v1::Command& command) { struck += command.has_mutate() ? 1 : 0; });
    ExpectShare(struck, 1 - std::exp(-2 * rate));
  }
}

// The numbers that the mutations below change, as an orc's explanation shows them.
std::array<float, 3> MutableNumbers(const Table& table) {
  const v1::Explanation mind = table.Explain(1);
  return {mind.tactics(0).score(), mind.senses().radius(), mind.table(0).distance_factor()};
}

TEST(Mutations, ThatOverlapEndInAnyOrderAndLeaveEveryNumberExactlyAsItWas) {
  constexpr char kPack[] = R"(
archetypes:
  orc:
    traits: {bold: {spread: 0.2, min: 0.1}}
    senses: {radius: 9.7 + trait.bold}
    threat: {distance_k: 3.3}
    tactics: {stand: {move: hold, weight: 0.7 * trait.bold}}
    mutations:
      a: {rate: 1000, when: time > 0.15, duration: $0, scale: {tactics.stand.weight: 1.1, senses.radius: 0.3}}
      b: {rate: 1000, when: time > 0.25, duration: $1, scale: {tactics.stand.weight: 0.7}, set: {threat.distance_k: 9}}
      c: {rate: 1000, when: time > 0.35, duration: $2, set: {senses.radius: 30, threat.distance_k: 0}})";
  std::array durations = {1, 2, 3};
  std::map<std::string, int> orders;
  do {
    Table table(absl::Substitute(kPack, durations[0], durations[1], durations[2]));
    table.Send(HerdFrame(1));
    const std::array<float, 3> before = MutableNumbers(table);
    for (int i = 0; i < 8; ++i) table.Play();
    ASSERT_EQ(table.Explain(1).decision().mutations_size(), 3);
    for (size_t i = 0; i < before.size(); ++i) EXPECT_NE(MutableNumbers(table)[i], before[i]);
    std::string order;
    for (int i = 0; i < 30; ++i) {
      const v1::Reply reply = table.Play();
      for (const v1::Command& command : reply.commands()) order += command.mutate().mutation();
    }
    ++orders[order];
    EXPECT_EQ(MutableNumbers(table), before) << order;
  } while (std::ranges::next_permutation(durations).found);
  EXPECT_EQ(orders.size(), 6U);
}

TEST(Traits, AreDrawnForEachAgentWithTheirMeanAndSpread) {
  double sum = 0;
  double squares = 0;
  int within_one_spread = 0;
  WatchHerds(R"(
archetypes:
  orc:
    traits: {size: {mean: 10, spread: 2, max: 99}}
    triggers: [{event: spawned, do: [{signal: {name: size, value: trait.size - 10, radius: 0}}]}])",
             10, 0, [&](const v1::Command& command) {
               if (!command.has_signal()) return;
               const double deviation = command.signal().value();
               sum += deviation;
               squares += deviation * deviation;
               within_one_spread += std::abs(deviation) < 2 ? 1 : 0;
             });
  EXPECT_NEAR(sum / kTrials, 0, 4 * 2 / std::sqrt(kTrials));
  EXPECT_NEAR(std::sqrt(squares / kTrials), 2, 4 * 2 / std::sqrt(2 * kTrials));
  ExpectShare(within_one_spread, 0.6827);
}

TEST(Chances, OfTriggersActionsAlternativesAndAimAreAsWritten) {
  std::map<std::string, int> seen;
  WatchHerds(R"(
skills: {shoot: {accuracy: 0.8, cooldown: 60}}
archetypes:
  orc:
    skills: [shoot]
    triggers:
      - {event: spawned, chance: 0.3, do: [{emote: trigger}]}
      - {event: spawned, chance: 0.5, do: [{emote: both, chance: 0.5}]}
      - {event: spawned, do: [{one_of: [{emote: usual}, {emote: rare, chance: 0.2}]}]})",
             10, 1, [&](const v1::Command& command) {
               if (command.has_emote()) ++seen[command.emote().name()];
               if (command.use_skill().wide()) ++seen["wide"];
             });
  ExpectShare(seen["trigger"], 0.3);
  ExpectShare(seen["both"], 0.25);
  ExpectShare(seen["rare"], 0.2);
  EXPECT_EQ(seen["usual"] + seen["rare"], kTrials);
  ExpectShare(seen["wide"], 0.2);
}

}  // namespace
}  // namespace wits::test
