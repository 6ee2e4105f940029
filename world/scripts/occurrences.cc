#include "world/scripts/occurrences.h"

#include "world/senses/sleep.h"

namespace wits::world {

void Queue(const Agent& agent, Occurrence occurrence) {
  std::vector<Occurrence>& pending = agent.scripts().pending;
  if (pending.empty()) agent.out.scripted.push_back(agent.row);
  if (occurrence.at == 0) occurrence.at = agent.now();
  if (pending.size() <= kMostPending) pending.push_back(occurrence);
}

void RaiseFromAfar(const Agent& agent, pack::TriggerEvent event, const Cause& cause,
                   float distance) {
  if (!agent.archetype.listens_to(event)) return;
  const std::vector<pack::Trigger>& triggers = agent.archetype.triggers;
  for (int32_t index = 0; index < std::ssize(triggers); ++index) {
    const pack::Trigger& trigger = triggers[index];
    if (trigger.event != event ||
        distance > agent.Value(trigger.within.value_or(pack::Tunable{kAllyRadius}))) {
      continue;
    }
    Touch(agent.state, agent.row);
    Queue(agent, {Occurrence::Kind::kTrigger, index, cause});
  }
}

}  // namespace wits::world
