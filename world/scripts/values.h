// The numbers, entities and places that scripts name.
#pragma once

#include <optional>

#include "world/agent.h"

namespace wits::world {

// Works them out for one agent and one cause.
class ScriptValues {
 public:
  ScriptValues(const Agent& agent, const Cause& cause) : agent_(agent), cause_(cause) {}

  // It may be NaN.
  float Raw(const scoring::Expression& expression) const;
  bool Holds(const scoring::Expression& condition) const { return Raw(condition) > 0; }
  // Finite, and 0 if it is undefined.
  float Number(const scoring::Expression& expression) const;
  // A length, a count or a multiplier: from 0 to a million.
  float Amount(const scoring::Expression& expression) const;
  float Amount(const pack::Span& span) const;
  float Score(const scoring::Scorer& scorer) const;

  // From 0 to below 1.
  float Draw() const;
  bool Roll(const scoring::Expression& chance) const;

  // kNoRow if there is no such entity. It may be dead.
  Row Find(const pack::Whom& whom) const;
  // Where the agent believes it to be.
  std::optional<Vec3> Find(const pack::Place& place) const;
  const pack::TableRow* FirstRow(int32_t query) const;

  // Whom it fights, or is about to. kNoRow for nobody.
  Row Enemy() const;

 private:
  Agent agent_;
  const Cause& cause_;
};

// The same as ScriptValues::Find, with no event.
std::optional<Vec3> FindPlace(const AgentView& agent, const pack::Place& place);

// Whether `name` is the entity's kind, or one of its tags.
bool AnswersTo(const State& state, Row row, Symbol name);

}  // namespace wits::world
