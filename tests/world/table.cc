#include "tests/world/table.h"

#include <google/protobuf/text_format.h>
#include <gtest/gtest.h>

#include "base/status.h"
#include "nav/terrain_cache.h"
#include "pack/load.h"

namespace wits::test {

std::shared_ptr<const pack::Pack> PackOf(const std::string& yaml) {
  const pack::SourceFile file = {"pack.yaml", yaml};
  return pack::LoadPack({&file, 1}).value().pack;
}

world::Setup SetupOf(const std::string& yaml, const std::string& open) {
  v1::Open message;
  EXPECT_TRUE(google::protobuf::TextFormat::ParseFromString(open, &message));
  nav::TerrainCache terrains;
  return world::SetupFor(message, PackOf(yaml), terrains, {}).value();
}

v1::Frame FrameOf(const std::string& text) {
  v1::Frame frame;
  EXPECT_TRUE(google::protobuf::TextFormat::ParseFromString(text, &frame)) << text;
  return frame;
}

v1::Frame Table::Next(const std::string& text) const {
  v1::Frame frame;
  frame.set_sequence(world_->sequence() + 1);
  frame.set_time_us(world_->time_us() + 100'000);
  frame.MergeFrom(FrameOf(text));
  return frame;
}

v1::Reply Table::Send(const v1::Frame& frame) {
  v1::Reply reply;
  world_->Step(frame, reply);
  return reply;
}

absl::Status Table::Restore(const std::string& saved, const std::string& yaml) {
  const world::Setup setup = world_->setup();
  WITS_ASSIGN_OR_RETURN(
      world_,
      world::World::Restore(saved, yaml.empty() ? setup.pack : PackOf(yaml), setup.terrain));
  return absl::OkStatus();
}

v1::Explanation Table::Explain(uint64_t entity) const {
  v1::Explanation explanation;
  EXPECT_EQ(world_->Explain(entity, explanation), absl::OkStatus());
  return explanation;
}

}  // namespace wits::test
