// `wits serve`, HAProxy and Prometheus as real processes on loopback.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include <nlohmann/json.hpp>

#include "tests/support/eventually.h"
#include "tests/support/servers.h"

namespace wits::test {

using Words = std::vector<std::string>;

// The body, or nothing if there is no answer.
std::string HttpGet(const std::string& address, const std::string& path);

// A server that keeps its ports, its data and its log across restarts.
class Node {
 public:
  // It is listening once this or Start returns.
  explicit Node(Words flags);

  void Start();
  Finished Stop(int signal);
  const Process& process() const { return *process_; }

  // The value of a series such as `wits_frames_total{result="applied"}`, or NaN.
  double Metric(const std::string& series) const;
  // The lines of its log with this event.
  std::vector<nlohmann::json> Logged(const std::string& event) const;

  const std::string grpc = "127.0.0.1:" + FreePort();
  const std::string http = "127.0.0.1:" + FreePort();
  const TempFolder data;

 private:
  Words flags_;
  std::string earlier_log_;
  std::optional<Process> process_;
};

// With deploy/haproxy/haproxy.cfg.
class Haproxy {
 public:
  explicit Haproxy(const std::vector<const Node*>& nodes);

  // Whether it sends new calls to that node.
  bool Uses(size_t node) const;

  const std::string grpc = "127.0.0.1:" + FreePort();
  const std::string http = "127.0.0.1:" + FreePort();

 private:
  const std::string stats_ = "127.0.0.1:" + FreePort();
  TempFolder folder_;
  std::optional<Process> process_;
};

// With the alerts of deploy/prometheus, which here fire without waiting. It has scraped each node
// once the constructor returns.
class Prometheus {
 public:
  explicit Prometheus(const std::vector<const Node*>& nodes);

  // The values of an instant query, without NaNs.
  std::vector<double> Query(const std::string& expression) const;

 private:
  const std::string address_ = "127.0.0.1:" + FreePort();
  TempFolder folder_;
  std::optional<Process> process_;
};

}  // namespace wits::test
