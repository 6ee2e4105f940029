// Runs the waves: queues a stage's monsters, spawns them in rhythm, and sees each ticket through.
#pragma once

#include <cstdint>
#include <span>

#include "world/input.h"
#include "world/output.h"
#include "world/state.h"

namespace wits::world {

// `place` is the event's, for problems.
void StartStage(State& state, const event::StartStage& start, uint32_t place, Output& output);
void PauseDirector(State& state, bool paused);
void SetSpawnPoints(State& state, std::span<const Vec3> points);
void ApplySpawnResult(State& state, const event::Result& result);

void RunDirector(State& state, Output& output);

// Numbers a spawn, sends it, and sees it through. It takes no part in the rhythm.
void IssueTicket(State& state, Ticket ticket, Output& output);

// For frames that were played but are lost: the engine may hold tickets that they issued.
void SkipTickets(State& state, uint64_t frames);

// floor(base x strength) as on paper, where floats would make 100 x 1.15 into 114.
int64_t Strengthened(double base, float strength);
// At least 1: no monster is born dead.
int64_t SpawnHp(const pack::Archetype& archetype, float strength);

}  // namespace wits::world
