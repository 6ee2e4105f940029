// Position queries: spots are generated, scored like any other option, and reserved.
#pragma once

#include <span>
#include <vector>

#include "pack/inputs.h"
#include "world/agent.h"

namespace wits::world {

struct Reservation {
  Row row = kNoRow;
  Vec3 place;
};

// A place that an agent is considering.
struct Spot {
  Vec3 place;
  const std::vector<Reservation>* reservations = nullptr;
};

// Whether the agent's tactic has a position query that is due.
bool WantsSpot(const AgentView& agent);

// Runs the queries of `out.seeking`, one after another so that each sees the reservations of those
// before it. Any beyond a frame's share wait, the longest waiting first.
void ChooseSpots(State& state, Outbox& out);

// One of the spot.NAME inputs.
float SpotInput(const AgentView& agent, const ThreatEntry& target, const Spot& spot,
                pack::InputId id);

}  // namespace wits::world
