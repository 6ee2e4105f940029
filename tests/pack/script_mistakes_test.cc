// What a designer is told about wrong actions, triggers, routes and tables.
#include <string>
#include <vector>

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_split.h"
#include "tests/pack/loading.h"
#include "tests/pack/one_mistake.h"
#include "tests/support/property.h"

namespace wits::pack {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

constexpr char kSetting[] = R"(skills: {swing: {}, unlearnt: {}}
variables: {alarm: 0}
routes: {wall: [[0, 0, 0]]}
regions: {hall: {from: [0, 0, 0], to: [1, 1, 1]}}
trees: {rest: [{wait: 1}]}
tables: {foes: {columns: {fear: 0, word: x}}, other: {}}
queries: {worst: foes}
)";

// A pack whose ogre has one of everything, and this action.
std::string Doing(const std::string& action) {
  return kSetting + Ogre(R"(skills: swing
    variables: {hits: 0}
    phases: {ground: {}}
    tasks: {trade: [{wait: 1}]}
    triggers: {event: timer, name: fuse, do: {timer: {name: fuse, after: 1}}}
    life:
      - )" + action);
}

TEST(Mistakes, AMisspeltNameInAnActionGetsTheRightOne) {
  std::vector<Case> cases;
  for (const auto& [action, meant] : std::vector<Case>{
           {"skill: @swign", "swing"},
           {"tactic: @figth", "fight"},
           {"phase: @gruond", "ground"},
           {"task: @trad", "trade"},
           {"timer: @fues", "fuse"},
           {"tree: @rset", "rest"},
           {"patrol: @wal", "wall"},
           {"engage: {region: @hal}", "hall"},
           {"summon: @orge", "ogre"},
           {"transform: @orge", "ogre"},
           {"face: @traget", "target"},
           {"move: @hoem", "home"},
           {"face: {first: @wrost}", "worst"},
           {"set: {@var.hist: 1}", "hits"},
           {"set: {@world.alram: 1}", "alarm"},
           {"check: 0 < @var.hist", "hits"},
           {"check: 0 < @world.alram", "alarm"},
           {"check: 0 < @hits", "var.hits"},
           {"check: 0 < @event.amuont", "event.amount"},
           {R"(check: 0 < @count("wrost"))", "worst"},
           {R"(check: 0 < @self.lookup("foes", "feer"))", "fear"},
           {"add_row: {table: foes, of: self, values: {@feer: 1}}", "fear"},
           {"states: {idle: {to: {@idel: true}}}", "idle"},
           {"@sya: hello", "say"},
       }) {
    cases.push_back({Doing(action), "did you mean \"" + meant + "\""});
  }
  ExpectOneMistake(cases);
}

TEST(Mistakes, AnActionMustMakeSense) {
  ExpectOneMistake({
      {Doing("{say: a, emote: @b}"), "both `say` and `emote`"},
      {Doing("@{when: night}"), "does nothing"},
      {Doing("@wipe_threat"), "a map of keys"},
      {Doing("sequence: @[]"), "is empty"},
      {Doing("wait: @-1"), "from 0"},
      {Doing("wait: @[3, 1]"), "lesser first"},
      {Doing("{say: a, weight: @2}"), "`utility`"},
      {Doing("skill: @unlearnt"), R"(not one of the skills of "ogre")"},
      {Doing("set: {@hits: 1}"), R"("var.hits" or "world.hits")"},
      {Doing("set: {var.hits: @self.class}"), "a number is wanted"},
      {Doing("face: @{}"), "names nobody"},
      {Doing("face: {who: self, tag: @x}"), "`tag` goes with"},
      {Doing("move: {to: @{who: self, point: [0, 0, 0]}}"), "either"},
      {Doing("engage: {radius: 1, region: @hall}"), "not both"},
      {Doing("add_row: @{table: foes}"), "exactly one of"},
      {Doing("add_row: {table: other, first: @worst}"), "does not search"},
      {Doing("add_row: {table: foes, row: 1, values: {word: @3}}"), "a name is wanted"},
      {Doing("remove_row: {table: foes, row: 1, values: @{fear: 3}}"), "only `add_row`"},
      {Doing("check: @spot.cover"), "`position`"},
      {Doing("check: 0 < @row.fear"), "only a query"},
      {Doing(R"(check: 0 < @lookup("foes", 1))"), R"(lookup("table", key, "column"))"},
  });
}

