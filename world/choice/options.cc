#include "world/choice/options.h"

#include <algorithm>
#include <span>

#include "scoring/selection.h"
#include "world/behaviour/acting.h"
#include "world/choice/input_source.h"
#include "world/choice/usable.h"
#include "world/threat/threat.h"

namespace wits::world {
namespace {

// Small enough that no ordinary weight lifts a weapon that is out of its band over one that is in.
constexpr float kOutOfBand = 1e-3F;

// One choice among the options of one archetype, for some of its agents.
class Round {
 public:
  struct Entrant {
    Row row;
    Aim aim;
  };

  void Begin(const State& state, Outbox& out) {
    state_ = &state;
    out_ = &out;
    const auto clear = [](auto&... lists) { (lists.clear(), ...); };
    clear(entrants_, current_, momentum_, held_);
  }

  void Enter(const AgentView& agent, int32_t current = kNone, bool held = false) {
    entrants_.push_back({agent.row, Aim(agent, *FindEntry(agent, agent.choice().target))});
    current_.push_back(current);
    momentum_.push_back(agent.Value(agent.archetype.momentum));
    held_.push_back(held);
  }

  std::span<Entrant> entrants() { return entrants_; }
  AgentView AgentAt(size_t entrant) const { return {*state_, entrants_[entrant].row, *out_}; }
  float& ScoreOf(size_t option, size_t entrant) {
    return scores_[option * entrants_.size() + entrant];
  }

  // Expressions run only for the agents that `allowed(agent, option, aim)` accepts.
  template <typename Option, typename Allowed>
  void Score(const std::vector<Option>& options, Allowed allowed) {
    scores_.assign(options.size() * entrants_.size(), 0);
    ranks_.clear();
    for (int32_t option = 0; option < std::ssize(options); ++option) {
      ranks_.push_back(options[option].rank);
      subjects_.clear();
      places_.clear();
      for (size_t i = 0; i < entrants_.size(); ++i) {
        if (!allowed(AgentAt(i), option, entrants_[i].aim)) continue;
        subjects_.push_back({entrants_[i].row, &entrants_[i].aim.target()});
        places_.push_back(i);
      }
      if (subjects_.empty()) continue;
      column_.resize(subjects_.size());
      WorldInputs inputs(*state_, *out_, subjects_);
      out_->work.undefined_scores +=
          ThreadEvaluator().Score(options[option].scorer, inputs, column_);
      for (size_t i = 0; i < places_.size(); ++i) ScoreOf(option, places_[i]) = column_[i];
    }
  }

  // The choice of each entrant.
  std::span<const int32_t> Select(const scoring::Pick& pick, uint64_t draw_name) {
    draws_.clear();
    for (size_t i = 0; pick.draws() && i < entrants_.size(); ++i) {
      draws_.push_back(AgentAt(i).Draw(draw_name));
    }
    chosen_.resize(entrants_.size());
    if (!chosen_.empty()) {
      scoring::Select({ranks_, scores_, pick, draws_, current_, momentum_, held_}, chosen_);
    }
    return chosen_;
  }

