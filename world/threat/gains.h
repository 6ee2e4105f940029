// Threat from a frame's damage, abilities, heals and taunts.
#pragma once

#include <cstdint>
#include <vector>

#include "world/agent.h"
#include "world/input.h"

namespace wits::world {

// Holds scratch memory only.
class ThreatGains {
 public:
  // Call before a frame's first event.
  void BeginFrame();

  void Harm(const Agent& agent, Row source, const event::Harm& harm);
  void Taunt(const Agent& agent, Row source, const event::Taunt& taunt);
  void Heal(State& state, Outbox& out, Row healer, Row healed, const event::Heal& heal);
  // On every table that lists `source`.
  void AdjustEverywhere(State& state, Outbox& out, Row source, const event::AdjustThreat& change);
  void ObstacleDestroyed(State& state, Outbox& out, Row obstacle, Row destroyer);

  // Call after anything else has added to this agent's table.
  void Reindex(const AgentView& agent);

 private:
  struct Lister {
    Row listed;
    Row agent;
    int32_t next;
  };

  // The entry for `source`, or null if the agent takes no offence from it.
  ThreatEntry* Provoke(const Agent& agent, Row source);
  // The same for an attack, which also lists the attacker's owner and company.
  ThreatEntry* Attack(const Agent& agent, Row source);
  void ListCompany(const Agent& agent, Row source);
  // Weighs threat that a listed `source` made, and shares it out by its redirects.
  void Gain(const Agent& agent, Row source, pack::ThreatPart part, float amount);
  void IndexListers(State& state, Outbox& out);
  void AddLister(const AgentView& agent, Row listed);
  void FindWitnesses(State& state, Outbox& out, Row healer, Row healed);

  // Who lists whom, so that a heal need not search every table. It is built for a frame's first
  // heal, and may name an agent twice or in vain.
  bool indexed_ = false;
  std::vector<int32_t> first_lister_;  // By row.
  std::vector<Lister> listers_;
  float widest_radius_ = 0;
  std::vector<Row> witnesses_;
};

}  // namespace wits::world
