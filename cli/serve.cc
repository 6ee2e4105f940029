#include <csignal>
#include <filesystem>
#include <iostream>
#include <memory>
#include <string>
#include <vector>

#include "absl/strings/str_join.h"
#include "base/text.h"
#include "cli/verb.h"
#include "pack/load.h"
#include "service/server.h"

namespace wits::cli {
namespace {

struct ServeFlags {
  std::vector<std::string> packs;
  service::ServerOptions server{.listen = "127.0.0.1:7700", .http = "127.0.0.1:7701"};
  double checkpoint_every = server.checkpoint_every.count();
  double unload_after = server.unload_after.count();
  double expire_after = server.expire_after.count();
};

// "packs/siege/", "packs/siege/." and "siege.yaml" are all "siege".
std::string PackName(const std::filesystem::path& written) {
  std::filesystem::path path = std::filesystem::absolute(written).lexically_normal();
  if (!path.has_filename()) path = path.parent_path();
  return (std::filesystem::is_directory(path) ? path.filename() : path.stem()).string();
}

absl::StatusOr<service::NamedPacks> LoadPacks(const ServeFlags& options) {
  service::NamedPacks packs;
  std::vector<std::string> mistakes;
  for (const std::string& path : options.packs) {
    const auto loaded = pack::LoadPackAt(path, options.server.pack_limits);
    if (!loaded.ok()) {
      mistakes.emplace_back(loaded.status().message());
      continue;
    }
    for (const std::string& warning : loaded->warnings) std::cerr << warning << '\n';
    const std::string name = PackName(path);
    if (!packs.emplace(name, loaded->pack).second) {
      mistakes.push_back("--pack " + Quoted(path) + ": another pack is also named " + Quoted(name));
    }
  }
  if (!mistakes.empty()) return absl::InvalidArgumentError(absl::StrJoin(mistakes, "\n"));
  return packs;
}

int Serve(ServeFlags& options) {
  options.server.checkpoint_every = std::chrono::duration<double>(options.checkpoint_every);
  options.server.unload_after = std::chrono::duration<double>(options.unload_after);
  options.server.expire_after = std::chrono::duration<double>(options.expire_after);
  const absl::StatusOr<service::NamedPacks> packs = LoadPacks(options);
  if (!packs.ok()) return Fail(packs.status());

  // Blocked before any thread starts, so that only sigwait hears them.
  sigset_t signals;
  sigemptyset(&signals);
  sigaddset(&signals, SIGINT);
  sigaddset(&signals, SIGTERM);
  pthread_sigmask(SIG_BLOCK, &signals, nullptr);
  std::signal(SIGPIPE, SIG_IGN);  // A closed log is no reason to drop the games.

  const auto server = service::Server::Start(options.server, *packs);
  if (!server.ok()) return Fail(server.status());
  int heard = 0;
  sigwait(&signals, &heard);
  pthread_sigmask(SIG_UNBLOCK, &signals, nullptr);  // A second signal ends the process at once.
  (*server)->Stop();
  return kSuccess;
}

Flag Limit(std::string name, std::string help, int64_t& value, double max = 1e9) {
  return {"--max-" + std::move(name), std::move(help), &value, !kRequired, 1, max};
}

Flag Wait(std::string name, std::string help, double& seconds) {
  return {std::move(name), std::move(help), &seconds, !kRequired, 0.01, 1e8};
}

std::vector<Flag> Flags(ServeFlags& options) {
  service::ServerOptions& server = options.server;
  world::Limits& world = server.world_limits;
  pack::LoadOptions& pack = server.pack_limits;
  return {
      {"--pack", "A pack's folder or file, which gives it its name; repeat for more",
       &options.packs},
      {"--listen", "Address for gRPC; port 0 picks a free one", &server.listen},
      {"--http", "Address for /metrics, /healthz and /readyz; empty for none", &server.http},
      {"--insecure", "Allow addresses other than loopback, open to anyone", &server.insecure},
      {"--threads", "Threads that step worlds; 0 is one a core", &server.threads, !kRequired, 0,
       256},
      {"--quiet", "Log only warnings", &server.quiet},
      Wait("--checkpoint-every", "Seconds between a world's checkpoints", options.checkpoint_every),
      Wait("--unload-after", "Seconds until a world that nobody plays leaves memory",
           options.unload_after),
      Wait("--expire-after", "Seconds until an unloaded world is forgotten", options.expire_after),
      Limit("message-bytes", "Size of a request", server.limits.max_message_bytes, 2e9),
      Limit("worlds", "Worlds loaded at once", server.limits.max_worlds),
      Limit("packs", "Packs held at once", server.limits.max_packs),
      Limit("entities", "Entities in a world, and in a frame", world.max_entities),
      Limit("events", "Events in a frame", world.max_events),
      Limit("threat-entries", "Entries in a threat table", world.max_threat_entries),
      Limit("queued-spawns", "Monsters waiting to spawn in a world", world.max_queued_spawns),
      Limit("names", "Statuses, classes, tags and skills that a game names", world.max_names),
      Limit("factions", "Factions in a world", world.max_factions),
      Limit("kept-replies", "Unacknowledged replies kept for a world", world.max_kept_replies),
      Limit("text-bytes", "A pack's text, with aliases expanded", pack.max_text_bytes, 2e9),
      Limit("depth", "Nesting in a pack's files", pack.max_depth, 256),
      Limit("triangles", "Triangles in a level", pack.level_limits.max_triangles),
      Limit("grid-side", "Cells along a side of a grid", pack.level_limits.max_grid_side, 32'768),
  };
}

const RegisterVerb kServe([] {
  auto options = std::make_shared<ServeFlags>();
  return Verb{
      .name = "serve", .summary = "Run the service", .flags = Flags(*options), .run = [options] {
        return Serve(*options);
      }};
});

}  // namespace
}  // namespace wits::cli
