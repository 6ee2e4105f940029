// What lies between a client and a real world, with every fault that a test can ask for.
#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <memory>
#include <string>
#include <vector>

#include "clients/cpp/client.h"
#include "clients/cpp/local_transport.h"

namespace wits::client {

inline constexpr uint64_t kOgre = 1;
inline constexpr uint64_t kHero = 2;

inline constexpr int64_t kTick = 100'000;

// Passive ogres that never forget, so that a threat table is the sum of the events that arrived.
std::shared_ptr<const pack::Pack> OgrePack();

struct Network {
  enum class Point : uint8_t { kConnect, kSend, kReceive };

  Network();
  // The network must outlive it.
  std::unique_ptr<Client> NewClient(ClientOptions options = {});

  // Ends the stream, losing the responses that are on their way.
  void Break(absl::Status cause = absl::UnavailableError("the line is down"));
  // The server dies, and another takes up a saved world.
  void Restore(const std::string& saved);

  std::shared_ptr<LocalHost> host = std::make_shared<LocalHost>();
  std::chrono::milliseconds max_backoff{0};  // For new clients.
  bool down = false;                         // No stream can start.
  bool lagging = false;                      // Responses are held up.
  // Keeps the client from dropping frames; by default none is ever durable.
  uint64_t durable = 0;
  // Called just before an Open or a frame reaches the world, or a response the client.
  std::function<void(Point)> meddle;
  std::function<void(v1::Frame&)> garble;

  std::vector<v1::Open> opens;
  std::vector<v1::Frame> frames;  // Those that reached the world.
  absl::Status broken;
};

void AddOgre(Client& wits, uint64_t id, Vec3 position = {});
// Waits for every reply, and returns those not yet polled.
std::vector<v1::Reply> Replies(Client& wits);
// Ends a frame, and returns Replies.
std::vector<v1::Reply> Play(Client& wits, int64_t time_us);
// Raw threat by entity.
using Threats = std::map<uint64_t, float>;
Threats ThreatsOf(Client& wits, uint64_t agent);

}  // namespace wits::client
