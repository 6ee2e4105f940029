// wits demo: a server and the arena play a siege, over real gRPC.
#include <sys/ioctl.h>
#include <unistd.h>

#include <chrono>
#include <csignal>
#include <iostream>
#include <memory>
#include <string>
#include <thread>

#include "absl/strings/str_cat.h"
#include "base/files.h"
#include "base/status.h"
#include "base/text.h"
#include "cli/demo/scene.h"
#include "cli/demo/summary.h"
#include "cli/demo/text_map.h"
#include "cli/demo/tracks.h"
#include "cli/demo/venue.h"
#include "cli/verb.h"
#include "clients/cpp/grpc/grpc_transport.h"
#include "scoring/vector_target.h"

namespace wits::cli {
namespace {

using Clock = std::chrono::steady_clock;

constexpr Micros kFrame = kSecond / 20;
constexpr double kShortFight = 60;  // Seconds.

struct DemoFlags {
  std::string game = "siege";
  VenueOptions venue;
  double seconds = 0;
  int64_t delay = 0;
  std::string tracks;
  bool json = false;
};

volatile std::sig_atomic_t interrupted = 0;

// The first signal ends the fight with its summary; a second ends the program.
void CatchInterrupts() {
  for (const int number : {SIGINT, SIGTERM}) {
    std::signal(number, [](int caught) {
      interrupted = 1;
      std::signal(caught, SIG_DFL);
    });
  }
}

class Demo {
 public:
  Demo(const DemoFlags& options, const Venue& venue)
      : options_(options),
        venue_(venue),
        wits_(client::GrpcTransport(venue.address), venue.open),
        siege_(wits_, venue.arena, venue.layout, options.venue.seed) {}

  absl::Status Play() {
    WITS_RETURN_IF_ERROR(wits_.Await(venue_.arena.timeout));
    CatchInterrupts();
    WITS_RETURN_IF_ERROR(venue_.arena.lockstep ? PlayFast() : PlayLive());
    WITS_RETURN_IF_ERROR(wits_.CloseWorld());
    if (options_.tracks.empty()) return absl::OkStatus();
    return WriteFile(options_.tracks,
                     tracks_.Svg(SceneOf(siege_), siege_.arena(), Headline(siege_)));
  }

  Summary Summarize(const Timings& steps) const {
    return {.seconds = static_cast<double>(siege_.tally().frames * kFrame) / kSecond,
            .tally = siege_.tally(),
            .nexus_share = siege_.nexus().hp / siege_.nexus().max_hp,
            .simd = venue_.server ? std::optional(scoring::VectorTarget()) : std::nullopt,
            .step = steps.percentiles(),
            .round_trip = round_trips_.percentiles()};
  }

 private:
  // Returns when the frame was sent.
  absl::StatusOr<Clock::time_point> PlayFrame() {
    siege_.Play(siege_.tally().frames * kFrame);
    if (!options_.tracks.empty()) tracks_.Record(siege_.arena());
    const Clock::time_point sent = Clock::now();
    WITS_RETURN_IF_ERROR(siege_.EndFrame());
    return sent;
  }

  absl::Status PlayFast() {
    const Micros end = ToMicros(options_.seconds > 0 ? options_.seconds : kShortFight);
    const bool show_progress = isatty(STDERR_FILENO) != 0;
    Clock::time_point shown;
    do {
      WITS_ASSIGN_OR_RETURN(const Clock::time_point sent, PlayFrame());
      round_trips_.Add(Clock::now() - sent);
      if (show_progress && sent - shown > std::chrono::milliseconds(100)) {
        shown = sent;
        std::cerr << absl::StrCat(100 * siege_.arena().now() / end, "%  ", Headline(siege_),
                                  "\x1b[K\r");
      }
    } while (interrupted == 0 && siege_.tally().frames * kFrame < end);
    if (show_progress) std::cerr << "\x1b[K";
    return absl::OkStatus();
  }

