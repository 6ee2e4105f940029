// The server's log, on standard error. Pass users' text through Quoted in a message, and as it is
// in a field.
//
//   log.Info("world_closed", "world " + Quoted(id) + " closed", {{"world", id}});
#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <string_view>
#include <utility>
#include <variant>
#include <vector>

namespace spdlog {
class logger;
}

namespace wits::service {

// The message says it all for people. The event and the fields are for programs, and appear only in
// a JSON log.
class Log {
 public:
  using Fields = std::vector<std::pair<std::string_view, std::variant<std::string, uint64_t>>>;

  // A quiet log leaves out Info.
  Log(bool quiet, bool json);

  void Info(std::string_view event, std::string_view message, const Fields& fields = {}) const;
  void Warn(std::string_view event, std::string_view message, const Fields& fields = {}) const;

 private:
  std::string Line(std::string_view event, std::string_view message, const Fields& fields) const;

  const bool json_;
  std::shared_ptr<spdlog::logger> logger_;
};

// In quotes, with anything that is not UTF-8 replaced.
std::string JsonString(std::string_view text);

}  // namespace wits::service
