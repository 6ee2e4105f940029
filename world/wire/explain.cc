#include "world/wire/explain.h"

#include <algorithm>
#include <span>

#include "world/choice/options.h"
#include "world/choice/target.h"
#include "world/threat/threat.h"
#include "world/wire/encode.h"

namespace wits::world {
namespace {

void ExplainEntry(const AgentView& agent, const ThreatEntry& entry, float score,
                  v1::ThreatExplanation& message) {
  message.set_entity(agent.state.entities.id[entry.row]);
  message.set_damage(entry.part(pack::ThreatPart::kDamage));
  message.set_heal(entry.part(pack::ThreatPart::kHeal));
  message.set_ability(entry.part(pack::ThreatPart::kAbility));
  message.set_taunt(TauntPart(agent, entry));
  message.set_goal(GoalPart(agent, entry));
  message.set_threat(RawThreat(agent, entry));
  message.set_priority(Priority(agent, entry.row));
  message.set_distance(agent.DistanceTo(entry));
  message.set_distance_factor(DistanceFactor(agent, entry));
  message.set_final_threat(FinalThreat(agent, entry));
  message.set_score(score);
  message.set_sensed(entry.sensed);
  if (const char* reason = WhyNoTarget(agent, entry)) message.set_ruled_out(reason);
}

void ExplainOptions(std::span<const Verdict> verdicts,
                    google::protobuf::RepeatedPtrField<v1::OptionExplanation>* messages) {
  for (const Verdict& verdict : verdicts) {
    v1::OptionExplanation& message = *messages->Add();
    message.set_name(verdict.option->name);
    message.set_rank(verdict.option->rank);
    message.set_score(verdict.score);
    if (verdict.ruled_out != nullptr) message.set_ruled_out(verdict.ruled_out);
  }
}

}  // namespace

void ExplainAgent(const State& state, Row row, v1::Explanation& explanation) {
  Outbox unused;
  const AgentView agent(state, row, unused);
  explanation.set_archetype(agent.archetype.name);
  EncodeDecision(state, row, *explanation.mutable_decision());
  const std::span<const float> scores = ScoreTargets(state, agent.archetype, {&row, 1}, unused);
  for (size_t i = 0; i < scores.size(); ++i) {
    ExplainEntry(agent, agent.threat().entries[i], scores[i], *explanation.add_table());
  }
  std::sort(explanation.mutable_table()->pointer_begin(),
            explanation.mutable_table()->pointer_end(),
            [](const auto* a, const auto* b) { return a->entity() < b->entity(); });
  if (agent.choice().target == kNoRow) return;
  const Verdicts verdicts = JudgeOptions(agent);
  ExplainOptions(verdicts.tactics, explanation.mutable_tactics());
  ExplainOptions(verdicts.weapons, explanation.mutable_weapons());
  ExplainOptions(verdicts.skills, explanation.mutable_skills());
}

}  // namespace wits::world
