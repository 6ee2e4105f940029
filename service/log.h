// The server's log, on standard error. Pass users' text through Quoted.
#pragma once

#include <memory>
#include <string_view>

namespace spdlog {
class logger;
}

namespace wits::service {

class Log {
 public:
  // A quiet log leaves out Info.
  explicit Log(bool quiet);

  void Info(std::string_view message) const;
  void Warn(std::string_view message) const;

 private:
  std::shared_ptr<spdlog::logger> logger_;
};

}  // namespace wits::service
