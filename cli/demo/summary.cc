#include "cli/demo/summary.h"

#include <algorithm>
#include <utility>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_replace.h"

namespace wits::cli {
namespace {

std::vector<std::pair<std::string, int64_t>> Counts(const arena::Tally& tally) {
  return {{"frames", tally.frames},
          {"stages", tally.stages},
          {"spawns", tally.spawns},
          {"kills", tally.kills},
          {"target_switches", tally.target_switches},
          {"weapon_swaps", tally.weapon_swaps},
          {"skills_used", tally.skills_used},
          {"taunts", tally.taunts},
          {"heals", tally.heals},
          {"barricades", tally.barricades},
          {"hero_deaths", tally.hero_deaths},
          {"towers_lost", tally.towers_lost},
          {"nexus_falls", tally.nexus_falls},
          {"engine_moves", tally.engine_moves},
          {"engine_sight_lines", tally.engine_sight_lines},
          {"stuck", tally.stuck},
          {"problems", tally.problems}};
}

std::string JsonString(const std::string& text) {
  std::string json = "\"";
  for (const char letter : text) {
    if (letter == '"' || letter == '\\' || static_cast<unsigned char>(letter) < ' ') {
      absl::StrAppendFormat(&json, "\\u%04x", letter);
    } else {
      json += letter;
    }
  }
  return json + "\"";
}

std::string JsonTimes(const std::optional<Percentiles>& times) {
  if (!times) return "null";
  return absl::StrFormat(R"({"median": %.4f, "p99": %.4f})", times->median, times->p99);
}

}  // namespace

void Timings::Add(std::chrono::nanoseconds time) {
  const std::lock_guard lock(mutex_);
  times_.push_back(time);
}

std::optional<Percentiles> Timings::percentiles() const {
  const std::lock_guard lock(mutex_);
  if (times_.empty()) return std::nullopt;
  std::vector<std::chrono::nanoseconds> sorted = times_;
  std::ranges::sort(sorted);
  const auto at = [&](size_t percent) {
    const size_t rank = (sorted.size() * percent + 99) / 100;
    return std::chrono::duration<double, std::milli>(sorted[rank - 1]).count();
  };
  return Percentiles{at(50), at(99)};
}

std::string SummaryText(const Summary& summary) {
  const int64_t falls = summary.tally.nexus_falls;
  std::string text = absl::StrFormat("After %g seconds of siege, ", summary.seconds);
  if (falls == 0) {
    absl::StrAppendFormat(&text, "the nexus stands at %.0f%%.\n\n", 100 * summary.nexus_share);
  } else {
    absl::StrAppend(&text, "the nexus has fallen and been rebuilt ",
                    falls == 1 ? "once" : absl::StrCat(falls, " times"), ".\n\n");
  }
  const auto line = [&](const std::string& name, const std::string& value) {
    absl::StrAppendFormat(&text, "  %-19s %s\n", absl::StrReplaceAll(name, {{"_", " "}}), value);
  };
  for (const auto& [name, count] : Counts(summary.tally)) line(name, absl::StrCat(count));
  if (summary.simd) line("vector target", *summary.simd);
  for (const auto& [name, times] :
       {std::pair("step", summary.step), std::pair("round trip", summary.round_trip)}) {
    if (!times) continue;
    line(name, absl::StrFormat("%.3f ms median, %.3f ms at the 99th percentile", times->median,
                               times->p99));
  }
  return text;
}

std::string SummaryJson(const Summary& summary) {
  std::vector<std::string> fields;
  const auto field = [&](const std::string& name, const auto& value) {
    fields.push_back(absl::StrCat(JsonString(name), ": ", value));
  };
  for (const auto& [name, uses] : summary.tally.skills) field(name, uses);
  const std::string skills = absl::StrCat("{", absl::StrJoin(fields, ", "), "}");
  fields.clear();

  field("seconds", summary.seconds);
  for (const auto& [name, count] : Counts(summary.tally)) field(name, count);
  field("skills", skills);
  field("nexus_hp_pct", absl::StrFormat("%.3f", summary.nexus_share));
  field("lowest_nexus_hp_pct", absl::StrFormat("%.3f", summary.tally.lowest_nexus_share));
  field("simd", summary.simd ? JsonString(*summary.simd) : "null");
  field("step_ms", JsonTimes(summary.step));
  field("round_trip_ms", JsonTimes(summary.round_trip));
  return absl::StrCat("{\n  ", absl::StrJoin(fields, ",\n  "), "\n}\n");
}

}  // namespace wits::cli
