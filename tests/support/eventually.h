// Waits for what another thread or process will bring about.
//
//   ASSERT_TRUE(Eventually([&] { return server.err().find("ready") != std::string::npos; }));
#pragma once

#include <chrono>
#include <thread>

namespace wits::test {

// Long enough for the slowest machine; only a failing test waits it out.
inline constexpr std::chrono::seconds kPatience{60};

template <typename Condition>
[[nodiscard]] bool Eventually(Condition condition) {
  const auto deadline = std::chrono::steady_clock::now() + kPatience;
  while (!condition()) {
    if (std::chrono::steady_clock::now() > deadline) return false;
    std::this_thread::sleep_for(std::chrono::milliseconds(5));
  }
  return true;
}

}  // namespace wits::test
