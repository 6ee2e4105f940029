#include "world/choice/thought.h"

#include <algorithm>
#include <tuple>

#include "base/angle.h"
#include "world/choice/input_source.h"
#include "world/senses/nearby.h"
#include "world/threat/threat.h"

namespace wits::world {
namespace {

constexpr size_t kMostUnlisted = 32;

}  // namespace

Terms BreakDown(const AgentView& agent, const scoring::Scorer& scorer, const Subject& subject,
                bool for_target_rule) {
  WorldInputs inputs(
      agent.state, agent.out, {&subject, 1},
      for_target_rule ? WorldInputs::Redraw::kEachEntry : WorldInputs::Redraw::kEachFrame);
  const auto value = [&](const scoring::Expression& expression) {
    float result = 0;
    ThreadEvaluator().Evaluate(expression, inputs, {&result, 1});
    return result;
  };
  Terms terms = {&scorer, value(scorer.when) > 0, value(scorer.weight)};
  for (const scoring::Consideration& one : scorer.considerations) {
    // A score of one consideration is that consideration's value, with nothing to compensate for.
    float curve_value = 0;
    ThreadEvaluator().Score({.considerations = {one}}, inputs, {&curve_value, 1});
    terms.considerations.push_back({value(one.input), value(one.from), value(one.to), curve_value});
  }
  return terms;
}

void TraceSenses(const AgentView& agent, Thought& thought) {
  const Entities& entities = agent.state.entities;
  std::vector<Row> rows;
  ForEachRelated(agent.state, agent.row, Relation::kHostile, 1.5F * SenseRange(agent),
                 [&](Row other) {
                   if (!IsScenery(agent.state, other) && FindEntry(agent, other) == nullptr)
                     rows.push_back(other);
                 });
  const auto nearness = [&](Row other) {
    return std::tuple(Distance(agent.position(), entities.position[other]), entities.id[other]);
  };
  std::ranges::sort(rows, {}, nearness);
  rows.resize(std::min(rows.size(), kMostUnlisted));
  for (const ThreatEntry& entry : agent.threat().entries) rows.push_back(entry.row);
  std::ranges::sort(rows, {}, nearness);
  for (const Row other : rows) {
    const ThreatEntry* entry = FindEntry(agent, other);
    const Vec3 offset = entities.position[other] - agent.position();
    thought.sensations.push_back({entities.id[other], Length(offset),
                                  DegreesBetween(agent.facing(), offset),
                                  Perceive(agent, other, entry != nullptr && entry->in_view)});
  }
}

}  // namespace wits::world