TEST(Mistakes, ATriggerHasOnlyTheKeysOfItsEvent) {
  const auto trigger = [](const std::string& keys) {
    return Ogre("phases: {air: {}}\n    triggers: {do: {say: x}, " + keys + "}");
  };
  ExpectOneMistake({
      {trigger("event: hurt, below: @0.5"), "it is for hp_below"},
      {trigger("event: hp_below, step: @0.5"), "it is for hp_step"},
      {trigger("event: death, name: @x"), "does not belong to the event `death`"},
      {trigger("event: kill, every: @2"), "does not belong"},
      {trigger("event: range, of: @allies"), "it is for sighted"},
      {trigger("event: @combat_timer"), "needs `first` or `every`"},
      {trigger("event: combat_timer, @evry: 2"), R"(did you mean "every")"},
      {trigger("event: @hp_belwo, below: 0.2"), R"(did you mean "hp_below")"},
      {trigger("event: idle_timer, every: @event.amount"), "have an event"},
      {trigger("event: range, within: 2, beyond: @3"), "is above `within`"},
      {trigger("event: hurt, phase: [air, @ari]"), R"(unknown phase "ari")"},
      {trigger("event: task_ended, name: @trade"), R"("ogre" has none)"},
      {Ogre("speed: @source.hp"), "have an event"},
      {Ogre("phases: {p: {tactics: @figth}}"), R"(did you mean "fight")"},
      {Ogre("tactics: {t: {move: @route}}"), "needs a `route`"},
  });
}

TEST(Mistakes, ATreeIsCheckedOnceWhetherOrNotItIsUsed) {
  ExpectOneMistake({
      {"trees: {a: [{tree: @a}]}", R"(runs itself: "a" -> "a")"},
      {"trees: {a: [{selector: {tree: b}}], b: [{tree: @a}]}\n" +
           Ogre("life: [{tree: b}, {tree: a}]"),
       R"("a" -> "b" -> "a")"},
      {"trees: {a: {@say: x}}", R"(belongs under "do")"},
      {"trees: {a: [{check: @nigth}]}", R"(did you mean "night")"},
      {"trees: {a: [{phase: @air}]}\n" + Ogre("life: [{tree: a}, {tree: a}]"),
       R"("ogre" has none)"},
  });
}

TEST(Mistakes, RoutesTablesAndQueriesMustHoldTogether) {
  const std::string table = "tables: {t: {columns: {n: 0}}}\n";
  ExpectOneMistake({
      {"routes: {@r: {}}", "has no stations"},
      {"routes: {r: {stations: {gate: {at: [0, 0, 0], to: @gaet}}}}", R"(did you mean "gate")"},
      {"routes: {r: {points: [0, 0, 0], stations: @{a: [0, 0, 0]}}}", "not both"},
      {"tables: {t: {columns: {n: 0}, rows: {a: {n: @many}}}}", "holds numbers"},
      {"tables: {t: {columns: {cost: 0}, rows: {a: {@cots: 1}}}}", R"(did you mean "cost")"},
      {"tables: {t: {rows: {1: {}, @01: {}}}}", "another row"},
      {"queries: {q: @nope}", "unknown table"},
      {table + "queries: {q: {table: t, order_by: @row.m}}", R"(unknown column "m")"},
      {table + "queries: {q: {table: t, order_by: @var.x}}", "serves every archetype"},
      {table + "queries: {q: {table: t, order_by: '@count(\"q\")'}}", "cannot run a query"},
      {"variables: {@a-b: 0}", "cannot be written in an expression"},
  });
}

TEST(Warnings, PointOutScriptsAndTacticsThatProbablyDoNothing) {
  for (const auto& [keys, cause] : std::vector<Case>{
           {"triggers: {event: timer, every: 2, do: {say: x}}", "starts this timer"},
           {"triggers: {event: status_gained, name: stuned, do: {say: x}}", R"("stunned")"},
           {"triggers: {event: heard, name: gunshoot, do: {say: x}}", R"("gunshot")"},
           {"tactics: {t: {using: mele}}", R"("melee")"},
           {"tactics: {t: {at: home}}", "does nothing with `move: chase`"},
       }) {
    EXPECT_THAT(WarningsOf(Ogre(keys)), ElementsAre(HasSubstr(cause))) << keys;
  }
}

TEST(Limits, TreesThatMultiplyOrNestWithoutBoundAreRefused) {
  const auto trees = [](int count, int calls) {
    std::string text = "trees:\n";
    for (int i = 0; i < count; ++i) {
      absl::StrAppend(&text, "  t", i, ":\n");
      for (int call = 0; call < calls; ++call) absl::StrAppend(&text, "    - tree: t", i + 1, "\n");
    }
    return absl::StrCat(text, "  t", count, ": [{say: x}]\n");
  };
  EXPECT_THAT(MistakesOf(trees(40, 2), "p.yaml", {.max_text_bytes = 1 << 20}),
              ElementsAre(HasSubstr("limit")));
  EXPECT_THAT(MistakesOf(trees(70, 1)),
              testing::AllOf(testing::Not(testing::IsEmpty()), testing::Each(HasSubstr("limit"))));
}

