// What actions, triggers, tactics and tables compile to.
#include <set>
#include <string>
#include <variant>
#include <vector>

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "tests/pack/loading.h"
#include "tests/pack/probe.h"

namespace wits::pack {
namespace {

using testing::ElementsAre;
using testing::Field;

const Script& LifeOf(const Pack& pack) {
  return pack.archetypes[0].scripts[pack.archetypes[0].life];
}

template <typename Action>
const Action& ActionAt(const Script& script, size_t node) {
  return std::get<Action>(script.nodes.at(node).what);
}

TEST(Scripts, NodesAreInWrittenOrderWithTreesCopiedIn) {
  const auto pack = Loaded(R"(
trees: {rest: [{say: yawn}, {wait: [1, 2], cooldown: 5}]}
archetypes:
  a:
    life:
      - selector: [{check: night}, {tree: rest, invert: true}]
      - tree: rest
)");
  const Script& life = LifeOf(*pack);
  std::vector<std::pair<std::string, int32_t>> ends;
  ends.reserve(life.nodes.size());
  for (const Node& node : life.nodes) ends.emplace_back(node.path, node.end);
  using testing::Pair;
  EXPECT_THAT(ends, ElementsAre(Pair("life", 9), Pair("life.0", 6), Pair("life.0.selector.0", 3),
                                Pair("life.0.selector.1", 6), Pair("life.0.selector.1.tree.0", 5),
                                Pair("life.0.selector.1.tree.1", 6), Pair("life.1", 9),
                                Pair("life.1.tree.0", 8), Pair("life.1.tree.1", 9)));
  EXPECT_EQ(life.nodes[0].repeat, 0);
  EXPECT_THAT(life.nodes[0].children, ElementsAre(1, 6));
  EXPECT_EQ(ActionAt<action::Composite>(life, 1).order, action::Order::kSelector);
  EXPECT_EQ(ActionAt<action::Composite>(life, 3).order, action::Order::kSequence);
  EXPECT_TRUE(life.nodes[3].invert);
  EXPECT_EQ(ActionAt<action::Wait>(life, 5).time.max->constant(), 2);
  EXPECT_EQ(life.nodes[4].cooldown_slot, kNone);
  EXPECT_EQ(life.nodes[5].cooldown_slot, 0);
  EXPECT_EQ(life.nodes[8].cooldown_slot, 1);
}

TEST(Scripts, EachWayToCombineActionsHasItsOrder) {
  using enum action::Order;
  for (const auto& [key, order] :
       {std::pair("do", kList), std::pair("sequence", kSequence), std::pair("selector", kSelector),
        std::pair("parallel", kParallel), std::pair("race", kRace), std::pair("utility", kUtility),
        std::pair("one_of", kOneOf)}) {
    const auto pack = Loaded(std::string("archetypes: {a: {life: {") + key + ": {say: x}}}}");
    EXPECT_EQ(ActionAt<action::Composite>(LifeOf(*pack), 1).order, order) << key;
  }
}

TEST(Scripts, AMachinesChildrenAreItsStates) {
  const auto pack = Loaded(R"(
archetypes:
  a:
    life:
      - states:
          awake: {do: [{wander: {}}], to: {asleep: night}}
          asleep: {to: {awake: {after: 60, done: true}}}
)");
  const Script& life = LifeOf(*pack);
  EXPECT_THAT(life.nodes[1].children, ElementsAre(2, 4));
  const auto& transitions = ActionAt<action::Machine>(life, 1).transitions;
  ASSERT_EQ(transitions.size(), 2);
  EXPECT_THAT(transitions[0], ElementsAre(Field(&action::Transition::to, 1)));
  EXPECT_EQ(transitions[1].at(0).after.constant(), 60);
  EXPECT_TRUE(transitions[1].at(0).done);
  const auto& wander = ActionAt<action::Wander>(life, 3);
  EXPECT_EQ(
      std::tuple(wander.radius.constant(), wander.wait.min.constant(), wander.wait.max->constant(),
                 wander.pace.min.constant(), wander.pace.max->constant()),
      std::tuple(8, 2, 6, 0.3F, 0.6F));
}

TEST(Scripts, ActionsNameThingsByTheirPlaces) {
  const auto pack = Loaded(R"(
skills: {s: {}, t: {}}
variables: {x: 0, alarm: 0}
regions: {hall: {from: [4, 0, 4], to: [0, 0, 0]}}
archetypes:
  a:
    skills: [t, s]
    variables: {y: 0, hits: 2}
    phases: {one: {}, two: {}}
    life:
      - skill: {name: s, on: b, force: true}
      - phase: TWO
      - set: {var.hits: 3, world.alarm: 1}
      - move: [1, 2, 3]
      - follow: owner
      - operate: {object: {who: door, tag: gate}}
      - call_for_help: {region: world}
      - engage: {region: hall}
      - say: {code: hi, arguments: {who: source.class, hp: self.hp}}
      - summon: {archetype: b, at: home, lasts: combat}
      - tactic: none
  b: {}
)");
  const Script& life = LifeOf(*pack);
  const auto& use = ActionAt<action::UseSkill>(life, 1);
  EXPECT_EQ(std::tuple(use.skill, use.on.who, use.on.archetype, use.force),
            std::tuple(1, Whom::Who::kNearest, 1, true));
  EXPECT_EQ(ActionAt<action::SetPhase>(life, 2).phase, 1);
  EXPECT_THAT(ActionAt<action::SetVariables>(life, 3).own,
              ElementsAre(Field(&Assignment::index, 1)));
  EXPECT_THAT(ActionAt<action::SetVariables>(life, 3).world,
              ElementsAre(Field(&Assignment::index, 1)));
  EXPECT_EQ(ActionAt<action::Move>(life, 4).to.point->z, 3);
  EXPECT_EQ(ActionAt<action::Move>(life, 4).within.constant(), 1);
  const auto& follow = ActionAt<action::Move>(life, 5);
  EXPECT_EQ(std::tuple(follow.follows, follow.to.whom.who, follow.within.constant()),
            std::tuple(true, Whom::Who::kOwner, 3));
  const auto& operate = ActionAt<action::Operate>(life, 6);
  EXPECT_EQ(operate.object.kind, pack->FindKind("door"));
  EXPECT_EQ(pack->symbols[operate.object.tag], "gate");
  EXPECT_EQ(pack->symbols[operate.verb], "use");
  EXPECT_TRUE(ActionAt<action::CallForHelp>(life, 7).whole_world);
  const Region& hall = pack->regions.at(ActionAt<action::Engage>(life, 8).region);
  EXPECT_TRUE(hall.Holds({2, 3, 2}));
  EXPECT_FALSE(hall.Holds({2, 3.1F, 2}));
  const auto& arguments = ActionAt<action::Speak>(life, 9).arguments;
  EXPECT_THAT(arguments,
              ElementsAre(Field(&Assignment::is_name, true), Field(&Assignment::is_name, false)));
  EXPECT_THAT(InputsOf(arguments[0].value),
              ElementsAre(InputAbout(Whose::kSource, InputId::kClass)));
  const auto& summon = ActionAt<action::Summon>(life, 10);
  EXPECT_EQ(std::tuple(summon.archetype, summon.at.home, summon.lasts),
            std::tuple(1, true, Lifetime::kCombat));
  EXPECT_EQ(ActionAt<action::SetTactic>(life, 11).tactic, kNone);
}

TEST(Scripts, AFingerprintFollowsItsOwnDefinitionAndTreesAlone) {
  const auto prints = [](const std::string& tree, const std::string& first) {
    const auto pack =
        Loaded("trees: {t: [{say: " + tree + "}]}\narchetypes: {a: {triggers: [" + first +
               "{event: hurt, do: {tree: t}}, {event: hurt, do: {tree: t}}]}}");
    const std::vector<Trigger>& triggers = pack->archetypes[0].triggers;
    return std::pair(triggers.end()[-2].fingerprint, triggers.back().fingerprint);
  };
  const auto usual = prints("ouch", "");
  EXPECT_NE(usual.first, usual.second);
  EXPECT_EQ(prints("ouch", "{event: kill, do: {say: ha}}, "), usual);
  EXPECT_NE(prints("ow", "").first, usual.first);
}

TEST(Triggers, AddToInheritedOnesUnlessTheListIsEmpty) {
  const auto pack = Loaded(R"(
archetypes:
  base: {triggers: {event: death, do: {say: x}}}
  heir: {extends: base, phases: {p: {}, q: {}}, triggers: {event: idle_timer, every: 2, phase: q, do: {say: y}}}
  rebel: {extends: heir, triggers: []}
)");
  const Archetype& heir = pack->archetypes[1];
  ASSERT_THAT(heir.triggers, ElementsAre(Field(&Trigger::event, TriggerEvent::kDeath),
                                         Field(&Trigger::event, TriggerEvent::kIdleTimer)));
  EXPECT_EQ(heir.listens, BitOf(TriggerEvent::kDeath) | BitOf(TriggerEvent::kIdleTimer));
  EXPECT_THAT(heir.triggers[1].phases, ElementsAre(1));
  EXPECT_EQ(heir.triggers[1].every->min.constant(), 2);
  EXPECT_EQ(pack->archetypes[2].listens, 0);
}

TEST(Tactics, EndureAndFleeAreAddedOnlyWhereSomethingNeedsThem) {
  const auto pack = Loaded(R"(
skills: {s: {}}
archetypes:
  plain: {skills: s}
  coward: {skills: s, life: {flee: 3}, phases: {p: {tactics: []}}}
  monk: {tasks: {pray: {aggression: never, do: {wait: 1}}}}
  hare: {aggression: flee, tactics: {flee: {flee_distance: 30}}}
)");
  const auto forced = [&](int i) {
    return std::pair(pack->archetypes[i].endure_tactic, pack->archetypes[i].flee_tactic);
  };
  EXPECT_EQ(forced(0), std::pair(kNone, kNone));
  ASSERT_EQ(forced(1), std::pair(kNone, 1));
  ASSERT_EQ(forced(2), std::pair(1, kNone));
  ASSERT_EQ(forced(3), std::pair(kNone, 0));
  const Tactic& flee = pack->archetypes[1].tactics[1];
  EXPECT_EQ(std::tuple(flee.move, flee.flees, flee.scorer.weight.constant()),
            std::tuple(Movement::kFlee, true, 0));
  EXPECT_THAT(flee.allows, ElementsAre(0));
  EXPECT_THAT(pack->archetypes[1].phases[0].allows_tactic, ElementsAre(0, 1));
  EXPECT_EQ(pack->archetypes[2].tactics[1].move, Movement::kHold);
  EXPECT_EQ(pack->archetypes[3].tactics[0].move, Movement::kFlee);
}

TEST(Tactics, TakeSkillsByTagAndOneLeftWithNoneDoesNotCloseIn) {
  const auto pack = Loaded(R"(
skills: {jab: {range: 3}, zap: {range: 3.5, spell: true, tags: fire}, mend: {target: allies}}
archetypes:
  a:
    skills: [jab, zap, mend]
    prefers: {spell: 2, fire: 3}
    tactics:
      near: {using: melee}
      far: {using: [ranged, support]}
      both: {using: [ranged, support], skills: [jab, zap]}
      icy: {using: ice}
      hide: {move: cover, using: ice}
)");
  const Archetype& a = pack->archetypes[0];
  EXPECT_THAT(a.tactics[0].allows, ElementsAre(1, 0, 0));
  EXPECT_THAT(a.tactics[1].allows, ElementsAre(0, 1, 1));
  EXPECT_THAT(a.tactics[2].allows, ElementsAre(0, 1, 0));
  EXPECT_EQ(a.tactics[3].scorer.weight.constant(), 0);
  EXPECT_EQ(a.tactics[4].scorer.weight.constant(), 1);
  EXPECT_EQ(a.skills[0].scorer.weight.constant(), 1);
  EXPECT_EQ(a.skills[1].scorer.weight.constant(), 6);
  EXPECT_EQ(ValueAt(0.25F, a.skills[2].target->scorer.weight), 0.75F);
}

TEST(Tactics, ReadyWaysToMoveBecomeQueriesAndScripts) {
  const auto pack = Loaded(R"(
skills: {s: {range: 8}}
routes: {out: [[0, 0, 0], [9, 0, 0]]}
archetypes:
  a:
    skills: s
    tactics:
      hide: {move: cover, position: {radius: 5}}
      round: flank
      mob: surround
      run: {move: flee, route: out, help: 12, pace: 2}
)");
  const Archetype& a = pack->archetypes[0];
  const PositionQuery& cover = a.tactics[0].position;
  EXPECT_EQ(std::tuple(a.tactics[0].move, cover.points, cover.around, cover.radius.constant),
            std::tuple(Movement::kPosition, PositionQuery::Points::kCover,
                       PositionQuery::Centre::kSelf, 5));
  EXPECT_EQ(cover.scorer.when_text, "spot.cover");
  EXPECT_EQ(a.tactics[1].position.radius.constant, 6);
  EXPECT_EQ(a.tactics[2].position.points, PositionQuery::Points::kSlots);
  EXPECT_EQ(a.tactics[2].script, kNone);
  const Tactic& run = a.tactics[3];
  EXPECT_EQ(std::tuple(run.move, run.flees), std::tuple(Movement::kHold, true));
  const Script& script = a.scripts.at(run.script);
  for (const int32_t child : script.nodes[0].children) EXPECT_EQ(script.nodes[child].repeat, 0);
  const auto& patrol = ActionAt<action::Patrol>(script, 2);
  EXPECT_EQ(std::tuple(patrol.route, patrol.style, patrol.pace.constant(), patrol.in_fight),
            std::tuple(0, action::Patrol::Style::kOnce, 2, true));
  EXPECT_EQ(ActionAt<action::CallForHelp>(script, 5).radius.constant(), 12);
}

TEST(Senses, AnEliteSeesTheStealthedOnlyIfItHasACone) {
  const auto pack = Loaded(R"(
archetypes:
  blind: {tier: elite}
  keen: {tier: elite, senses: {sight: 25}}
  dull: {extends: keen, senses: {reveals_stealth: false}}
  common: {senses: {sight: 25}}
)");
  for (const Archetype& one : pack->archetypes) {
    EXPECT_EQ(one.senses.reveals_stealth, one.name == "keen") << one.name;
  }
}

TEST(Routes, AreGraphsIfAStationHasALink) {
  const auto pack = Loaded(R"(
routes:
  line: {stations: {a: [0, 0, 0], b: {at: [1, 0, 0], wait: 2}}}
  web: {stations: {1: {at: [0, 0, 0], to: [2, 2]}, 2: [1, 0, 0]}}
)");
  EXPECT_FALSE(pack->routes[0].is_graph);
  EXPECT_EQ(pack->routes[0].stations[1].wait, 2);
  EXPECT_TRUE(pack->routes[1].is_graph);
  EXPECT_THAT(pack->routes[1].stations[0].links, ElementsAre(1));
}

TEST(Tables, HaveTypedColumnsAndTheirReadsSayWhatTheyReferTo) {
  const auto pack = Loaded(R"(
tables:
  unused: {rows: {a: {n: 1}}}
  foes:
    columns: {fear: 0.5, word: hello}
    rows: {mage: {fear: 2}, 7: {word: boo}}
queries:
  scary: {table: foes, where: row.word == "boo", order_by: row.fear}
archetypes:
  a:
    target:
      by: lookup("foes", target.class, "fear") + has_row("foes", "7") + count("scary")
)");
  const Table& foes = pack->tables[1];
  EXPECT_EQ(foes.rows[0].cells[0], 2);
  EXPECT_EQ(pack->symbols[static_cast<Symbol>(foes.rows[0].cells[1])], "hello");
  EXPECT_EQ(foes.rows[1].key, (RowKey{false, 7}));
  EXPECT_EQ(foes.rows[1].cells[0], 0.5F);
  EXPECT_THAT(pack->tables[0].columns, ElementsAre(Field(&TableColumn::name, "n")));
  EXPECT_THAT(InputsOf(pack->queries[0].where),
              ElementsAre(InputAbout(Whose::kSelf, InputId::kRowCell, 1)));
  const std::vector<scoring::Input> inputs = InputsOf(pack->archetypes[0].target.scorer->weight);
  ASSERT_EQ(inputs.size(), 4);
  const auto read = [&](size_t i) {
    const TableRead& one = pack->table_reads.at(inputs[i].index);
    return std::tuple(one.table, one.query, one.column, one.key_is_name, one.key);
  };
  EXPECT_EQ(read(1), std::tuple(1, kNone, 0, true, std::nullopt));
  EXPECT_EQ(read(2), std::tuple(1, kNone, kNone, false, RowKey{false, 7}));
  EXPECT_EQ(read(3), std::tuple(1, 0, kNone, false, std::nullopt));
}

TEST(Extends, AStandardClassBringsWhatItSummonsOnlyWhileItHasTheSkill) {
  const auto names = [](const std::string& more) {
    const auto pack =
        Loaded("{skills: {s: {}}, archetypes: {a: {extends: std.warlock" + more + "}}}");
    std::set<std::string> found;
    for (const Archetype& archetype : pack->archetypes) found.insert(archetype.name);
    return found;
  };
  EXPECT_THAT(names(""), ElementsAre("a", "std.hazard", "std.imp", "std.totem"));
  EXPECT_THAT(names(", skills: s"), ElementsAre("a"));
}

}  // namespace
}  // namespace wits::pack
