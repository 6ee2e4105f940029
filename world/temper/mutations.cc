#include "world/temper/mutations.h"

#include <algorithm>
#include <cmath>
#include <numbers>

#include "world/choice/input_source.h"
#include "world/choice/tunables.h"
#include "world/scripts/occurrences.h"
#include "world/senses/nearby.h"

namespace wits::world {
namespace {

constexpr float kHighestRate = 1000;

// The natural logarithm of a positive number. The C library's differs between platforms.
double Logarithm(double x) {
  int exponent = 0;
  const double mantissa = std::frexp(x, &exponent);
  const double ratio = (mantissa - 1) / (mantissa + 1);
  double sum = 0;
  for (int odd = 19; odd > 0; odd -= 2) sum = sum * ratio * ratio + 1.0 / odd;
  return 2 * ratio * sum + exponent * std::numbers::ln2;
}

bool IsOver(const AgentView& agent, int32_t index) {
  return agent.temper().mutations[index].until <= agent.now() || !agent.living() ||
         (!agent.archetype.mutations[index].idle && agent.mode() != Mode::kCombat);
}

bool IsRipe(const AgentView& agent, int32_t index) {
  const Temper& temper = agent.temper();
  const MutationState& record = temper.mutations[index];
  if (record.exposure == 0) return false;
  const float draw =
      RandomUnit(temper.birth_key, HashName(agent.archetype.mutations[index].name), record.rolls);
  return record.exposure >= -Logarithm(1 - double{draw});
}

bool IsCapped(const AgentView& agent, const pack::Mutation& mutation) {
  if (mutation.cap == 0) return false;
  int32_t holders = 0;
  ForEachRelated(agent.state, agent.row, Relation::kFriendly, mutation.cap_radius, [&](Row other) {
    const pack::Archetype* archetype = ArchetypeOf(agent.state, other);
    for (size_t i = 0; archetype != nullptr && i < archetype->mutations.size(); ++i) {
      holders +=
          agent.state.minds.temper[other].has(i) && archetype->mutations[i].name == mutation.name;
    }
  });
  return holders >= mutation.cap;
}

Cause CauseOfMutation(const AgentView& agent) {
  return {agent.state.entities.HandleOf(agent.choice().target)};
}

void Strike(const Agent& agent, int32_t index) {
  const pack::Mutation& mutation = agent.archetype.mutations[index];
  MutationState& record = agent.temper().mutations[index];
  record.exposure = 0;
  ++record.rolls;
  if (IsCapped(agent, mutation)) return;
  const Micros duration = agent.Duration(mutation.duration);
  record.until = agent.now() + duration;
  agent.temper().active |= uint32_t{1} << index;
  agent.Send(command::Mutate{&mutation, false, duration});
  RunScript(agent, mutation.start_script, CauseOfMutation(agent));
}

void Subside(const Agent& agent, int32_t index) {
  const pack::Mutation& mutation = agent.archetype.mutations[index];
  MutationState& record = agent.temper().mutations[index];
  record.until = std::min(record.until, agent.now()) + agent.Duration(mutation.cooldown);
  agent.temper().active &= ~(uint32_t{1} << index);
  agent.Send(command::Mutate{&mutation, true});
  if (agent.living()) RunScript(agent, mutation.end_script, CauseOfMutation(agent));
}

}  // namespace

float MutationRate(const AgentView& agent, int32_t index) {
  const pack::Mutation& mutation = agent.archetype.mutations[index];
  if (!agent.alert() || (!mutation.idle && agent.mode() != Mode::kCombat)) return 0;
  const Subject subject = SubjectWithTarget(agent);
  if (!(EvaluateOne(agent, mutation.when, subject) > 0)) return 0;
  const float rate = EvaluateOne(agent, mutation.rate, subject);
  return rate > 0 ? std::min(rate, kHighestRate) : 0;
}

void ExposeToMutations(const Agent& agent) {
  Temper& temper = agent.temper();
  if (temper.mutations.empty() || (!agent.living() && temper.active == 0)) return;
  const Micros last = std::exchange(temper.rolled_at, agent.now());
  bool due = false;
  for (int32_t index = 0; index < std::ssize(temper.mutations); ++index) {
    MutationState& record = temper.mutations[index];
    if (temper.has(index)) {
      due = due || IsOver(agent, index);
      continue;
    }
    const Micros since =
        std::max({last, record.until,
                  agent.archetype.mutations[index].idle ? 0 : agent.choice().combat_since});
    if (since >= agent.now()) continue;
    record.exposure += MutationRate(agent, index) * ToSeconds(agent.now() - since);
    due = due || IsRipe(agent, index);
  }
  if (due) agent.out.mutating.push_back(agent.row);
}

void Mutate(State& state, Outbox& out) {
  std::ranges::sort(out.mutating, {}, [&](Row row) { return state.entities.id[row]; });
  for (const Row row : out.mutating) {
    const Agent agent(state, row, out);
    for (int32_t index = 0; index < std::ssize(agent.temper().mutations); ++index) {
      if (agent.temper().has(index)) {
        if (IsOver(agent, index)) Subside(agent, index);
      } else if (IsRipe(agent, index)) {
        Strike(agent, index);
      }
    }
    RefreshTunables(agent);
  }
  out.mutating.clear();
}

void EndMutations(const Agent& agent) {
  for (int32_t index = 0; index < std::ssize(agent.temper().mutations); ++index) {
    if (agent.temper().has(index)) Subside(agent, index);
  }
}

}  // namespace wits::world
