// Whether senses and threat stay linear: each times a fight, and one ten times its size.
#include <cmath>
#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "absl/strings/str_cat.h"
#include "base/random.h"
#include "base/status.h"
#include "base/time.h"
#include "nav/terrain.h"
#include "pack/load.h"
#include "tests/bench/benchmark.h"
#include "wits/v1/explanation.pb.h"
#include "wits/v1/frame.pb.h"
#include "wits/v1/reply.pb.h"
#include "world/world.h"

namespace wits::bench {
namespace {

constexpr char kScalingPack[] = R"(
skills: {shoot: {range: 30, cooldown: 1}}
archetypes:
  guard: {skills: [shoot], think: 0, senses: {radius: 10, sight: 25}, tactics: {stand: hold}}
  boss: {extends: guard, threat: {lists: raid}, senses: {tracks: true}}
)";

// Agents have the ids from 1, and players those after them.
struct Crowd {
  const char* archetype = "guard";
  int agents = 0;
  int players = 0;
  float side = 0;  // Of the square in which they all stand, in metres.
};

using AddEvents = void (*)(const Crowd&, v1::Frame&);

class StandingFight {
 public:
  StandingFight(const world::Setup& setup, const Crowd& crowd, AddEvents add_events)
      : world_(setup), crowd_(crowd) {
    for (int id = 1; id <= crowd.agents + crowd.players; ++id) {
      v1::Entity& entity = *frame_.add_entities();
      entity.set_id(id);
      entity.mutable_transform()->mutable_position()->set_x(crowd.side * RandomUnit(1, id));
      entity.mutable_transform()->mutable_position()->set_z(crowd.side * RandomUnit(2, id));
      if (id <= crowd.agents) {
        entity.mutable_identity()->set_archetype(crowd.archetype);
      } else {
        entity.mutable_identity()->set_raid(1);
      }
    }
    Play(1);
    frame_.clear_entities();
    add_events(crowd, frame_);
    Play(20);
  }

  void Play(int frames) {
    for (int i = 0; i < frames; ++i) {
      frame_.set_acknowledged(frame_.sequence());
      frame_.set_sequence(frame_.sequence() + 1);
      frame_.set_time_us(frame_.time_us() + kSecond / 20);
      world_.Step(frame_, reply_);
      problems_ += reply_.problems_size();
    }
  }

  struct Tally {
    double entries = 0;
    double with_heal_threat = 0;
  };

  absl::StatusOr<Tally> Count() const {
    if (problems_ > 0) return absl::InternalError(absl::StrCat(problems_, " problems"));
    Tally tally;
    v1::Explanation explanation;
    for (int id = 1; id <= crowd_.agents; ++id) {
      WITS_RETURN_IF_ERROR(world_.Explain(id, explanation));
      tally.entries += explanation.table_size();
      for (const auto& entry : explanation.table()) tally.with_heal_threat += entry.heal() > 0;
    }
    return tally;
  }

 private:
  world::World world_;
  Crowd crowd_;
  v1::Frame frame_;
  v1::Reply reply_;
  int64_t problems_ = 0;
};

absl::StatusOr<Result> CompareSizes(const Crowd& small, const Crowd& large, AddEvents add_events,
                                    int frames) {
  const std::vector<pack::SourceFile> files = {{"pack.yaml", kScalingPack}};
  WITS_ASSIGN_OR_RETURN(const pack::LoadedPack loaded, pack::LoadPack(files));
  const world::Setup setup = {.pack = loaded.pack, .terrain = nav::Terrain::OpenPlane(), .seed = 1};
  StandingFight few(setup, small, add_events);
  StandingFight many(setup, large, add_events);
  const Times times = TimeInTurns(15, [&] { many.Play(frames); }, [&] { few.Play(frames); });
  WITS_ASSIGN_OR_RETURN(const StandingFight::Tally of_few, few.Count());
  WITS_ASSIGN_OR_RETURN(const StandingFight::Tally of_many, many.Count());
  if (of_few.entries == 0 || of_many.entries < 9 * of_few.entries) {
    return absl::InternalError("the larger fight is not ten times the smaller");
  }
  return Result{.ratio = times.ours / times.baseline,
                .figures = {{"small_ms", 1e3 * times.baseline / frames},
                            {"large_ms", 1e3 * times.ours / frames},
                            {"small_entries", of_few.entries},
                            {"large_entries", of_many.entries},
                            {"large_entries_with_heal_threat", of_many.with_heal_threat}},
                .meaning = "times as long"};
}

void AddHeal(uint64_t healer, uint64_t healed, v1::Frame& frame) {
  v1::Heal& heal = *frame.add_events()->mutable_heal();
  heal.set_source(healer);
  heal.set_target(healed);
  heal.set_amount(10);
}

absl::StatusOr<Result> RunSensing() {
  const auto crowd = [](int entities) {
    return Crowd{"guard", entities / 10 * 9, entities / 10, 9 * std::sqrt(1.0F * entities)};
  };
  const auto nothing = [](const Crowd&, v1::Frame&) {};
  WITS_ASSIGN_OR_RETURN(const Result smaller,
                        CompareSizes(crowd(1'000), crowd(10'000), nothing, 4));
  WITS_ASSIGN_OR_RETURN(Result result, CompareSizes(crowd(10'000), crowd(100'000), nothing, 1));
  result.figures.emplace_back("ratio_10000_to_1000", smaller.ratio);
  return result;
}

absl::StatusOr<Result> RunRaid() {
  const auto everybody_acts = [](const Crowd& crowd, v1::Frame& frame) {
    for (int player = 2; player <= 1 + crowd.players; ++player) {
      if (player % 5 == 0) {
        AddHeal(player, 2, frame);
        continue;
      }
      v1::Damage& damage = *frame.add_events()->mutable_damage();
      damage.set_source(player);
      damage.set_target(1);
      damage.set_amount(10);
    }
  };
  return CompareSizes({"boss", 1, 20, 14}, {"boss", 1, 200, 14}, everybody_acts, 200);
}

absl::StatusOr<Result> RunHeal() {
  const auto one_heals = [](const Crowd& crowd, v1::Frame& frame) {
    AddHeal(crowd.agents + 1, crowd.agents + 1, frame);
  };
  return CompareSizes({"guard", 200, 1, 7}, {"guard", 2'000, 1, 7}, one_heals, 20);
}

const RegisterBenchmark kSensingBenchmark(
    {"sensing", "100,000 entities with cones and radii, against 10,000 at equal density",
     RunSensing});
const RegisterBenchmark kRaidBenchmark(
    {"raid", "200 players who all hit or heal in every frame at one boss, against 20", RunRaid});
const RegisterBenchmark kHealBenchmark(
    {"heal", "2,000 monsters that all hear a heal in every frame, against 200", RunHeal});

}  // namespace
}  // namespace wits::bench
