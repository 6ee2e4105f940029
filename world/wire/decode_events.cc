#include "world/wire/decode_events.h"

#include <algorithm>

#include "absl/strings/str_cat.h"
#include "world/wire/convert.h"

namespace wits::world {
namespace {

constexpr Micros kDefaultRetry = kSecond / 2;
constexpr int kMostSpawnPoints = 10'000;

static_assert(ToWire<v1::Outcome>(Outcome::kUnreachable) == v1::Outcome_MAX);

struct EventDecoder {
  void About(uint64_t subject, const char* field, uint64_t source = 0) const {
    reader.set_entity(subject);
    event.subject = reader.Id(subject, field);
    event.subject_field = field;
    event.source = source;
  }

  void Read(const v1::Damage& damage) const {
    About(damage.target(), "damage.target", damage.source());
    event.what = event::Harm{pack::ThreatPart::kDamage,
                             reader.NotNegative(damage.amount(), "damage.amount")};
  }

  void Read(const v1::Heal& heal) const {
    About(heal.target(), "heal.target", heal.source());
    const float amount = reader.NotNegative(heal.amount(), "heal.amount");
    const float wasted = reader.NotNegative(heal.overheal(), "heal.overheal");
    event.what = event::Heal{std::max(0.0F, amount - wasted)};
  }

  void Read(const v1::Taunt& taunt) const {
    About(taunt.target(), "taunt.target", taunt.source());
    event.what = event::Taunt{reader.Duration(taunt.duration(), "taunt.duration"), taunt.area()};
  }

  void Read(const v1::Ability& ability) const {
    About(ability.target(), "ability.target", ability.source());
    float amount = reader.NotNegative(ability.amount(), "ability.amount");
    if (amount == 0 && !ability.skill().empty()) {
      const auto& threats = reader.state().pack.skill_threat;
      if (const auto fixed = threats.find(ability.skill()); fixed != threats.end()) {
        amount = fixed->second;
      } else {
        reader.Fail(ProblemCode::kUnknownName, "ability.skill",
                    absl::StrCat("the pack has no skill ", Quoted(ability.skill()),
                                 " to take the threat from; add it, or send an amount"));
      }
    }
    event.what = event::Harm{pack::ThreatPart::kAbility, amount};
  }

  void Read(const v1::Death& death) const {
    About(death.entity(), "death.entity");
    event.what = event::Death();
  }

  void Read(const v1::Interrupt& interrupt) const {
    About(interrupt.entity(), "interrupt.entity");
    event.what = event::Interrupt();
  }

  void Read(const v1::CommandResult& result) const {
    if (result.entity() != 0) About(result.entity(), "result.entity");
    const uint64_t command = reader.Id(result.command(), "result.command");
    if (result.outcome() == v1::OUTCOME_UNSPECIFIED || !v1::Outcome_IsValid(result.outcome())) {
      return reader.Fail(ProblemCode::kBadValue, "result.outcome", "is missing or unknown");
    }
    const Micros retry = reader.Duration(result.retry_after(), "result.retry_after");
    event.what = event::Result{command, FromWire<Outcome>(result.outcome()),
                               retry > 0 ? retry : kDefaultRetry};
  }

  void Read(const v1::SetCooldown& cooldown) const {
    About(cooldown.entity(), "set_cooldown.entity");
    event.what = event::SetCooldown{reader.Name(cooldown.skill(), "set_cooldown.skill"),
                                    reader.Duration(cooldown.seconds(), "set_cooldown.seconds")};
  }

  void Read(const v1::SetRelation& set) const {
    event::SetRelation change = {reader.FactionNamed(set.faction(), "set_relation.faction")};
    if (set.has_entity()) {
      About(set.entity(), "set_relation.entity");
    } else {
      change.other = reader.FactionNamed(set.other_faction(), "set_relation.other_faction");
    }
    if (!v1::Relation_IsValid(set.relation())) {
      reader.Fail(ProblemCode::kBadValue, "set_relation.relation", "is unknown");
    } else if (set.relation() != v1::RELATION_UNSPECIFIED) {
      change.relation = FromWire<Relation>(set.relation());
    }
    event.what = change;
  }

  void Read(const v1::StartStage& start) const {
    event.what = event::StartStage{start.stage(), start.level()};
  }

  void Read(const v1::PauseDirector& pause) const {
    event.what = event::PauseDirector{pause.paused()};
  }

  void Read(const v1::SetSpawnPoints& set) const {
    if (set.points_size() > kMostSpawnPoints) {
      return reader.Fail(ProblemCode::kOverLimit, "set_spawn_points.points",
                         absl::StrCat("has more than ", kMostSpawnPoints, " points"));
    }
    event.what = event::SetSpawnPoints{Append(input.points, set.points_size(), [&](int i) {
      return reader.Point(FromWire(set.points(i)), {"set_spawn_points.points", i});
    })};
  }

  ItemReader& reader;
  Input& input;
  Event& event;
};

}  // namespace

void DecodeEvent(const v1::Event& message, ItemReader& reader, Input& input, Event& event) {
  const EventDecoder decoder = {reader, input, event};
  switch (message.kind_case()) {
    case v1::Event::kDamage:
      return decoder.Read(message.damage());
    case v1::Event::kHeal:
      return decoder.Read(message.heal());
    case v1::Event::kTaunt:
      return decoder.Read(message.taunt());
    case v1::Event::kAbility:
      return decoder.Read(message.ability());
    case v1::Event::kDeath:
      return decoder.Read(message.death());
    case v1::Event::kInterrupt:
      return decoder.Read(message.interrupt());
    case v1::Event::kResult:
      return decoder.Read(message.result());
    case v1::Event::kSetCooldown:
      return decoder.Read(message.set_cooldown());
    case v1::Event::kSetRelation:
      return decoder.Read(message.set_relation());
    case v1::Event::kStartStage:
      return decoder.Read(message.start_stage());
    case v1::Event::kPauseDirector:
      return decoder.Read(message.pause_director());
    case v1::Event::kSetSpawnPoints:
      return decoder.Read(message.set_spawn_points());
    case v1::Event::KIND_NOT_SET:
      break;
  }
  reader.Fail(ProblemCode::kBadValue, "", "is empty, or of a kind that this server does not know");
}

}  // namespace wits::world
