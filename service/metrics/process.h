#pragma once

#include <string>

namespace wits::service {

// Prometheus's standard `process_` metrics as text, which its C++ library does not provide.
std::string ProcessMetrics();

}  // namespace wits::service
