// A world to send frames to, written as protobuf text.
#pragma once

#include <memory>
#include <string>

#include "wits/v1/service.pb.h"
#include "world/world.h"

namespace wits::test {

inline constexpr char kOgres[] = R"(
attributes: {wetness: 0}
skills: {swing: {range: 2, cooldown: 1}, bolt: {range: 20, windup: 5}}
archetypes:
  ogre: {skills: [swing], stats: {ap: 1, def: 1}}
  mage: {skills: [bolt]}
director: {stages: {normal: {monsters: [{archetype: ogre}]}}}
)";

// Entity 1 is an ogre, and entity 2 a hero who stands 8 m from it.
inline constexpr char kOgreAndHero[] = R"(
  entities { id: 1 identity { archetype: "ogre" } transform {} }
  entities { id: 2 transform { position { x: 8 } } })";

std::shared_ptr<const pack::Pack> PackOf(const std::string& yaml);
world::Setup SetupOf(const std::string& yaml, const std::string& open = "");
v1::Frame FrameOf(const std::string& text);

class Table {
 public:
  explicit Table(const std::string& yaml = kOgres) : Table(SetupOf(yaml)) {}
  explicit Table(const world::Setup& setup) : world_(std::make_unique<world::World>(setup)) {}

  // The next frame, a tenth of a second after the last.
  v1::Frame Next(const std::string& text = "") const;
  v1::Reply Send(const v1::Frame& frame);
  v1::Reply Play(const std::string& text = "") { return Send(Next(text)); }

  // Replaces the world with one restored from `saved`, with another pack if one is given.
  absl::Status Restore(const std::string& saved, const std::string& yaml = "");
  v1::Explanation Explain(uint64_t entity) const;
  world::World& world() { return *world_; }

 private:
  std::unique_ptr<world::World> world_;
};

}  // namespace wits::test
