#include "service/log.h"

#include <spdlog/logger.h>
#include <spdlog/sinks/stdout_color_sinks.h>

namespace wits::service {

Log::Log(bool quiet)
    : logger_(std::make_shared<spdlog::logger>(
          "wits", std::make_shared<spdlog::sinks::stderr_color_sink_mt>())) {
  logger_->set_pattern("%Y-%m-%dT%H:%M:%S.%eZ %^%l%$ %v", spdlog::pattern_time_type::utc);
  logger_->set_level(quiet ? spdlog::level::warn : spdlog::level::info);
}

void Log::Info(std::string_view message) const { logger_->info(message); }
void Log::Warn(std::string_view message) const { logger_->warn(message); }

}  // namespace wits::service
