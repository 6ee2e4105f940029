// A designer's test, read and checked: a pack, some entities, and steps. docs/scenarios.md has the
// keys. Every entity id in a message here is still a Role.
#pragma once

#include <cmath>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "base/time.h"
#include "base/vec3.h"
#include "cli/scenario/cast.h"
#include "pack/document/node.h"
#include "pack/load.h"
#include "wits/v1/service.pb.h"

namespace wits::scenario {

using document::Node;
using document::NodePtr;
using document::Place;

// An entity in `entities`, `add` or `set`: only what was written.
struct EntityKeys {
  Place place;
  Role role = 0;
  v1::Entity parts;  // But for vitals and the body.
  std::vector<const Field*> identity_fields;
  std::optional<float> hp;
  std::optional<float> max_hp;
  std::optional<float> mp;
  std::optional<float> max_mp;
  std::optional<float> radius;
  std::optional<v1::Vector3> box;
  bool obstacle = false;  // The box blocks walking and sight.
};

struct Named {
  Place place;
  Role role = 0;
};

struct EventKeys {
  Place place;
  v1::Event event;
  const Field* answers = nullptr;  // For a result: the kind of command.
};

// Matches a message whose fields equal all those that were written, zeroes included.
struct Pattern {
  Place place;
  std::string text;  // For messages.
  std::shared_ptr<const Message> message;
  NodePtr written;               // A map, shaped as the message is.
  std::optional<int64_t> count;  // Absent: at least one.
};

struct ThreatCheck {
  Named entity;
  bool is_final = false;
  double value = 0;
};

struct ScoreCheck {
  Place place;
  std::string tactic;
  double value = 0;
};

struct TableCheck {
  Place place;
  std::vector<Role> roles;
};

struct NearCheck {
  Place place;
  Vec3 position;
  double within = 0;
};

struct Expectation {
  Named agent;
  std::vector<Pattern> decision;  // One for each field.
  std::optional<TableCheck> table;
  std::vector<ThreatCheck> threats;
  std::vector<ScoreCheck> tactic_scores;
  std::optional<NearCheck> near;

  bool needs_a_mind() const {
    return !decision.empty() || table || !threats.empty() || !tactic_scores.empty();
  }
};

struct Step {
  Place place;
  Micros at = 0;
  int64_t frame = 0;  // The first at or after `at`, from 0.
  bool skip = false;

  std::vector<Named> remove;
  std::vector<EntityKeys> add;
  std::vector<EntityKeys> set;
  std::vector<EventKeys> events;

  std::vector<Expectation> expect;
  std::vector<Pattern> patterns;  // Of commands, decisions, news and problems.
};

struct ScenarioPack {
  std::vector<pack::SourceFile> files;
  std::shared_ptr<const pack::Pack> compiled;
};

struct Scenario {
  Place place;
  ScenarioPack pack;
  std::optional<v1::File> level;
  Place level_place;
  uint64_t seed = 1;
  double tick = 0.1;  // Seconds.
  bool play = false;
  bool confirm_spawns = true;
  int delay = 0;  // Frames.

  Cast cast;
  std::vector<EntityKeys> entities;
  std::vector<Step> steps;

  Micros TimeOf(int64_t frame) const {
    return std::llround(static_cast<double>(frame) * tick * kSecond);
  }
};

}  // namespace wits::scenario
