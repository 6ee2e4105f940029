// Replacing a pack under worlds that are being played.
#include "absl/strings/str_cat.h"
#include "tests/service/rig.h"
#include "tests/support/paths.h"

namespace wits::service {
namespace {

using test::Eventually;
using testing::HasSubstr;

// An ogre with one slow skill. `more` comes first, so that it shifts every index.
std::string SlowOgre(bool more) {
  return absl::StrCat("skills:\n", more ? "  bite: {range: 2}\n" : "",
                      "  smash: {range: 2, cooldown: 5}\narchetypes:\n",
                      more ? "  imp: {skills: [bite]}\n" : "",
                      "  ogre: {skills: [smash], aggression: active}\n");
}

class Reload : public testing::Test {
 protected:
  v1::PutPackResponse Put(const std::string& text) {
    return client::PutPack(server_->grpc_address(), PackRequest("ogres", text)).value();
  }

  std::string PackOfWorld(int index = 0) {
    v1::ListWorldsResponse list;
    EXPECT_TRUE(
        client::Call(server_->grpc_address(), {}, "ListWorlds", v1::ListWorldsRequest(), list)
            .ok());
    return list.worlds(index).pack_hash();
  }

  std::shared_ptr<Store> store_ = MemoryStore();
  std::unique_ptr<Server> server_ = StartServer({.checkpoint_every = kAtOnce, .store = store_});
};

TEST_F(Reload, AWorldKeepsItsThreatAndCooldownsByName) {
  Put(SlowOgre(false));
  Line line(*server_);
  ASSERT_TRUE(line.Open(OpenOf("w")).ok());
  v1::ExplainRequest explain;
  explain.set_world("w");
  explain.set_entity(kOgre);
  std::vector<uint64_t> smashes;
  for (uint64_t sequence = 1; sequence <= 80; ++sequence) {
    v1::Frame frame = Snapshot(sequence);
    if (sequence == 1) {
      v1::Damage& damage = *frame.add_events()->mutable_damage();
      damage.set_source(kHero);
      damage.set_target(kOgre);
      damage.set_amount(40);
    }
    const v1::Reply reply = line.Step(frame).value();
    if (std::ranges::any_of(reply.commands(), &v1::Command::has_use_skill))
      smashes.push_back(sequence);
    if (sequence != 25) continue;
    const float threat = line.transport().Explain(explain).value().table(0).threat();
    EXPECT_GT(threat, 0);
    const std::string hash = Put(SlowOgre(true)).pack().hash();
    EXPECT_EQ(PackOfWorld(), hash);
    EXPECT_EQ(line.transport().Explain(explain).value().table(0).threat(), threat);
  }
  ASSERT_THAT(smashes, testing::ElementsAre(testing::Lt(25), testing::Gt(25)));
  EXPECT_GE((smashes[1] - smashes[0]) * kTickUs, 5'000'000);
}

TEST_F(Reload, AWorldWaitsUntilNoneOfARemovedArchetypeIsAlive) {
  Line line(*server_);
  ASSERT_TRUE(line.Open(OpenOf("w")).ok());
  ASSERT_TRUE(line.Step(Snapshot(1)).ok());
  const v1::PutPackResponse put = Put("archetypes: {troll: {}}");
  EXPECT_THAT(put.worlds_waiting(), testing::ElementsAre(HasSubstr("\"ogre\"")));
  EXPECT_EQ(PackOfWorld(), TestPack()->hash);
  ASSERT_TRUE(line.Step(Snapshot(2, /*ogres=*/0)).ok());
  EXPECT_TRUE(Eventually([&] { return PackOfWorld() == put.pack().hash(); }));
}

TEST_F(Reload, AWorldMayAskToKeepItsPack) {
  v1::Open open = OpenOf("keeps");
  open.set_keep_pack(true);
  ASSERT_TRUE(Line(*server_).Open(open).ok());
  ASSERT_TRUE(Line(*server_).Open(OpenOf("moves")).ok());
  const std::string hash = Put(test::OgresText(1)).pack().hash();
  EXPECT_EQ(PackOfWorld(0), TestPack()->hash);
  EXPECT_EQ(PackOfWorld(1), hash);
}

TEST_F(Reload, APackPutOrDeletedOnOneServerReachesTheWorldsOfAnother) {
  const auto other = StartServer({.store = store_});
  ASSERT_TRUE(Line(*server_).Open(OpenOf("w")).ok());
  const auto put = client::PutPack(other->grpc_address(), PackRequest("ogres", test::OgresText(1)));
  EXPECT_TRUE(Eventually([&] { return PackOfWorld() == put.value().pack().hash(); }));
  ASSERT_EQ(HttpCall(*other, "DeletePack", R"({"name": "ogres"})").status, 200);
  EXPECT_TRUE(Eventually([&] { return PackOfWorld() == TestPack()->hash; }));
}

TEST_F(Reload, SavedFilesAreLoadedUnlessTheyHaveMistakes) {
  const test::TempFolder folder;
  const auto path = folder.Write("my packs/ogres/ogres.yaml", test::OgresText()).parent_path();
  server_ = Server::Start({.pack_paths = {path}, .reload_every = kAtOnce, .quiet = true}).value();
  ASSERT_TRUE(Line(*server_).Open(OpenOf("w")).ok());

  folder.Write("my packs/ogres/ogres.yaml", "archetypes: {ogre: {sped: 3}}");
  ASSERT_TRUE(Eventually(
      [&] { return Metric(*server_, R"(wits_pack_loads_total{result="refused"})") > 0; }));
  EXPECT_EQ(PackOfWorld(), TestPack()->hash);

  // Many editors save under another name, and then rename.
  std::filesystem::rename(folder.Write("my packs/ogres/.new", test::OgresText(1)),
                          path / "ogres.yaml");
  const std::string hash = test::OgresPack(1)->hash;
  EXPECT_TRUE(Eventually([&] { return PackOfWorld() == hash; }));
}

// Each file is a link into ..data, which is a link that is swapped for another.
TEST_F(Reload, AKubernetesConfigMapIsAPack) {
  const test::TempFolder folder;
  const std::filesystem::path path = folder.path() / "ogres";
  const auto publish = [&](int edition) {
    const std::string hidden = "..edition" + std::to_string(edition);
    folder.Write("ogres/" + hidden + "/ogres.yaml", test::OgresText(edition));
    std::filesystem::create_directory_symlink(hidden, path / "..data_tmp");
    std::filesystem::rename(path / "..data_tmp", path / "..data");
  };
  publish(0);
  std::filesystem::create_symlink("..data/ogres.yaml", path / "ogres.yaml");
  server_ = Server::Start({.pack_paths = {path}, .reload_every = kAtOnce, .quiet = true}).value();
  ASSERT_TRUE(Line(*server_).Open(OpenOf("w")).ok());
  publish(1);
  const std::string hash = test::OgresPack(1)->hash;
  EXPECT_TRUE(Eventually([&] { return PackOfWorld() == hash; }));
}

}  // namespace
}  // namespace wits::service
