// A record of one think, for explanations. Taking it changes nothing.
#pragma once

#include <cstdint>
#include <vector>

#include "scoring/scorer.h"
#include "world/agent.h"
#include "world/senses/sensing.h"

namespace wits::world {

struct Subject;

// What a score is made of.
struct Terms {
  struct Considered {
    float value = 0;
    float from = 0;
    float to = 0;
    float curve_value = 0;
  };

  const scoring::Scorer* scorer = nullptr;
  bool when_holds = false;
  float weight = 0;
  std::vector<Considered> considerations;
};

Terms BreakDown(const AgentView& agent, const scoring::Scorer& scorer, const Subject& subject,
                bool for_target_rule = false);

struct Verdict {
  const pack::Option* option = nullptr;
  float score = 0;  // Before momentum.
  float momentum = 1;
  const char* ruled_out = nullptr;
  bool chosen = false;
  uint64_t target = 0;
  Terms terms;
};

struct TargetVerdict {
  uint64_t entity = 0;
  ThreatEntry entry;
  float taunt = 0;
  float goal = 0;
  float blocker = 0;
  float adjustment = 0;
  float threat = 0;
  float priority = 0;
  float distance = 0;
  float distance_factor = 0;
  float final_threat = 0;
  float score = 0;
  float bar = 0;
  float bar_factor = 0;
  const char* ruled_out = nullptr;
  bool chosen = false;
  Terms terms;
};

struct Sensation {
  uint64_t entity = 0;
  float distance = 0;
  float angle = 0;
  Percept percept = Percept::kTooFar;
};

struct Thought {
  uint64_t entity = 0;
  const pack::Archetype* archetype = nullptr;  // Null until it is taken.
  std::vector<Sensation> sensations;
  std::vector<TargetVerdict> table;
  const char* forced_by = nullptr;
  std::vector<Verdict> tactics;
  std::vector<Verdict> weapons;
  std::vector<Verdict> skills;
};

// Each records one step, as the agent would take it now. The later ones need it to be fighting.
void TraceSenses(const AgentView& agent, Thought& thought);
void TraceTarget(const AgentView& agent, Thought& thought);
void TraceTactic(const AgentView& agent, Thought& thought);
void TraceWeapon(const AgentView& agent, Thought& thought);
void TraceSkill(const AgentView& agent, Thought& thought);

}  // namespace wits::world
