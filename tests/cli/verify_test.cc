// The verifier must notice each way in which a world could fail to be a pure function.
#include "cli/scenario/verify.h"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "clients/cpp/client.h"
#include "clients/cpp/local_transport.h"
#include "nav/terrain.h"
#include "pack/load.h"
#include "scoring/vector_target.h"

namespace wits::scenario {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using world::World;

std::shared_ptr<const pack::Pack> OgreWith(const std::string& keys) {
  const std::string text =
      "skills: {swing: {range: 2}}\narchetypes: {ogre: {skills: [swing], " + keys + "}}";
  return pack::LoadPack({{{"pack.yaml", text}}}).value().pack;
}

// Ten frames, at 0, 0.1, ... An ogre is hit in the third.
class Verifier : public testing::Test {
 protected:
  void SetUp() override {
    client::Client wits(Recorded(client::LocalTransport(setup.pack), recording), {});
    wits.Update(1).mutable_identity()->set_archetype("ogre");
    wits.Move(1, {});
    wits.Move(2, {1, 0, 0});
    for (int frame = 0; frame < 10; ++frame) {
      if (frame == 2) wits.Damage(2, 1, 50);
      ASSERT_EQ(wits.EndFrame(frame * 100'000), absl::OkStatus());
    }
  }

  std::string Verdict(const std::vector<Variant>& variants) {
    return std::string(Verify(setup, recording, "on the server", variants).message());
  }

  const world::Setup setup = {.pack = OgreWith("aggression: passive"),
                              .terrain = nav::Terrain::OpenPlane()};
  Recording recording;
};

TEST_F(Verifier, PassesAPureWorldInEveryStandardWay) {
  const std::string target = scoring::VectorTarget();
  const std::vector<Variant> variants = StandardVariants(setup).value();
  EXPECT_EQ(variants.size(), 5 + scoring::VectorTargets().size() - 1);
  recording.replies[4].set_durable_sequence(99);
  EXPECT_EQ(Verdict(variants), "");
  EXPECT_EQ(scoring::VectorTarget(), target);
}

TEST_F(Verifier, NamesTheFirstFrameAndFieldInWhichARecordedReplyDiffers) {
  recording.replies[2].mutable_decisions(0)->set_target(7);
  recording.replies[5].set_time_us(1);
  EXPECT_THAT(Verdict({}), AllOf(HasSubstr("in frame 3, at 0.2 s, the reply differs on the server"),
                                 HasSubstr("decisions[0].target: 2 -> 7")));
}

TEST_F(Verifier, NoticesStateThatNoReplyShowsYet) {
  const auto restore_wrongly = [&](std::unique_ptr<World>& world) {
    if (world->sequence() != 5) return absl::OkStatus();
    World other(setup);
    v1::Reply reply;
    for (int i = 0; i < 5; ++i) {
      v1::Frame frame = recording.frames[i];
      for (v1::Event& event : *frame.mutable_events()) event.mutable_damage()->set_amount(51);
      other.Step(frame, reply);
    }
    world = World::Restore(other.Save(), setup.pack, setup.terrain).value();
    return absl::OkStatus();
  };
  EXPECT_THAT(Verdict({{"after a bad restore", nullptr, "", restore_wrongly}}),
              AllOf(HasSubstr("in frame 6, at 0.5 s, the saved state differs after a bad restore"),
                    HasSubstr("modified: ")));
}

TEST_F(Verifier, NoticesAWorldThatDecidesDifferently) {
  const auto provoke = [&](std::unique_ptr<World>& world) {
    world = World::Restore(world->Save(), OgreWith("aggression: active"), setup.terrain).value();
    return absl::OkStatus();
  };
  EXPECT_THAT(Verdict({{"when provoked", nullptr, "", provoke}}),
              HasSubstr("in frame 1, at 0 s, the reply differs when provoked"));
}

TEST_F(Verifier, FailsWithNothingToCompare) {
  recording = {};
  EXPECT_THAT(Verdict({}), HasSubstr("recorded 0 frames"));
}

}  // namespace
}  // namespace wits::scenario
