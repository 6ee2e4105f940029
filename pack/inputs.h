// Everything that an expression can read. To add an input, add a row to the table in inputs.cc and
// a case to world/choice/input_source.cc; the reference page follows from the table.
#pragma once

#include <cstdint>
#include <span>
#include <string_view>

#include "scoring/inputs.h"

namespace wits::pack {

enum class InputId : uint16_t {
  // Facts about an entity: self.NAME or target.NAME.
  kHp,
  kMaxHp,
  kHpShare,
  kMp,
  kMaxMp,
  kMpShare,
  kRadius,
  kKind,
  kClass,
  kFaction,
  kArchetype,
  kTier,
  kRace,
  kCasting,
  kCastingSkill,
  kHas,
  kStacks,
  kTimeLeft,
  kTagged,
  kAttribute,  // Has no row: the pack names them. Input::index is its place in Pack::attributes.

  // Between the agent and its target.
  kThreat,
  kFinalThreat,
  kDamageDone,
  kHealingDone,
  kVisible,
  kIsCurrent,
  kDistance,
  kGap,
  kFacingAngle,

  // About a spot that a position query is scoring.
  kSpotCover,
  kSpotVisible,
  kSpotDistance,
  kSpotTargetDistance,
  kSpotPathDistance,
  kSpotFlankAngle,
  kSpotCrowding,

  // The agent's own.
  kTactic,
  kWeapon,
  kTimeInCombat,
  kTimeInTactic,
  kSinceSkill,
  kEnemiesWithin,
  kAlliesWithin,

  // The world's.
  kTime,
  kStage,
  kLevel,
  kRandom,
};

// Set in scoring::Input::id when a fact is about the target.
inline constexpr uint16_t kOfTarget = 0x8000;

// What must exist for an input to be read. Each scope includes those before it.
enum class Scope : uint8_t {
  kWorld,   // The director's expressions.
  kAgent,   // Tunable numbers.
  kTarget,  // Conditions, weights and considerations of the four choices.
  kSpot,    // Those of a tactic's `position`.
};

enum class Parameter : uint8_t {
  kNone,    // Written without brackets.
  kEmpty,   // Written with empty brackets.
  kNumber,  // Comes as a column.
  kName,    // In quotes; Input::index is its Symbol.
  kSkill,   // In quotes; Input::index is its place in Archetype::skills.
};

struct InputSpec {
  InputId id;
  // A name that starts with "." is a fact, read as self.NAME (kAgent) or target.NAME (kTarget).
  std::string_view name;
  scoring::Type type;
  Scope scope;
  Parameter parameter;
  bool costly;
  std::string_view meaning;
};

std::span<const InputSpec> Inputs();

}  // namespace wits::pack
