// An arena behind a real client, with replies written by the test.
#pragma once

#include <deque>
#include <memory>
#include <string>
#include <utility>
#include <vector>

#include <google/protobuf/text_format.h>
#include <gtest/gtest.h>

#include "absl/strings/str_join.h"
#include "clients/arena/arena.h"
#include "nav/level.h"

namespace wits::arena {

inline constexpr Micros kTick = kSecond / 20;

template <typename Message>
Message Parse(const std::string& text) {
  Message message;
  EXPECT_TRUE(google::protobuf::TextFormat::ParseFromString(text, &message)) << text;
  return message;
}

inline std::shared_ptr<const nav::Terrain> Bake(const std::vector<std::string>& rows,
                                                const nav::BakeSettings& settings = {}) {
  return nav::Terrain::Bake(nav::ParseLevel("test.grid", absl::StrJoin(rows, "\n")).value(),
                            settings)
      .value();
}

struct Script {
  v1::Reply next;  // Answers the next frame.
  v1::Frame last;
  bool silent = false;
};

class ScriptedTransport : public client::Transport {
 public:
  explicit ScriptedTransport(Script& script) : script_(script) {}

  void Connect(const v1::Open&) override {
    responses_.push_back(
        Parse<v1::PlayResponse>("opened {opening: OPENING_CREATED epoch: 1 next_sequence: 1}"));
  }
  void Send(const v1::Frame& frame) override {
    script_.last = frame;
    v1::Reply& reply = *responses_.emplace_back().mutable_reply();
    reply = std::exchange(script_.next, {});
    reply.set_sequence(frame.sequence());
    reply.set_time_us(frame.time_us());
  }
  absl::StatusOr<bool> Receive(v1::PlayResponse& response) override {
    if (responses_.empty() || script_.silent) return false;
    response = responses_.front();
    responses_.pop_front();
    return true;
  }
  void Wait(std::chrono::milliseconds) override {}
  absl::StatusOr<v1::Explanation> Explain(const v1::ExplainRequest&) override {
    return absl::UnimplementedError("");
  }
  absl::StatusOr<v1::FindPathResponse> FindPath(const v1::FindPathRequest&) override {
    return absl::UnimplementedError("");
  }
  absl::Status CloseWorld(const v1::CloseWorldRequest&) override { return absl::OkStatus(); }

 private:
  Script& script_;
  std::deque<v1::PlayResponse> responses_;
};

class Game {
 public:
  explicit Game(ArenaOptions options = {}) : arena(wits, std::move(options)) { arena.Simulate(0); }

  void Add(uint64_t id, Vec3 position, const Build& build = {}, const std::string& parts = "") {
    auto entity = Parse<v1::Entity>(parts);
    entity.set_id(id);
    ToWire(position, *entity.mutable_transform()->mutable_position());
    arena.Put(entity, build);
  }

  // Ends this frame with that reply, and simulates the next.
  void Answer(const std::string& reply) {
    script.next = Parse<v1::Reply>(reply);
    Run(1);
  }

  void Run(int frames) {
    for (int i = 0; i < frames; ++i) {
      ASSERT_EQ(arena.EndFrame(), absl::OkStatus());
      arena.Simulate(arena.now() + kTick);
    }
  }

  // Ends this frame, and returns it.
  const v1::Frame& Sent() {
    Run(1);
    return script.last;
  }

  const Body& operator[](uint64_t id) const { return *arena.Find(id); }

  Script script;
  client::Client wits{std::make_unique<ScriptedTransport>(script), Parse<v1::Open>("world: 'w'")};
  Arena arena;
};

inline constexpr char kWalkEast[] = "commands {id: 7 entity: 1 move {speed: 4 path {x: 10}}}";

}  // namespace wits::arena
