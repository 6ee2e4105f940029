// Plays a world through OpenWorld and Step, as an engine with no streams does.
#pragma once

#include <memory>
#include <string>

#include "clients/cpp/transport.h"

namespace wits::test {

// Unlike the real transports, these wait for each answer as they send.
std::unique_ptr<client::Transport> UnaryGrpcTransport(const std::string& address);
std::unique_ptr<client::Transport> HttpTransport(const std::string& address);

}  // namespace wits::test
