#include "service/metrics.h"

#include <algorithm>
#include <span>
#include <string_view>
#include <vector>

#include <prometheus/counter.h>
#include <prometheus/gauge.h>
#include <prometheus/histogram.h>
#include <prometheus/registry.h>
#include <prometheus/text_serializer.h>

#include "absl/container/inlined_vector.h"
#include "absl/strings/ascii.h"
#include "base/version.h"
#include "scoring/vector_target.h"

namespace wits::service {
namespace {

using prometheus::Counter;
using prometheus::Gauge;
using prometheus::Histogram;

// A label's values, by the number of what they name. An empty one is a number that names nothing.
using Values = std::vector<std::string>;

Values Named(std::span<const std::string_view> names) { return {names.begin(), names.end()}; }

void Put(Values& values, size_t number, std::string name) {
  values.resize(std::max(values.size(), number + 1));
  values[number] = std::move(name);
}

// OPENING_TAKEN_OVER becomes "taken_over". The first value is the unspecified one.
Values EnumValues(const google::protobuf::EnumDescriptor& type) {
  const size_t prefix = type.value(0)->name().rfind('_') + 1;
  Values values;
  for (int i = 1; i < type.value_count(); ++i) {
    const auto& value = *type.value(i);
    Put(values, value.number(), absl::AsciiStrToLower(value.name().substr(prefix)));
  }
  return values;
}

Values CommandKinds() {
  const auto& kinds = *v1::Command::descriptor()->FindOneofByName("kind");
  Values values;
  for (int i = 0; i < kinds.field_count(); ++i) {
    Put(values, kinds.field(i)->number(), kinds.field(i)->name());
  }
  return values;
}

template <typename Metric, typename... Extra>
std::vector<Metric*> Labelled(prometheus::Family<Metric>& family, const std::string& label,
                              const Values& values, const Extra&... extra) {
  std::vector<Metric*> series;
  series.reserve(values.size());
  for (const std::string& value : values) {
    series.push_back(value.empty() ? nullptr : &family.Add({{label, value}}, extra...));
  }
  return series;
}

Histogram::BucketBoundaries StepBuckets() {
  return {1e-5, 2.5e-5, 5e-5, 1e-4, 2.5e-4, 5e-4, 1e-3, 2.5e-3, 5e-3, 0.01, 0.025, 0.05, 0.1, 1};
}

// Threads contend for a counter, so most frames should leave most of them alone.
void Add(Counter* counter, int64_t amount) {
  if (counter != nullptr && amount > 0) counter->Increment(static_cast<double>(amount));
}

template <typename Items, typename Number>
void Tally(const std::vector<Counter*>& counters, const Items& items, Number number) {
  if (items.empty()) return;
  absl::InlinedVector<int64_t, 64> counts(counters.size());
  for (const auto& item : items) ++counts[std::invoke(number, item)];
  for (size_t i = 0; i < counts.size(); ++i) Add(counters[i], counts[i]);
}

double InSeconds(StepTimer::Clock::duration time) {
  return std::chrono::duration<double>(time).count();
}

}  // namespace

void StepTimer::StageEnded(world::Stage stage) {
  const Clock::time_point now = Clock::now();
  stages_[static_cast<size_t>(stage)] += now - stage_start_;
  stage_start_ = now;
}

struct Metrics::Series {
  prometheus::Family<Counter>& Counters(const std::string& name, const std::string& help) {
    return prometheus::BuildCounter().Name("wits_" + name + "_total").Help(help).Register(registry);
  }
  prometheus::Family<Gauge>& Gauges(const std::string& name, const std::string& help) {
    return prometheus::BuildGauge().Name("wits_" + name).Help(help).Register(registry);
  }
  prometheus::Family<Histogram>& Times(const std::string& name, const std::string& help) {
    const std::string full_name = "wits_" + name + "_duration_seconds";
    return prometheus::BuildHistogram().Name(full_name).Help(help).Register(registry);
  }
  Counter* One(const std::string& name, const std::string& help) {
    return &Counters(name, help).Add({});
  }

  prometheus::Registry registry;