constexpr char kEveryPart[] = R"(attributes: {wet: 0}
variables: {alarm: 0}
regions: {hall: {from: [0, 0, 0], to: [1, 1, 1]}}
routes: {wall: {stations: {a: {at: [0, 0, 0], to: b}, b: [1, 0, 0]}}}
tables: {foes: {columns: {fear: 0, word: x}, rows: {1: {fear: 2}, cells: {}}}}
queries: {worst: {table: foes, where: row.fear > 0}}
trees: {rest: [{wait: [1, 2]}, {phase: air}]}
engines: {e: {inputs: {i: {terms: {low: Ramp 1 0}}}, outputs: {o: {terms: {up: 1}}}, rules: if i is low then o is up}}
skills: {s: {target: {among: allies, pick: {top: 2}}, do: {summon: {archetype: b, at: {tag: x}}}}}
archetypes:
  a:
    skills: [s]
    variables: {hits: 0}
    traits: {grit: 0.5}
    mood: {engine: e, inputs: {i: trait.grit}}
    mutations: {m: {rate: mood.o, scale: {speed: 2}, adds: s, end: {despawn: {}}}}
    phases: {ground: {skills: []}, air: {enter: {flee: 1}}}
    tactics: {t: {move: cover, using: [], position: {radius: 3}}, u: {route: wall, help: 5, do: {face: {tag: x}}}}
    tasks: {go: {do: {move: {to: {tag: x}}}, failure: {signal: lost}}, nop: []}
    triggers: [{event: timer, name: fuse, do: []}, {event: hurt, do: {timer: {name: fuse, after: 1}}}]
    life:
      - utility: [{tree: rest, consider: self.wet}, {set: {var.hits: 1}, rank: 1}]
      - states: {one: {to: {two: true}}, two: [{operate: {object: {first: worst}}}]}
      - add_row: {table: foes, row: '"k"', values: {word: self.class}}
      - {fixate: {on: {tag: x}}, while: 'first("worst", "fear") > 0'}
      - call_for_help: {region: hall}
  b: {extends: a, triggers: []}
)";

std::vector<uint64_t> FingerprintsIn(const Pack& pack) {
  std::vector<uint64_t> prints;
  for (const Archetype& archetype : pack.archetypes) {
    for (const Script& script : archetype.scripts) prints.push_back(script.fingerprint);
  }
  return prints;
}

TEST(Restoring, KeepsEveryScriptAndItsFingerprint) {
  const auto pack = Loaded(kEveryPart);
  const auto again = Loaded(ResolvedFiles(*pack));
  EXPECT_EQ(again->hash, pack->hash);
  EXPECT_THAT(FingerprintsIn(*pack), testing::Not(testing::IsEmpty()));
  EXPECT_EQ(FingerprintsIn(*again), FingerprintsIn(*pack));
}

TEST(DamagedText, WithOneWordChangedIsRefusedWithPlacesOrLoadsAndRestores) {
  const std::string whole = kEveryPart;
  const std::vector<std::string_view> words = [&] {
    std::vector<std::string_view> found;
    for (const auto word :
         absl::StrSplit(whole, absl::ByAnyChar(" \n{}[],:'"), absl::SkipEmpty())) {
      found.emplace_back(word.data(), word.size());
    }
    return found;
  }();
  test::ExpectProperty(
      [&] {
        const std::string_view word = *rc::gen::elementOf(words);
        const std::string other(
            *rc::gen::oneOf(rc::gen::elementOf(words),
                            rc::gen::element<std::string_view>("{}", "[]", "null", "-1")));
        SourceFile file{"p.yaml", whole};
        file.contents.replace(word.data() - whole.data(), word.size(), other);
        RC_LOG() << file.contents;
        const auto loaded = LoadPack({&file, 1});
        for (const std::string& line : Lines(loaded.status()))
          RC_ASSERT(line.starts_with("p.yaml:"));
        if (!loaded.ok()) return;
        const auto again = Loaded(ResolvedFiles(*loaded->pack));
        RC_ASSERT(again->hash == loaded->pack->hash);
        RC_ASSERT(FingerprintsIn(*again) == FingerprintsIn(*loaded->pack));
      },
      200);
}

}  // namespace
}  // namespace wits::pack
