#include <array>
#include <string>

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "tests/world/table.h"

namespace wits::test {
namespace {

constexpr char kShamans[] = R"(
skills:
  bonk: {range: 2}
  bolt: {range: 20, consider: [{input: distance, to: 16}]}
engines:
  nerve:
    inputs: {health: {terms: {low: Ramp 1 0}}}
    outputs: {fear: {terms: {high: 0.8}}}
    rules: [if health is low then fear is high]
archetypes:
  shaman:
    skills: [bonk, bolt]
    reaction: 0
    threat: {decay: 0, distance_k: 0}
    senses: {sight: 25}
    mood: {engine: nerve, inputs: {health: self.hp_pct}}
    mutations: {frenzy: {rate: 1000, duration: 8}}
    tactics:
      fight: chase
      run: {move: flee, when: self.hp_pct < 0.1}
  dreamer: {skills: [bonk], think: 1000}
)";

constexpr char kShamanAndHeroes[] = R"(
  entities { id: 1 identity { archetype: "shaman" } transform {} vitals { hp: 25 max_hp: 100 } }
  entities { id: 2 transform { position { x: 8 } } }
  entities { id: 3 transform { position { x: 14 } } }
  entities { id: 4 transform { position { x: -15 } } }
  events { damage { source: 2 target: 1 amount: 100 } }
  events { damage { source: 3 target: 1 amount: 50 } })";

struct Traced {
  v1::Reply reply;
  v1::Explanation explanation;
  bool answered = false;
};

Traced PlayTraced(Table& table, uint64_t entity, const std::string& text = "") {
  Traced traced;
  std::array inquiries = {world::Inquiry{entity, &traced.explanation}};
  table.world().Step(table.Next(text), traced.reply, Serial(), nullptr, inquiries);
  traced.answered = inquiries[0].answered;
  return traced;
}

TEST(Explaining, ATraceShowsTheThinkThatUsedASkillAndAfterwardsItIsOnCooldown) {
  Table table(kShamans);
  const v1::Explanation why = PlayTraced(table, 1, kShamanAndHeroes).explanation;
  EXPECT_FALSE(why.afresh());
  EXPECT_EQ(why.sequence(), 1);
  ASSERT_EQ(why.skills_size(), 2);
  EXPECT_EQ(why.skills(0).ruled_out(), "out of range");
  EXPECT_TRUE(why.skills(1).chosen());
  const v1::ConsiderationExplanation& distance = why.skills(1).terms().considerations(0);
  EXPECT_EQ(distance.input(), "distance");
  EXPECT_FLOAT_EQ(distance.value(), 8);
  EXPECT_FLOAT_EQ(distance.curve_value(), 0.5F);
  EXPECT_FLOAT_EQ(why.skills(1).score(), 0.5F);
  EXPECT_TRUE(why.tactics(0).chosen());
  EXPECT_FALSE(why.tactics(1).terms().when_holds());

  const v1::Explanation later = table.Explain(1);
  EXPECT_TRUE(later.afresh());
  EXPECT_EQ(later.skills(1).ruled_out(), "on cooldown");
}

TEST(Explaining, ItGivesWhatIsSensedAndTheBarThatAChallengerMustPass) {
  Table table(kShamans);
  table.Play(kShamanAndHeroes);
  const v1::Explanation why = PlayTraced(table, 1).explanation;
  ASSERT_EQ(why.senses().percepts_size(), 3);
  EXPECT_EQ(why.senses().percepts(0).reason(), "within its radius");
  EXPECT_EQ(why.senses().percepts(1).reason(), "within its cone");
  EXPECT_EQ(why.senses().percepts(2).reason(), "outside its cone");
  ASSERT_EQ(why.table_size(), 2);
  EXPECT_TRUE(why.table(0).chosen());
  EXPECT_FLOAT_EQ(why.table(0).final_threat(), 100 * 2);
  EXPECT_FLOAT_EQ(why.table(1).bar_factor(), 1.3F);
  EXPECT_FLOAT_EQ(why.table(1).bar(), 1.3F * 100 * 2);
}

TEST(Explaining, ItGivesMembershipsFiredRulesAndActiveMutations) {
  Table table(kShamans);
  table.Play(kShamanAndHeroes);
  const v1::Explanation why = PlayTraced(table, 1).explanation;
  EXPECT_FLOAT_EQ(why.mood().inputs(0).memberships(0).number(), 0.75F);
  EXPECT_EQ(why.mood().rules(0).name(), "if health is low then fear is high");
  EXPECT_FLOAT_EQ(why.mood().rules(0).number(), 0.75F);
  EXPECT_FLOAT_EQ(why.mood().outputs(0).number(), 0.8F);
  EXPECT_TRUE(why.mutations(0).active());
  EXPECT_FLOAT_EQ(why.mutations(0).seconds_left(), 8);
}

TEST(Explaining, AnInquiryWaitsForAThinkAndDoesNotCauseOne) {
  Table table(kShamans);
  table.Play(R"(entities { id: 1 identity { archetype: "dreamer" } transform {} })");
  EXPECT_FALSE(PlayTraced(table, 1).answered);
  EXPECT_TRUE(PlayTraced(table, 1, "events { interrupt { entity: 1 } }").answered);
}

TEST(Explaining, AskingChangesNoReplyAndNoState) {
  Table asked(kShamans);
  Table left_alone(kShamans);
  for (int frame = 0; frame < 30; ++frame) {
    const std::string text = frame == 0 ? kShamanAndHeroes : "";
    EXPECT_EQ(PlayTraced(asked, 1, text).reply.SerializeAsString(),
              left_alone.Play(text).SerializeAsString());
    asked.Explain(1);
  }
  EXPECT_EQ(asked.world().Save(), left_alone.world().Save());
}

}  // namespace
}  // namespace wits::test
