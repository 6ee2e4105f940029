// A spy lures a sentry from its gate, creeps into an office, and makes a noisy way out.
#include <algorithm>
#include <memory>
#include <string>
#include <utility>
#include <vector>

#include "clients/arena/examples/example.h"

namespace wits::arena {
namespace {

constexpr BotRole kSpy = {.class_name = "spy", .hp = 1500, .ap = 26, .def = 1, .range = 25};
constexpr float kCreep = 2.5F;  // Metres a second.

constexpr Vec3 kBushes = {7.5F, 0, 25.5F};
constexpr Vec3 kGate = {12.5F, 0, 17};
constexpr Vec3 kBehindTheRock = {10, 0, 6};
constexpr Vec3 kInsideTheGate = {16, 0, 14};
constexpr Vec3 kBehindTheCrates = {17, 0, 2.5F};
constexpr Vec3 kOffice = {45, 0, 3};
constexpr Vec3 kYard = {37, 0, 27};
constexpr Vec3 kDitch = {30, 0, 33.5F};
constexpr Vec3 kDrain = {16.5F, 0, 33.5F};

class Stealth : public Example {
 public:
  explicit Stealth(const ExampleSetup& setup) : Example(setup) {
    AddAgent({"sentry", {52, 0, 13}, {1, 0, 1}});
    BreakIn();
    BreakOut();
  }

 private:
  void BreakIn() {
    Then("the spy throws a stone once the patrol has passed", [this] {
      const Body* patrol = Alive(patrol_);
      if (patrol != nullptr && patrol->position.x < 28) return false;
      MakeSound("stone", kBehindTheRock, 14);
      return true;
    });
    Then("the sentry leaves the gate to look", [this] {
      return ModeOf(sentry_) == v1::MODE_INVESTIGATE &&
             Distance(Alive(sentry_)->position, kGate) > 2;
    });
    Then("the spy creeps through the gate", [this] { return Creep(kInsideTheGate); });
    Then("the spy gets behind the crates", [this] { return Creep(kBehindTheCrates); });
    Then("the spy takes the plans, unseen", [this] { return Creep(kOffice) && !was_seen_; });
  }

  void BreakOut() {
    Then("the spy runs into the yard, and is seen", [this] { return Run(kYard) && was_seen_; });
    Then("the spy holds the yard for twenty seconds", [this] {
      if (const Body* guard = GuardToShoot()) spy_.Strike(*guard);
      return elapsed() >= 20 * kSecond;
    });
    Then("the spy runs for the ditch", [this] { return Run(kDitch); });
    Then("the spy hides, and creeps to the drain", [this] {
      v1::Entity hidden;
      hidden.set_id(spy_.id());
      hidden.mutable_statuses()->add_active()->set_name("stealthed");
      game().Put(hidden);
      return Creep(kDrain);
    });
    Then("the guards are back at their duties", [this] {
      return Guards(v1::MODE_LIFE) == 4 && Distance(Alive(sentry_)->position, kGate) < 1;
    });
  }

  void ApplyRules() override {
    was_seen_ = was_seen_ || Guards(v1::MODE_COMBAT) > 0;
    // Of the shots of the last frame, since the plot runs after the rules.
    if (std::exchange(shots_heard_, spy_.swings()) < spy_.swings()) MakeSound("gunshot");
  }

  bool Creep(Vec3 place) { return Walk(place, kCreep, "crouch"); }
  bool Run(Vec3 place) { return Walk(place, Bot::kRun, "running"); }

  bool Walk(Vec3 place, float speed, const std::string& sound) {
    if (spy_.GoTo(place, speed)) return true;
    if (steps_.Tick(arena().now())) MakeSound(sound);
    return false;
  }

  // With no radius, it is one of the pack's sounds, made where the spy stands.
  void MakeSound(const std::string& name, Vec3 place = {}, float radius = 0) {
    v1::Event event;
    v1::Sound& sound = *event.mutable_sound();
    sound.set_name(name);
    sound.set_source(spy_.id());
    sound.set_radius(radius);
    if (radius > 0) ToWire(place, *sound.mutable_position());
    game().Send(event);
  }

  // The weakest in sight, but the spy spares those who are near death.
  const Body* GuardToShoot() const {
    const Body* weakest = nullptr;
    for (const auto& [id, body] : arena().bodies()) {
      if (body.decision.tactic().empty() || id == sniper_ || !spy_.Reaches(body)) continue;
      if (body.hp < 0.2F * body.max_hp) continue;
      if (weakest == nullptr || body.hp < weakest->hp) weakest = &body;
    }
    return weakest;
  }

  int64_t Guards(v1::Mode mode) const {
    return std::ranges::count_if(arena().bodies(),
                                 [&](const auto& entry) { return ModeOf(entry.first) == mode; });
  }

  Bot& spy_ = AddBot(kSpy, kBushes);
  const uint64_t sentry_ = AddAgent({"sentry", kGate, {-1, 0, 0}});
  const uint64_t patrol_ = AddAgent({"guard", {20, 0, 6.5F}});
  const uint64_t sniper_ = AddAgent({"sniper", {54.5F, 0, 31.5F}, {-1, 0, -0.2F}});
  Rhythm steps_{kSecond / 2};
  int64_t shots_heard_ = 0;
  bool was_seen_ = false;
};

}  // namespace

std::unique_ptr<Example> MakeStealth(ExampleSetup setup) {
  setup.options.skill_power = {{"std.strike", 2}, {"std.bandage", 16}};
  return std::make_unique<Stealth>(setup);
}

}  // namespace wits::arena