  absl::Status PlayLive() {
    constexpr std::chrono::microseconds kPeriod(kFrame);
    const std::string footer = absl::StrCat(
        "Ctrl-C ends the fight.  ",
        venue_.server ? absl::StrCat("Metrics: http://", venue_.server->http_address(), "/metrics")
                      : absl::StrCat("Server: ", venue_.address));
    TextMap map(SceneOf(siege_));
    const auto draw = [&] {
      winsize size{};
      if (ioctl(STDERR_FILENO, TIOCGWINSZ, &size) != 0 || size.ws_row == 0) size = {24, 80};
      std::cerr << map.Draw(siege_, footer, size.ws_col, size.ws_row);
    };
    std::cerr << "\x1b[2J";
    Clock::time_point due = Clock::now();
    do {
      WITS_ASSIGN_OR_RETURN(const Clock::time_point sent, PlayFrame());
      due = std::max(due + kPeriod, sent);
      // Only time that the frame has to spare goes on timing its reply.
      const auto spare = std::chrono::duration_cast<std::chrono::milliseconds>(due - Clock::now());
      if (spare.count() > 0 && wits_.Await(spare).ok()) round_trips_.Add(Clock::now() - sent);
      if (siege_.tally().frames % 2 == 0) draw();
      std::this_thread::sleep_until(due);
    } while (interrupted == 0);
    draw();  // Ctrl-C makes a terminal drop what it had yet to show.
    std::cerr << "\r\x1b[K\n";
    return absl::OkStatus();
  }

  const DemoFlags& options_;
  const Venue& venue_;
  client::Client wits_;
  arena::Siege siege_;
  Tracks tracks_;
  Timings round_trips_;
};

int Run(const DemoFlags& options) {
  if (options.game != "siege") {
    std::cerr << "there is no game " << Quoted(options.game) << "; the one game is \"siege\"\n";
    return kBadUsage;
  }
  for (const auto& [flag, value] : {std::pair("--navigation", options.venue.navigation),
                                    std::pair("--sight", options.venue.sight)}) {
    if (value.empty() || value == "wits" || value == "engine") continue;
    std::cerr << flag << ": " << Quoted(value) << " is not one of wits, engine\n";
    return kBadUsage;
  }
  Timings steps;
  absl::StatusOr<Venue> venue = PrepareVenue(options.venue, steps);
  if (!venue.ok()) return Fail(venue.status());
  const bool live =
      options.seconds == 0 && isatty(STDOUT_FILENO) != 0 && isatty(STDERR_FILENO) != 0;
  venue->arena.lockstep = !live;
  venue->arena.delay = static_cast<int>(options.delay);

  Demo demo(options, *venue);
  if (const absl::Status status = demo.Play(); !status.ok()) return Fail(status);
  const Summary summary = demo.Summarize(steps);
  std::cout << (options.json ? SummaryJson(summary) : SummaryText(summary));
  for (const std::string& problem : summary.tally.first_problems) std::cerr << problem << '\n';
  if (!live && interrupted != 0) return Fail(absl::CancelledError("the fight was cut short"));
  return summary.tally.problems == 0 ? kSuccess : kFailure;
}

const RegisterVerb kDemo([] {
  auto options = std::make_shared<DemoFlags>();
  VenueOptions& venue = options->venue;
  return Verb{
      .name = "demo",
      .summary = "Play an example game against a real server",
      .flags = {{"GAME", "The game to play", &options->game},
                {"--level", "A level file to fight on, in place of the pack's", &venue.level},
                {.name = "--seconds",
                 .help = "Play this much game time as fast as possible. Without it, a terminal "
                         "shows the fight in real time",
                 .value = &options->seconds,
                 .min = 0.05,
                 .max = 86'400},
                {"--json", "Print the summary as JSON", &options->json},
                {.name = "--seed", .help = "Of the fight", .value = &venue.seed, .min = 0},
                {.name = "--delay",
                 .help = "Carry out commands this many frames late",
                 .value = &options->delay,
                 .min = 0,
                 .max = 20},
                {"--navigation", "Who finds paths and steers: wits, or engine for the arena",
                 &venue.navigation},
                {"--sight", "Who casts lines of sight: wits, or engine for the arena",
                 &venue.sight},
                {"--pack", "A pack to play in place of the built-in one", &venue.pack},
                {"--server", "host:port of a running server to use", &venue.server},
                {"--tracks", "Draw the fight to this SVG file", &options->tracks}},
      .run = [options] { return Run(*options); }};
});

}  // namespace
}  // namespace wits::cli
