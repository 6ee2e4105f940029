// A traveller trades, sees the watch kill a wolf, and escorts a pilgrim through an ambush.
#include <algorithm>
#include <memory>
#include <string>

#include "clients/arena/examples/example.h"

namespace wits::arena {
namespace {

constexpr BotRole kTraveller = {.class_name = "traveller", .hp = 500, .ap = 22, .def = 3};
constexpr float kStroll = 3;  // Metres a second.
constexpr Vec3 kDoorway = {43.5F, 0, 20};
constexpr Vec3 kWolfsWayIn = {2.5F, 0, 21};

class Town : public Example {
 public:
  explicit Town(const ExampleSetup& setup) : Example(setup) {
    AddAgent({"watchman", {16, 0, 22}});
    AddAgent({.archetype = "watchman", .position = {3, 0, 37}, .route = "walls"});
    for (const Vec3 home : {Vec3{8, 0, 21}, {22, 0, 25}, {34, 0, 20}, {28, 0, 8}}) {
      AddAgent({"villager", home});
    }
    Shop();
    Escort();
  }

 private:
  void Shop() {
    Then("the traveller stops the trader on the road", [this] {
      if (!Follow(trader_, 2)) return false;
      SetTask(trader_, "trade");
      return true;
    });
    Then("they finish trading", [this] {
      if (elapsed() < 5 * kSecond || ModeOf(trader_) != v1::MODE_TASK) return false;
      SetTask(trader_, "");
      return true;
    });
    Then("a wolf slips into town", [this] {
      if (elapsed() < 4 * kSecond) return false;
      wolf_ = AddAgent({"wolf", kWolfsWayIn});
      return true;
    });
    Then("a villager runs for help", [this] { return conduct().barks.contains("help"); });
    Then("the watch kills the wolf", [this] { return Alive(wolf_) == nullptr; });
  }

  void Escort() {
    Then("the traveller agrees to escort the pilgrim", [this] {
      if (!Follow(pilgrim_, 2)) return false;
      SetTask(pilgrim_, "escort");
      return true;
    });
    Then("the traveller dawdles, and the pilgrim waits", [this] {
      const Body* pilgrim = Alive(pilgrim_);
      return elapsed() >= 10 * kSecond && pilgrim != nullptr && pilgrim->walk.done();
    });
    Then("the pilgrim opens the door", [this] {
      Follow(pilgrim_, 3);
      return arena().Find(door_)->is_open();
    });
    Then("they are ambushed in the woods", [this] {
      Follow(pilgrim_, 3);
      return Ambusher() != nullptr;
    });
    Then("they beat off the ambush", [this] {
      const Body* ambusher = Ambusher();
      if (ambusher != nullptr) traveller_.Attack(*ambusher);
      return ambusher == nullptr;
    });
    Then("the pilgrim reaches the shrine", [this] {
      Follow(pilgrim_, 3);
      return conduct().signals.contains("escort_succeeded");
    });
  }

  bool Follow(uint64_t id, float near_enough) {
    const Body* other = Alive(id);
    return other != nullptr && traveller_.GoTo(other->position, kStroll, near_enough);
  }

  void SetTask(uint64_t agent, const std::string& task) {
    v1::Event event;
    event.mutable_set_task()->set_entity(agent);
    event.mutable_set_task()->set_task(task);
    event.mutable_set_task()->set_source(traveller_.id());
    game().Send(event);
  }

  const Body* Ambusher() const {
    for (const auto& [id, body] : arena().bodies()) {
      if (body.spawned && body.alive()) return &body;
    }
    return nullptr;
  }

  Bot& traveller_ = AddBot(kTraveller, {28.5F, 0, 2.5F});
  const uint64_t trader_ = AddAgent({"trader", {10, 0, 17}});
  const uint64_t pilgrim_ = AddAgent({"pilgrim", {27, 0, 20}});
  const uint64_t door_ = AddDoor(kDoorway, 2, "townsfolk");
  uint64_t wolf_ = 0;
};

}  // namespace

std::unique_ptr<Example> MakeTown(ExampleSetup setup) {
  setup.options.skill_power = {{"std.lay_hands", 3}};
  return std::make_unique<Town>(setup);
}

}  // namespace wits::arena
