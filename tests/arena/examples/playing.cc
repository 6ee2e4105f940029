#include "tests/arena/examples/playing.h"

#include <string>

#include <gtest/gtest.h>

#include "clients/cpp/local_transport.h"
#include "nav/terrain_cache.h"
#include "pack/load.h"
#include "tests/support/paths.h"

namespace wits::arena {

Played PlayExample(const ExampleCase& example, const Engine& engine, uint64_t seed,
                   const std::function<void(const Arena&)>& watch) {
  static nav::TerrainCache terrains;
  std::vector<pack::SourceFile> files =
      pack::ReadPackFiles(test::SourcePath(std::string("packs/") + example.name)).value();
  if (engine.times_skills) files.push_back({"timing.yaml", "timing: engine"});
  const pack::LoadedPack loaded = pack::LoadPack(files).value();
  EXPECT_EQ(loaded.warnings, std::vector<std::string>());
  const pack::PackLevel& level = loaded.pack->levels.at(0);

  v1::Open open;
  open.set_world(example.name);
  open.set_seed(seed);
  client::Client wits(client::LocalTransport(loaded.pack, &terrains), open);
  const ArenaOptions options = {.delay = engine.delay,
                                .terrain = terrains.Get(*level.level, level.bake).value(),
                                .sizes = level.bake.sizes,
                                .timings = SkillTimingsOf(*loaded.pack),
                                .refusals = 0.1F,
                                .seed = seed};
  const std::unique_ptr<Example> game = example.make({wits, *loaded.pack, options, seed});
  absl::Status status;
  for (int64_t frame = 0; status.ok() && !game->over(); ++frame) {
    game->Play(frame * kSecond / engine.fps);
    status = game->EndFrame();
    if (watch) watch(game->arena());
  }
  EXPECT_EQ(status, absl::OkStatus());
  return {std::string(game->awaited()), game->story(), game->conduct()};
}

}  // namespace wits::arena
