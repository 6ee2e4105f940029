#include "cli/scenario/explain.h"

#include "absl/strings/str_cat.h"
#include "cli/scenario/messages.h"

namespace wits::scenario {
namespace {

std::string RuledOut(const std::string& reason) {
  return reason.empty() ? "" : "; ruled out: " + reason;
}

std::string ShowEntry(const v1::ThreatExplanation& entry, const Cast& cast) {
  std::string parts;
  for (const auto& [name, value] : {std::pair("damage", entry.damage()),
                                    {"heal", entry.heal()},
                                    {"ability", entry.ability()},
                                    {"taunt", entry.taunt()},
                                    {"goal", entry.goal()}}) {
    if (value != 0) absl::StrAppend(&parts, parts.empty() ? " (" : " + ", name, " ", value);
  }
  return absl::StrCat("\n  threat  ", cast.NameOf(entry.entity()), ": ", entry.threat(), parts,
                      parts.empty() ? "" : ")", " x priority ", entry.priority(), " x ",
                      entry.distance_factor(), " at ", entry.distance(),
                      " m = ", entry.final_threat(), ", scores ", entry.score(),
                      entry.sensed() ? "" : "; not sensed", RuledOut(entry.ruled_out()));
}

std::string ShowOptions(const char* label,
                        const google::protobuf::RepeatedPtrField<v1::OptionExplanation>& options) {
  std::string text;
  for (const v1::OptionExplanation& option : options) {
    absl::StrAppend(&text, "\n  ", label, option.name(), ": ", option.score(),
                    option.rank() == 0 ? "" : absl::StrCat(" at rank ", option.rank()),
                    RuledOut(option.ruled_out()));
  }
  return text;
}

}  // namespace

std::string ShowExplanation(const v1::Explanation& explanation, const Cast& cast) {
  v1::Decision decision = explanation.decision();
  const std::string name = cast.NameOf(decision.entity());
  decision.clear_entity();
  std::string text =
      absl::StrCat(name, " (", explanation.archetype(), ") has decided ", Show(decision, cast));
  if (explanation.table().empty()) text += "\n  its threat table is empty";
  for (const v1::ThreatExplanation& entry : explanation.table()) text += ShowEntry(entry, cast);
  return absl::StrCat(text, ShowOptions("tactic  ", explanation.tactics()),
                      ShowOptions("weapon  ", explanation.weapons()),
                      ShowOptions("skill   ", explanation.skills()));
}

}  // namespace wits::scenario
