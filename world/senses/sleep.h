// Who thinks in a frame, and who need not even be looked at.
#pragma once

#include <span>

#include "world/agent.h"

namespace wits::world {

// Makes an entity, if it is an agent, think in this frame.
void Touch(State& state, Row row);
void Wake(State& state, Row row);
void WakeEveryone(State& state);
// For an entity that has come to another cell of the index.
void WakeThoseWhoMayNotice(State& state, Row newcomer);
// For a row that stops being an agent.
void ForgetSleeper(State& state, Row row);

std::span<const Row> AwakeAgents(State& state);

// Its regular turn has come, one of its timers has ended, or its target's statuses have changed.
bool IsDueToThink(const AgentView& agent);

// It has nothing to do and no hostile is near, so thinking would change nothing.
bool CanSleep(const AgentView& agent);
void PutToSleep(State& state, Row row);

// How far a newcomer must look for sleepers.
float WidestSleeperRadius(const pack::Pack& pack);

}  // namespace wits::world
