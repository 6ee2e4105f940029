// The measures of flapping and idling, against replies that the test writes.
#include "clients/arena/examples/chronicle.h"

#include <string>

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "clients/arena/examples/bot.h"
#include "tests/arena/game.h"

namespace wits::arena {
namespace {

class AnOgre : public testing::Test {
 protected:
  AnOgre() { game_.Add(1, {0, 0, 0}, {}, "identity {archetype: 'ogre'}"); }

  // Gives that reply, and plays on for that long.
  void Play(const std::string& reply, float seconds) {
    game_.script.next = Parse<v1::Reply>(reply);
    for (const Micros end = game_.arena.now() + ToMicros(seconds); game_.arena.now() < end;) {
      ASSERT_EQ(game_.arena.EndFrame(), absl::OkStatus());
      chronicle_.Record(game_.arena);
      game_.arena.Simulate(game_.arena.now() + kTick);
    }
  }
  void Fight(const std::string& tactic, float seconds) {
    Play("decisions {entity: 1 mode: MODE_COMBAT tactic: '" + tactic + "'}", seconds);
  }
  const Conduct& conduct() const { return chronicle_.conduct(); }

 private:
  Game game_;
  Chronicle chronicle_;
};

TEST_F(AnOgre, FlapsByGoingBackToATacticWithinTwoSeconds) {
  Fight("charge", 1);
  Fight("hide", 2);
  Fight("charge", 0.5F);
  Fight("flee", 1.4F);
  EXPECT_EQ(conduct().flaps, 0);
  Fight("hide", 1);
  EXPECT_EQ(conduct().flaps, 1);
  EXPECT_THAT(conduct().first_lapses, testing::Contains("4.90 s: ogre 1 flaps back to hide"));
}

TEST_F(AnOgre, IsIdleOnceForEachSpellOfOverFiveSecondsInAFight) {
  Play("decisions {entity: 1 mode: MODE_LIFE}", 10);
  Fight("charge", 4.9F);
  EXPECT_EQ(conduct().idle_spells, 0);
  Play("", 5.1F);
  EXPECT_EQ(conduct().idle_spells, 1);
  EXPECT_EQ(conduct().longest_pause, 10 * kSecond);
  Play("commands {entity: 1 use_skill {skill: 'club'}}", 6);
  EXPECT_EQ(conduct().idle_spells, 2);
}

TEST_F(AnOgre, IsNotIdleWhileItWalksWindsUpOrLooksAround) {
  Fight("charge", 4);
  Play("commands {entity: 1 move {speed: 2 path {x: 10}}}", 8);
  Play("commands {entity: 1 telegraph {skill: 'club' duration: 5}}", 9);
  Play("commands {entity: 1 face {direction {x: -1}}}", 4);
  EXPECT_EQ(conduct().idle_spells, 0);
}

TEST_F(AnOgre, IsIdleThoughItIsToldToMoveIfItGetsNowhere) {
  Fight("charge", 1);
  Play("commands {entity: 1 move {speed: 0.1 path {x: 10}}}", 5);
  EXPECT_EQ(conduct().idle_spells, 1);
}

TEST(Rhythm, KeepsTimeAtAnyFrameRate) {
  for (const int fps : {10, 20, 60}) {
    Rhythm rhythm(kSecond * 3 / 4);
    for (int64_t frame = 0; frame < 30 * fps; ++frame) rhythm.Tick(frame * kSecond / fps);
    EXPECT_EQ(rhythm.ticks(), 40) << fps;
  }
}

}  // namespace
}  // namespace wits::arena