  std::vector<Counter*> frames = Labelled(Counters("frames", "Frames answered."), "result",
                                          {"applied", "repeated", "refused"});
  Histogram& step = Times("step", "Time to step an applied frame.").Add({}, StepBuckets());
  std::vector<Histogram*> stages = Labelled(Times("stage", "Time in each stage of a step."),
                                            "stage", Named(world::kStageNames), StepBuckets());

  Counter* thinks = One("thinks", "Times that an agent weighed its choices.");
  Counter* decisions = One("decisions", "Changes of an agent's mode, target, tactic or weapon.");
  Counter* target_switches = One("target_switches", "Changes from one valid target to another.");
  Counter* spawns = One("spawns", "Spawn commands, those sent again included.");
  Counter* paths = One("paths", "Paths searched for.");
  Counter* sight_lines = One("sight_lines", "Sight lines tested.");
  Counter* undefined_scores = One("undefined_scores", "Scores that were not a number.");
  Counter* resyncs = One("resyncs", "Replies that told a client to drop what it knew.");
  std::vector<Counter*> commands =
      Labelled(Counters("commands", "Commands issued."), "kind", CommandKinds());
  std::vector<Counter*> problems = Labelled(Counters("problems", "Problems listed in replies."),
                                            "code", EnumValues(*v1::ProblemCode_descriptor()));
  std::vector<Counter*> opens =
      Labelled(Counters("opens", "Worlds opened."), "kind", EnumValues(*v1::Opening_descriptor()));
  std::vector<Counter*> checkpoints =
      Labelled(Counters("checkpoints", "Checkpoints written, not written, or found damaged."),
               "result", {"written", "fenced", "failed", "damaged"});

  Gauge& worlds = Gauges("worlds", "Worlds loaded.").Add({});
  Gauge& packs = Gauges("packs", "Packs that new worlds can use.").Add({});
  Gauge& entities = Gauges("entities", "Entities in the loaded worlds.").Add({});
  std::vector<Gauge*> agents =
      Labelled(Gauges("agents", "Agents in the loaded worlds."), "mode", Named(world::kModeNames));
};

Metrics::Metrics() : series_(std::make_unique<Series>()) {
  series_->Gauges("build_info", "Always 1. The labels give the release and the vector target.")
      .Add({{"version", std::string(Version())}, {"simd", scoring::VectorTarget()}})
      .Set(1);
}

Metrics::~Metrics() = default;

void Metrics::CountFrame(world::Stepped stepped, const v1::Reply& reply, const world::Work& work) {
  Series& series = *series_;
  Add(series.frames[static_cast<size_t>(stepped)], 1);
  Add(series.resyncs, reply.resync() ? 1 : 0);
  if (stepped == world::Stepped::kRepeated) return;
  Tally(series.problems, reply.problems(), &v1::Problem::code);
  Tally(series.commands, reply.commands(), &v1::Command::kind_case);
  Add(series.spawns, std::ranges::count_if(reply.commands(), &v1::Command::has_spawn));
  Add(series.decisions, reply.decisions_size());
  Add(series.thinks, work.thinks);
  Add(series.target_switches, work.target_switches);
  Add(series.paths, work.paths);
  Add(series.sight_lines, work.sight_lines);
  Add(series.undefined_scores, work.undefined_scores);
}

void Metrics::TimeStep(StepTimer::Clock::duration whole, const StepTimer& timer) {
  series_->step.Observe(InSeconds(whole));
  for (size_t i = 0; i < timer.stages().size(); ++i) {
    series_->stages[i]->Observe(InSeconds(timer.stages()[i]));
  }
}

void Metrics::CountOpen(v1::Opening opening) { Add(series_->opens[opening], 1); }

void Metrics::CountCheckpoint(CheckpointResult result) {
  Add(series_->checkpoints[static_cast<size_t>(result)], 1);
}

std::string Metrics::Text(const Population& population) {
  series_->worlds.Set(static_cast<double>(population.worlds));
  series_->packs.Set(static_cast<double>(population.packs));
  series_->entities.Set(static_cast<double>(population.census.entities));
  for (size_t mode = 0; mode < series_->agents.size(); ++mode) {
    series_->agents[mode]->Set(static_cast<double>(population.census.agents_by_mode[mode]));
  }
  return prometheus::TextSerializer().Serialize(series_->registry.Collect());
}

}  // namespace wits::service
