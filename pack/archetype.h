// One kind of NPC, compiled. Lengths are metres, times are seconds, angles are degrees, and the
// values written here are the defaults of a pack.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "base/vec3.h"
#include "scoring/expression.h"
#include "scoring/scorer.h"
#include "scoring/selection.h"

namespace wits::pack {

// A name's place in Pack::symbols. 0 is "".
using Symbol = int32_t;
inline constexpr int32_t kNone = -1;

// A number that a designer may write as an expression: a constant, or one of the archetype's
// columns, which the world works out for each agent in each frame.
struct Tunable {
  float constant = 0;  // For a column, the key's default, used when the expression is undefined.
  int32_t column = kNone;
};

struct Column {
  std::string path;  // From the archetype, such as "skills.bolt.cooldown".
  scoring::Expression expression;
  // The key's range, to which values are clamped, and its default, which stands in for NaN.
  float min = 0;
  float max = 0;
  float fallback = 0;
};

// What tactics, weapons and skills have in common.
struct Option {
  std::string name;
  Symbol symbol = 0;
  int32_t rank = 0;
  scoring::Scorer scorer;
};

struct Weapon : Option {
  Tunable min_range{0};
  Tunable range{2};
  Tunable swap_time{0.5F};
};

struct Skill : Option {
  int32_t weapon = kNone;  // In Archetype::weapons.
  Tunable min_range{0};    // Its weapon's, unless it has a range of its own.
  Tunable range{2};        // Its weapon's, unless written.
  Tunable arc{180};
  Tunable cooldown{1};
  // The first of the archetype's skills that shares this one's cooldown; itself if none does.
  int32_t cooldown_owner = 0;
  Tunable cost{0};
  int32_t charges = 0;  // 0 is without limit.
  Tunable windup{0};
  Tunable channel{0};
  Tunable recovery{0};
  bool spell = false;
  bool while_moving = false;
  std::string cue;
  std::string bark;
};

enum class Movement : uint8_t { kHold, kChase, kKeepRange, kFlee, kPosition };

// Spots to stand on, and how to choose among them.
struct PositionQuery {
  enum class Points : uint8_t { kRing, kGrid, kCover };
  enum class Centre : uint8_t { kSelf, kTarget };

  Points points = Points::kRing;
  Centre around = Centre::kTarget;
  Tunable radius{8};
  Tunable spacing{1.5F};
  Tunable refresh{1};
  scoring::Scorer scorer;
};

struct Tactic : Option {
  Movement move = Movement::kChase;
  // The band of kKeepRange. A `range` of 0 is that of the skills that fit the weapon in hand; a
  // `min_range` of 0 is a third of the range, or the least at which those skills work.
  Tunable min_range{0};
  Tunable range{0};
  Tunable flee_distance{15};
  Tunable pace{1};              // Multiplies the archetype's speed.
  std::vector<uint8_t> allows;  // For each of the archetype's skills; all, unless written.
  Tunable min_time{0};
  Tunable cooldown{0};     // Counted from leaving it.
  bool once = false;       // In a fight.
  PositionQuery position;  // For kPosition.
};

// The parts of threat that are earned, and decay.
enum class ThreatPart : uint8_t { kDamage, kHeal, kAbility };
inline constexpr size_t kEarnedParts = 3;

enum class TauntImmunity : uint8_t { kNone, kArea, kAll };

struct ThreatRules {
  std::array<Tunable, kEarnedParts> weights{{{1}, {1}, {1}}};
  Tunable decay{1};
  Tunable heal_factor{0.5F};
  bool heal_split = false;
  Tunable goal{5};
  Tunable distance_k{10};
  Tunable distance_floor{3};
  std::vector<Tunable> priorities;  // For each of Pack::kinds.
  Tunable melee_range{3};
  Tunable switch_melee{1.1F};
  Tunable switch_ranged{1.3F};
  Tunable switch_out_of_reach{1};  // 0 turns it off.
  Tunable taunt_duration{3};
  Tunable taunt_bonus{100};
  Tunable taunt_fade{2};
  bool taunt_keeps = false;
  TauntImmunity taunt_immunity = TauntImmunity::kNone;
  int32_t taunt_top = 0;  // Obeys only a taunter among this many highest; 0 obeys any.
};

struct TargetRule {
  // Its weight is `by`. Absent when the archetype writes no rule: then final threat decides.
  std::optional<scoring::Scorer> scorer;
  bool strict = false;
  scoring::Pick pick;
};

struct Senses {
  Tunable radius{10};
  Tunable memory{10};
};

struct LeashRules {
  enum class Anchor : uint8_t { kHome, kCombatStart };

  Tunable radius{30};  // 0 is without limit.
  Anchor from = Anchor::kHome;
  bool when_alone = true;
  bool when_unreachable = true;
};

enum class LinkKind : uint8_t { kJump, kBlink, kLadder, kDoor };

struct Stats {
  double hp = 100;
  double ap = 0;
  double def = 0;
  double mp = 100;
};

// What a spawn command tells the engine. The archetype's own keys override its tier's.
struct Appearance {
  std::string asset;
  float scale = 1;
  bool mirror = false;
  std::string collision_group;  // Its faction, unless written.
  bool delay_collider = true;
};

enum class Aggression : uint8_t { kActive, kPassive };
enum class Timing : uint8_t { kWits, kEngine };

struct Archetype {
  std::string name;
  Symbol symbol = 0;
  int64_t id = 0;
  Symbol tier = 0;  // "normal", unless written.
  bool boss = false;
  Symbol race = 0;
  Symbol class_name = 0;
  std::vector<Symbol> tags;
  int32_t kind = 0;     // In Pack::kinds; "npc", unless written.
  std::string faction;  // "monsters", unless written.
  Stats stats;
  std::vector<float> attributes;  // Its defaults, for each of Pack::attributes.
  Appearance appearance;
  float spawn_weight = 1;  // Within its tier; 0 is spawned only by name.

  float radius = 0.4F;
  float height = 2;
  int32_t mesh = 0;  // In each level's BakeSettings::sizes.
  Tunable speed{4};
  bool flies = false;
  std::vector<float> area_costs;  // By area id, as nav::PathQuery takes them.
  uint32_t link_kinds = 0;        // A bit for each LinkKind that it can cross.
  int32_t goal_kind = kNone;      // In Pack::kinds.
  std::optional<Vec3> goal_point;

  Aggression aggression = Aggression::kActive;
  Senses senses;
  ThreatRules threat;
  LeashRules leash;

  Tunable think{0.1F};
  Tunable reaction_min{0.35F};
  Tunable reaction_max{0.35F};
  Timing timing = Timing::kWits;
  Tunable timing_timeout{5};

  TargetRule target;
  std::vector<Tactic> tactics;  // Never empty: `fight` chases with every skill.
  int32_t opening = kNone;
  std::vector<Weapon> weapons;  // In the order in which its skills first name them.
  std::vector<Skill> skills;
  Tunable momentum{1.25F};
  // Once it has swapped in a fight, it keeps a weapon until the target is this far outside the
  // weapon's band, or has been outside it for this long.
  Tunable weapon_margin{1};
  Tunable weapon_patience{2};
  scoring::Pick tactic_pick;
  scoring::Pick weapon_pick;
  scoring::Pick skill_pick;

  std::vector<Column> columns;

  bool marches() const { return goal_kind != kNone || goal_point.has_value(); }
};

}  // namespace wits::pack