 private:
  const State* state_ = nullptr;
  Outbox* out_ = nullptr;
  std::vector<Entrant> entrants_;
  std::vector<int32_t> current_;
  std::vector<float> momentum_;
  std::vector<uint8_t> held_;
  std::vector<int32_t> ranks_;
  std::vector<float> scores_;
  std::vector<float> draws_;
  std::vector<int32_t> chosen_;
  std::vector<Subject> subjects_;
  std::vector<size_t> places_;
  std::vector<float> column_;
};

// Metres by which `gap` misses the weapon's band.
float Miss(const AgentView& agent, const pack::Weapon& weapon, float gap) {
  return std::max({0.0F, agent.Value(weapon.min_range) - gap, gap - agent.Value(weapon.range)});
}

// After one swap an agent is slow to make another, so a target on a band's edge causes no flipping.
bool PutsUpWith(const AgentView& agent, float miss) {
  const Choice& choice = agent.choice();
  return choice.previous_weapon != kNone && miss <= agent.Value(agent.archetype.weapon_margin) &&
         agent.now() - choice.out_of_band_since < agent.Duration(agent.archetype.weapon_patience);
}

// A weapon with no considerations of its own is judged by its band.
void WeighBands(const pack::Archetype& archetype, Round& round) {
  for (int32_t index = 0; index < std::ssize(archetype.weapons); ++index) {
    const pack::Weapon& weapon = archetype.weapons[index];
    if (!weapon.scorer.considerations.empty()) continue;
    for (size_t i = 0; i < round.entrants().size(); ++i) {
      const AgentView agent = round.AgentAt(i);
      const float miss = Miss(agent, weapon, round.entrants()[i].aim.gap());
      if (miss == 0 || (index == agent.choice().weapon && PutsUpWith(agent, miss))) continue;
      round.ScoreOf(index, i) *= kOutOfBand / (1 + miss);
    }
  }
}

void ChooseTactics(State& state, Batch& batch, std::span<const Row> fighters, Round& round) {
  const pack::Archetype& archetype = *batch.archetype;
  round.Begin(state, batch.out);
  for (const Row row : fighters) {
    const Agent agent(state, row, batch.out);
    const Choice& choice = agent.choice();
    if (archetype.opening != kNone && std::ranges::none_of(choice.tactics, &TacticState::used)) {
      SetTactic(agent, archetype.opening);
      continue;
    }
    const bool held =
        choice.tactic != kNone && agent.now() - choice.tactic_since <
                                      agent.Duration(archetype.tactics[choice.tactic].min_time);
    round.Enter(agent, choice.tactic, held);
  }
  round.Score(archetype.tactics, [](const AgentView& agent, int32_t tactic, Aim&) {
    return WhyNotTactic(agent, tactic) == nullptr;
  });
  const std::span<const int32_t> chosen =
      round.Select(archetype.tactic_pick, HashName("tactics.pick"));
  for (size_t i = 0; i < chosen.size(); ++i) {
    SetTactic({state, round.entrants()[i].row, batch.out}, chosen[i]);
  }
}

void Swap(const Agent& agent, int32_t index) {
  Choice& choice = agent.choice();
  const pack::Weapon& weapon = agent.archetype.weapons[index];
  const Micros duration = agent.Duration(weapon.swap_time);
  choice.previous_weapon = std::exchange(choice.weapon, index);
  choice.swap_ends = agent.now() + duration;
  choice.out_of_band_since = kNever;
  choice.swap_command = agent.Send(command::Equip{&weapon, duration});
}

void ChooseWeapons(State& state, Batch& batch, std::span<const Row> fighters, Round& round) {
  const pack::Archetype& archetype = *batch.archetype;
  if (archetype.weapons.size() < 2) return;
  round.Begin(state, batch.out);
  for (const Row row : fighters) {
    const Agent agent(state, row, batch.out);
    Choice& choice = agent.choice();
    const float gap = agent.GapTo(*FindEntry(agent, choice.target));
    const bool in_band = Miss(agent, archetype.weapons[choice.weapon], gap) == 0;
    choice.out_of_band_since = in_band ? kNever : std::min(choice.out_of_band_since, agent.now());
    if (choice.tactic != kNone && !agent.action().busy() &&
        std::max(choice.swap_ends, choice.swap_retry_at) <= agent.now()) {
      round.Enter(agent, choice.weapon);
    }
  }
  round.Score(archetype.weapons, [](const AgentView& agent, int32_t weapon, Aim&) {
    return WhyNotWeapon(agent, weapon) == nullptr;
  });
  WeighBands(archetype, round);
  const std::span<const int32_t> chosen =
      round.Select(archetype.weapon_pick, HashName("weapons.pick"));
  for (size_t i = 0; i < chosen.size(); ++i) {
    const Agent agent(state, round.entrants()[i].row, batch.out);
    if (chosen[i] != kNone && chosen[i] != agent.choice().weapon) Swap(agent, chosen[i]);
  }
}

void ChooseSkills(State& state, Batch& batch, std::span<const Row> fighters, Round& round) {
  const pack::Archetype& archetype = *batch.archetype;
  if (archetype.skills.empty()) return;
  round.Begin(state, batch.out);
  for (const Row row : fighters) {
    const AgentView agent(state, row, batch.out);
    if (WhyNotAct(agent) == nullptr) round.Enter(agent);
  }
  round.Score(archetype.skills, [](const AgentView& agent, int32_t skill, Aim& aim) {
    return WhyNotSkill(agent, skill, aim) == nullptr;
  });
  const std::span<const int32_t> chosen =
      round.Select(archetype.skill_pick, HashName("skills.pick"));
  for (size_t i = 0; i < chosen.size(); ++i) {
    if (chosen[i] != kNone) BeginSkill({state, round.entrants()[i].row, batch.out}, chosen[i]);
  }
}

}  // namespace

void ChooseOptions(State& state, Batch& batch) {
  thread_local std::vector<Row> fighters;
  thread_local Round round;
  fighters.clear();
  for (const Row row : batch.thinkers) {
    if (state.minds.choice[row].mode == Mode::kCombat &&
        !state.entities.affected(row, kHardControl)) {
      fighters.push_back(row);
    }
  }
  if (fighters.empty()) return;
  ChooseTactics(state, batch, fighters, round);
  ChooseWeapons(state, batch, fighters, round);
  ChooseSkills(state, batch, fighters, round);
}

void SetTactic(const Agent& agent, int32_t tactic) {
  Choice& choice = agent.choice();
  if (tactic == choice.tactic) return;
  if (choice.tactic != kNone) {
    choice.tactics[choice.tactic].ready_at =
        agent.now() + agent.Duration(agent.archetype.tactics[choice.tactic].cooldown);
  }
  choice.tactic = tactic;
  choice.tactic_since = agent.now();
  agent.walk().spot.reset();
  agent.walk().query_at = agent.now();
  if (tactic != kNone) choice.tactics[tactic].used = true;
}

Verdicts JudgeOptions(const AgentView& agent) {
  Round round;
  round.Begin(agent.state, agent.out);
  round.Enter(agent);
  const auto everything = [](const AgentView&, int32_t, Aim&) { return true; };
  const auto read = [&](const auto& options, auto why_not) {
    std::vector<Verdict> verdicts;
    verdicts.reserve(options.size());
    for (int32_t option = 0; option < std::ssize(options); ++option) {
      verdicts.push_back({&options[option], round.ScoreOf(option, 0), why_not(agent, option)});
    }
    return verdicts;
  };
  const pack::Archetype& archetype = agent.archetype;
  Verdicts verdicts;
  round.Score(archetype.tactics, everything);
  verdicts.tactics = read(archetype.tactics, WhyNotTactic);
  round.Score(archetype.weapons, everything);
  WeighBands(archetype, round);
  verdicts.weapons = read(archetype.weapons, WhyNotWeapon);
  round.Score(archetype.skills, everything);
  verdicts.skills = read(archetype.skills, [&](const AgentView&, int32_t skill) {
    const char* reason = WhyNotAct(agent);
    return reason != nullptr ? reason : WhyNotSkill(agent, skill, round.entrants()[0].aim);
  });
  return verdicts;
}

}  // namespace wits::world
