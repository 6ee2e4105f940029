#include "world/choice/input_source.h"

#include <algorithm>
#include <bit>
#include <limits>

#include "base/angle.h"
#include "pack/inputs.h"
#include "world/movement/positions.h"
#include "world/senses/sensing.h"
#include "world/threat/threat.h"

namespace wits::world {
namespace {

using pack::InputId;

constexpr float kUndefined = std::numeric_limits<float>::quiet_NaN();
constexpr auto kForever = static_cast<float>(kLongestSeconds);

float Share(float part, float whole) {
  return whole > 0 ? std::clamp(part / whole, 0.0F, 1.0F) : 0;
}

// The statuses that answer to `name`: itself and, for a built-in one, those mapped onto it.
Status StatusNamed(const State& state, Row row, Symbol name) {
  const std::vector<pack::StatusRule>& rules = state.pack.statuses;
  const uint8_t effect = rules[name].built_in ? rules[name].effects : 0;
  Status sum = {.stacks = 0, .ends_at = 0};
  for (const Status& status : state.entities.statuses[row]) {
    const bool mapped =
        status.name < std::ssize(rules) && (rules[status.name].effects & effect) != 0;
    if (status.name != name && !mapped) continue;
    sum.stacks += status.stacks;
    sum.ends_at = std::max(sum.ends_at, status.ends_at);
  }
  return sum;
}

float Fact(const State& state, Row row, bool own, InputId id, int32_t index) {
  const Entities& entities = state.entities;
  const Vitals& vitals = entities.vitals[row];
  const pack::Archetype* archetype =
      entities.is_agent(row) ? &state.pack.archetypes[entities.archetype[row]] : nullptr;
  // Another agent's spending is being written in the same stage, so only its own may be read.
  const auto mp = [&] {
    return std::max(0.0F, vitals.mp - (own ? state.minds.action[row].mp_spent : 0));
  };
  switch (id) {
    case InputId::kHp:
      return std::max(vitals.hp, 0.0F);
    case InputId::kMaxHp:
      return vitals.max_hp;
    case InputId::kHpShare:
      return Share(vitals.hp, vitals.max_hp);
    case InputId::kMp:
      return mp();
    case InputId::kMaxMp:
      return vitals.max_mp;
    case InputId::kMpShare:
      return Share(mp(), vitals.max_mp);
    case InputId::kRadius:
      return entities.body[row].radius;
    case InputId::kKind:
      return state.pack.kinds[entities.kind[row]].symbol;
    case InputId::kClass:
      return entities.class_name[row];
    case InputId::kFaction:
      return state.faction_symbols[entities.faction[row]];
    case InputId::kArchetype:
      return archetype != nullptr ? archetype->symbol : 0;
    case InputId::kTier:
      return archetype != nullptr ? archetype->tier : 0;
    case InputId::kRace:
      return archetype != nullptr ? archetype->race : 0;
    case InputId::kCasting:
      return entities.casting[row] != 0;
    case InputId::kCastingSkill:
      return entities.casting[row];
    case InputId::kHas:
      return StatusNamed(state, row, index).stacks > 0;
    case InputId::kStacks:
      return StatusNamed(state, row, index).stacks;
    case InputId::kTimeLeft:
      return std::clamp(ToSeconds(StatusNamed(state, row, index).ends_at - state.now), 0.0F,
                        kForever);
    case InputId::kTagged:
      return std::ranges::count(entities.tags[row], index) > 0 ||
             (archetype != nullptr && std::ranges::count(archetype->tags, index) > 0);
    case InputId::kAttribute:
      return entities.attributes[index][row];
    default:
      return kUndefined;
  }
}

float OfPair(const AgentView& agent, const ThreatEntry& entry, InputId id) {
  switch (id) {
    case InputId::kThreat:
      return RawThreat(agent, entry);
    case InputId::kFinalThreat:
      return FinalThreat(agent, entry);
    case InputId::kDamageDone:
      return entry.damage_done;
    case InputId::kHealingDone:
      return entry.healing_done;
    case InputId::kVisible:
      return entry.sensed;
    case InputId::kIsCurrent:
      return entry.row == agent.choice().target;
    case InputId::kDistance:
      return agent.DistanceTo(entry);
    case InputId::kGap:
      return agent.GapTo(entry);
    case InputId::kFacingAngle:
      return DegreesBetween(agent.facing(), entry.known - agent.position());
    default:
      return kUndefined;
  }
}

float OfAgent(const AgentView& agent, InputId id, int32_t index, float argument) {
  const Choice& choice = agent.choice();
  switch (id) {
    case InputId::kTactic:
      return choice.tactic == kNone ? 0 : agent.archetype.tactics[choice.tactic].symbol;
    case InputId::kWeapon:
      return choice.weapon == kNone ? 0 : agent.archetype.weapons[choice.weapon].symbol;
    case InputId::kTimeInCombat:
      return choice.mode == Mode::kCombat ? ToSeconds(agent.now() - choice.combat_since) : 0;
    case InputId::kTimeInTactic:
      return choice.tactic == kNone ? 0 : ToSeconds(agent.now() - choice.tactic_since);
    case InputId::kSinceSkill: {
      const Micros used_at = agent.action().skills[index].used_at;
      return used_at == kNeverUsed ? kForever : ToSeconds(agent.now() - used_at);
    }
    case InputId::kEnemiesWithin:
      return CountWithin(agent.state, agent.row, Relation::kHostile, argument);
    case InputId::kAlliesWithin:
      return CountWithin(agent.state, agent.row, Relation::kFriendly, argument);
    default:
      return kUndefined;
  }
}

float OfWorld(const State& state, InputId id) {
  switch (id) {
    case InputId::kTime:
      return ToSeconds(state.now);
    case InputId::kStage:
      return state.waves.stage;
    case InputId::kLevel:
      return state.waves.level;
    default:
      return kUndefined;
  }
}

}  // namespace

const float* WorldInputs::Load(const scoring::Input& input, scoring::Rows rows,
                               std::span<const float* const> arguments, float* out) {
  const auto id = static_cast<InputId>(input.id & ~pack::kOfTarget);
  const auto fill = [&](auto value) {
    for (uint32_t i = 0; i < rows.count; ++i) out[i] = value(subjects_[rows[i]], i);
    return out;
  };
  if (id <= InputId::kAttribute) {
    const bool own = (input.id & pack::kOfTarget) == 0;
    return fill([&](const Subject& subject, uint32_t) {
      const Row row = own                         ? subject.agent
                      : subject.target != nullptr ? subject.target->row
                                                  : kNoRow;
      return row == kNoRow ? kUndefined : Fact(state_, row, own, id, input.index);
    });
  }
  if (id < InputId::kTactic) {
    return fill([&](const Subject& subject, uint32_t) {
      if (subject.target == nullptr) return kUndefined;
      const AgentView agent(state_, subject.agent, out_);
      if (id < InputId::kSpotCover) return OfPair(agent, *subject.target, id);
      return SpotInput(agent, *subject.target, *subject.spot, id);
    });
  }
  if (id < InputId::kTime) {
    return fill([&](const Subject& subject, uint32_t i) {
      if (subject.agent == kNoRow) return kUndefined;
      const float argument = arguments.empty() ? 0 : arguments[0][i];
      return OfAgent({state_, subject.agent, out_}, id, input.index, argument);
    });
  }
  if (id == InputId::kRandom) {
    return fill([&](const Subject& subject, uint32_t) { return Random(subject, input.key); });
  }
  std::fill_n(out, rows.count, OfWorld(state_, id));
  return out;
}

float WorldInputs::Random(const Subject& subject, uint64_t key) const {
  const std::vector<uint64_t>& serials = state_.entities.serial;
  const uint64_t seed = state_.setup.seed;
  if (subject.agent == kNoRow) {
    return RandomUnit(seed, 0, state_.frame, key, state_.waves.stages_started);
  }
  if (subject.target == nullptr) return RandomUnit(seed, serials[subject.agent], state_.frame, key);
  if (subject.spot != nullptr) {
    key = Mix(Mix(key, std::bit_cast<uint32_t>(subject.spot->place.x)),
              std::bit_cast<uint32_t>(subject.spot->place.z));
  }
  const uint64_t when = redraw_ == Redraw::kEachEntry ? subject.target->listed_at : state_.frame;
  return RandomUnit(seed, serials[subject.agent], when, key, serials[subject.target->row]);
}

scoring::Evaluator& ThreadEvaluator() {
  thread_local scoring::Evaluator evaluator;
  return evaluator;
}

float EvaluateForWorld(const State& state, const scoring::Expression& expression) {
  Outbox unused;
  const Subject nobody;
  WorldInputs inputs(state, unused, {&nobody, 1});
  float value = 0;
  ThreadEvaluator().Evaluate(expression, inputs, {&value, 1});
  return value;
}

}  // namespace wits::world
