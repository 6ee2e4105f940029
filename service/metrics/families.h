// Makes metrics under the project's names.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include <google/protobuf/descriptor.h>
#include <prometheus/counter.h>
#include <prometheus/gauge.h>
#include <prometheus/histogram.h>
#include <prometheus/registry.h>

namespace wits::service {

using prometheus::Counter;
using prometheus::Family;
using prometheus::Gauge;
using prometheus::Histogram;

struct Families {
  Family<Counter>& Counters(const std::string& name, const std::string& help) {
    return prometheus::BuildCounter().Name("wits_" + name + "_total").Help(help).Register(registry);
  }
  Family<Gauge>& Gauges(const std::string& name, const std::string& help) {
    return prometheus::BuildGauge().Name("wits_" + name).Help(help).Register(registry);
  }
  Family<Histogram>& Histograms(const std::string& name, const std::string& help) {
    return prometheus::BuildHistogram().Name("wits_" + name).Help(help).Register(registry);
  }

  prometheus::Registry registry;
};

// A label's values, by the number of what they name. An empty one is a number that names nothing.
using LabelValues = std::vector<std::string>;

// OPENING_TAKEN_OVER becomes "taken_over". The first value is the unspecified one, and is left out.
LabelValues EnumValues(const google::protobuf::EnumDescriptor& type);

template <typename Metric, typename... Extra>
std::vector<Metric*> Labelled(Family<Metric>& family, const std::string& label,
                              const LabelValues& values, const Extra&... extra) {
  std::vector<Metric*> series;
  series.reserve(values.size());
  for (const std::string& value : values) {
    series.push_back(value.empty() ? nullptr : &family.Add({{label, value}}, extra...));
  }
  return series;
}

// Threads contend for a counter, so most frames should leave most of them alone.
template <typename Number>
void Add(Counter* counter, Number amount) {
  if (counter != nullptr && amount > 0) counter->Increment(static_cast<double>(amount));
}

}  // namespace wits::service
