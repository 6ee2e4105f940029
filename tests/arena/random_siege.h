// A small siege drawn from a seed: a lane, towers, heroes who play to annoy, and monsters whose
// threat settings are all defaults.
#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <vector>

#include "clients/arena/arena.h"
#include "nav/terrain_cache.h"

namespace wits::arena {

class RandomSiege {
 public:
  static constexpr Micros kFrame = kSecond / 10;

  enum class Style : uint8_t { kShuffle, kKite, kSnipe };

  // How one monster has fared.
  struct Record {
    std::string archetype;
    std::vector<Vec3> track;
    bool killed = false;
    bool reached_nexus = false;
    bool stuck = false;
    Micros last_hit = 0;   // That it landed.
    float nearest = 1e9F;  // That it has been to the nexus.
    Micros last_gain = 0;  // A hit, or a step nearer than that.
    Micros longest_lull = 0;
    // Spent within reach of two or more shuffling heroes, and its changes of target meanwhile.
    Micros in_melee = 0;
    std::vector<Micros> switches;  // When, in that time.
    uint64_t target = 0;
  };

  // `terrains` lets sieges share a bake.
  RandomSiege(uint64_t seed, nav::TerrainCache& terrains);

  absl::Status Play(Micros duration);

  const Arena& arena() const { return arena_; }
  const std::map<uint64_t, Record>& monsters() const { return monsters_; }
  int problems() const { return problems_; }

 private:
  struct Hero {
    uint64_t id = 0;
    Style style = Style::kShuffle;
    uint64_t target = 0;
    Micros next_move = 0;
    Micros next_hit = 0;
  };

  float Draw(float min, float max);
  int DrawWhole(int min, int max);
  uint64_t Add(const std::string& kind, Vec3 position, float hp, float ap, Vec3 box = {});
  void AddTowers();
  void AddMonsters();
  void AddHeroes();

  const Body* NearestMonster(const Body& body, float range) const;
  void WalkTo(const Body& body, Vec3 place);
  void PlayHero(Hero& hero);
  void PlayTowers();
  void Watch(const Body& monster, Record& record);

  const uint64_t seed_;
  uint64_t draws_ = 0;
  uint64_t next_id_ = 1;
  client::Client wits_;
  Arena arena_;
  uint64_t nexus_ = 0;
  std::vector<uint64_t> towers_;
  std::vector<Hero> heroes_;
  std::map<uint64_t, Record> monsters_;
  int problems_ = 0;
};

}  // namespace wits::arena
