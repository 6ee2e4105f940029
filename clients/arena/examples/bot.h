// A stand-in for a player: a body that walks, and whose blows keep time at any frame rate.
#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

#include "base/time.h"
#include "base/vec3.h"
#include "clients/arena/arena.h"

namespace wits::arena {

// Counts from when it was due, not from the frame that noticed.
class Rhythm {
 public:
  explicit Rhythm(Micros period) : period_(period) {}

  // Whether a period has passed since it last returned true.
  bool Tick(Micros now);
  int64_t ticks() const { return ticks_; }

 private:
  Micros period_;
  Micros due_ = 0;
  int64_t ticks_ = 0;
};

struct BotRole {
  std::string_view class_name;
  float hp = 100;
  float ap = 0;
  float def = 0;
  float range = 1.5F;      // Metres, of its attack or heal.
  Micros swing = kSecond;  // Between them.
  float threat = 1;        // Multiplies the threat of its damage.
};

class Bot {
 public:
  static constexpr float kRun = 5;  // Metres a second.

  // Puts its body in the arena.
  Bot(Arena& arena, uint64_t id, const BotRole& role, Vec3 position, uint64_t seed);

  // Call it in each frame, until it returns that the bot is within `near_enough` metres.
  bool GoTo(Vec3 place, float speed, float near_enough = 0.5F);
  void Halt();
  // Each does nothing unless the other is in reach and the last swing is over.
  bool Strike(const Body& enemy);
  bool Heal(const Body& patient);
  // Closes in as far as it must, and strikes.
  void Attack(const Body& enemy);

  bool Reaches(const Body& other, float share_of_range = 1) const;
  int64_t swings() const { return swings_.ticks(); }
  uint64_t id() const { return id_; }
  const BotRole& role() const { return role_; }
  const Body& body() const { return *arena_.Find(id_); }

 private:
  float Luck() const;

  Arena& arena_;
  uint64_t id_;
  BotRole role_;
  uint64_t seed_;
  Rhythm swings_;
  std::optional<Vec3> bound_for_;
  float speed_ = 0;
};

}  // namespace wits::arena
