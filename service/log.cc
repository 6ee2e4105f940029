#include "service/log.h"

#include <spdlog/logger.h>
#include <spdlog/sinks/stdout_color_sinks.h>
#include <nlohmann/json.hpp>

#include "absl/strings/str_cat.h"

namespace wits::service {

Log::Log(bool quiet, bool json)
    : json_(json),
      logger_(std::make_shared<spdlog::logger>(
          "wits", std::make_shared<spdlog::sinks::stderr_color_sink_mt>())) {
  logger_->set_pattern(json ? R"({"time":"%Y-%m-%dT%H:%M:%S.%eZ","level":"%l",%v})"
                            : "%Y-%m-%dT%H:%M:%S.%eZ %^%l%$ %v",
                       spdlog::pattern_time_type::utc);
  logger_->set_level(quiet ? spdlog::level::warn : spdlog::level::info);
}

void Log::Info(std::string_view event, std::string_view message, const Fields& fields) const {
  if (logger_->should_log(spdlog::level::info)) logger_->info(Line(event, message, fields));
}

void Log::Warn(std::string_view event, std::string_view message, const Fields& fields) const {
  logger_->warn(Line(event, message, fields));
}

std::string Log::Line(std::string_view event, std::string_view message,
                      const Fields& fields) const {
  if (!json_) return std::string(message);
  std::string line = "\"event\":" + JsonString(event) + ",\"message\":" + JsonString(message);
  for (const auto& [name, value] : fields) {
    const std::string* text = std::get_if<std::string>(&value);
    absl::StrAppend(&line, ",", JsonString(name), ":",
                    text != nullptr ? JsonString(*text) : std::to_string(std::get<1>(value)));
  }
  return line;
}

std::string JsonString(std::string_view text) {
  return nlohmann::json(text).dump(-1, ' ', false, nlohmann::json::error_handler_t::replace);
}

}  // namespace wits::service
