// A small game whose every frame follows from its seed, so that a disturbed run can be compared
// with an undisturbed one.
#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <string>
#include <vector>

#include "clients/cpp/client.h"
#include "pack/pack.h"

namespace wits::test {

// The text of the pack "ogres". Each edition fights a little differently.
std::string OgresText(int edition = 0);
std::shared_ptr<const pack::Pack> OgresPack(int edition = 0);

inline constexpr char kMoodyOgres[] =
    "archetypes: {ogre: {aggression: active, mutations: {frenzy: {rate: 100, duration: 1}}}}";

struct FightOptions {
  std::string world = "w";
  std::string run = "first";
  int seed = 0;
  int batch = 1;  // Frames that PlayTo sends before it waits.
  bool record = false;
  client::ClientOptions client;
};

// Heroes pace behind a wall and take turns to hit ever harder, so the ogres keep changing targets
// and paths.
class Fight {
 public:
  static constexpr int kHeroes = 3;
  static constexpr int kOgres = 6;

  explicit Fight(std::unique_ptr<client::Transport> transport, FightOptions chosen = {});

  // Sends frames without waiting for their replies.
  absl::Status Send(int frames);
  absl::Status PlayTo(int last);

  const FightOptions options;
  client::Client wits;
  int frame = 0;
  std::vector<std::string> heard;  // Every reply, serialized without what is durable.
  uint64_t durable = 0;
  int commands = 0;

 private:
  absl::Status Collect();
};

// By the frame after which each took over.
using PackChanges = std::multimap<int, std::shared_ptr<const pack::Pack>>;

// Plays the same fight in this process, and fails the test at the first reply that differs.
void ExpectSameAsUndisturbed(const Fight& fight, const PackChanges& changes = {});

}  // namespace wits::test
