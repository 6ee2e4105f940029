// CSV tables.
#include <string>
#include <vector>

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "tests/pack/loading.h"
#include "tests/pack/marked.h"

namespace wits::pack {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

constexpr char kValuesPack[] = "tables: {t: t.csv}";
constexpr char kArchetypesPack[] = "tables: {t: {file: t.csv, of: archetypes}}";

std::vector<SourceFile> WithSheet(const std::string& csv, const std::string& pack = kValuesPack) {
  return {{"p.yaml", pack}, {"t.csv", csv}};
}

std::vector<float> FirstColumn(const std::string& csv) {
  std::vector<float> cells;
  const auto pack = Loaded(WithSheet(csv));
  for (const TableRow& row : pack->tables[0].rows) cells.push_back(row.cells[0]);
  return cells;
}

TEST(Tables, AFileIsTheSameAsRowsInYamlHoweverItIsSaved) {
  const std::string expected = PrintedYaml(R"(
tables:
  t:
    columns: {gold: 0, item: ""}
    rows: {狼: {gold: 1.5, item: 'a "b", c'}, 7: {gold: 2}}
)");
  for (const std::string& csv : std::vector<std::string>{
           "key,gold,item\n狼,1.5,\"a \"\"b\"\", c\"\n7,2,\n",
           "\xef\xbb\xbfkey;gold;item\r\n狼;1,50;a \"b\", c\r\n7;2",
           AsUtf16(u"key\tgold\titem\n狼\t1,5\ta \"b\", c\n7\t2\t\n"),
           "gold;Key;item\n1,5;狼;a \"b\", c\n2;7;\n",
           "sep=|\nkey | gold | item\n狼 | 150% | a \"b\", c\n7 | 2 |\n",
           "Drops, by monster;;\n;;\nkey;gold;item\n\n狼;1,5;a \"b\", c\n;;\n7;2;\n;;\n",
           "Drops\nSecond draft\n;key;gold;;item;\n;狼;1.5;;a \"b\", c;\n;7;2;;;\n",
           ";gold;item;# why\n# A note; or two\n狼;1,5;a \"b\", c;rare\n;gold;item;# why\n7;2\n"}) {
    EXPECT_EQ(Printed(WithSheet(csv)), expected) << csv;
  }
}

TEST(Tables, NumbersAreReadAsSpreadsheetsShowThem) {
  EXPECT_THAT(FirstColumn("k;v\na;1.234,5\nb;1 234\nc;−2\nd;15 %\ne;1,5E+2\nf;TRUE\ng;0,125"),
              ElementsAre(1234.5, 1234, -2, 0.15F, 150, 1, 0.125));
  EXPECT_THAT(FirstColumn("k;v\na;1,500\nb;2,5"), ElementsAre(1.5, 2.5));
  EXPECT_THAT(FirstColumn("k,v\na,\"1,500\"\nb,2.5"), ElementsAre(1500, 2.5));
  EXPECT_THAT(FirstColumn("k,v\na,1.500"), ElementsAre(1.5));
}

TEST(Tables, DeclaredColumnsGiveTheDefaultAndTheType) {
  const auto pack = Loaded(WithSheet("key,Gold,code\na,,007\nb,2,x",
                                     "tables: {t: {file: t.csv, columns: {gold: 5, code: none}}}"));
  const Table& table = pack->tables[0];
  ASSERT_EQ(table.columns.size(), 2);
  EXPECT_TRUE(table.columns[1].is_name);
  EXPECT_EQ(table.rows[0].cells[0], 5);
  EXPECT_EQ(table.rows[1].cells[0], 2);
}

TEST(Tables, RowsOfArchetypesAndSkillsAreTheSameAsInYaml) {
  const std::vector<SourceFile> files = {
      {"p.yaml", R"(
attributes: {wet: 0}
archetypes: {beast: {speed: 6}}
tables: {a: {file: a.csv, of: archetypes}, s: {file: s.csv, of: skills}})"},
      {"a.csv",
       "ID;Name;extends;Stats.HP;skills;stats.ap;reaction;goal;attributes.wet;tactics.run.move;"
       "tactics.run.when\n"
       "9007199254740993;狼;beast;1 200;bite, howl;2,5;0,35;1 0 2;50%;FLEE;self.hp < 5\n"
       "2;ogre;;30;;;0,2, 0,4;nexus;;;\n"},
      {"s.csv",
       "skill,range,spell,consider\nbite,\"min(2, 3)\",FALSE,\n"
       "howl,9,TRUE,\"[{input: distance, to: 9}]\"\n"}};
  EXPECT_EQ(Printed(files), PrintedYaml(R"yaml(
attributes: {wet: 0}
skills:
  bite: {range: "min(2, 3)", spell: false}
  howl: {range: 9, spell: true, consider: [{input: distance, to: 9}]}
archetypes:
  beast: {speed: 6}
  狼:
    id: 9007199254740993
    extends: beast
    stats: {hp: 1200, ap: 2.5}
    skills: [bite, howl]
    reaction: 0.35
    goal: [1, 0, 2]
    attributes: {wet: 0.5}
    tactics: {run: {move: flee, when: self.hp < 5}}
  ogre: {id: 2, stats: {hp: 30}, reaction: [0.2, 0.4], goal: nexus}
)yaml"));
}

TEST(Tables, WhatIsAmbiguousOrWrongHasItsPlaceAndCause) {
  ExpectMarkedMistakes("t.csv",
                       {
                           {"k,v\na,@\"1,500\"", "thousands"},
                           {"k;v\na;@1.500\nb;2,5", "thousands"},
                           {"k;v\na;@1.500\nb;2", "thousands"},
                           {"k,v\na,1,@5\nb,2", "decimal comma"},
                           {"k,v,w\n@a,1,5,\nb,2,", "decimal comma"},
                           {"k\na\nb,@c\nd", "no name"},
                           {"k,v\na,1\nb,@#N/A\nc,3", "holds numbers"},
                           {"k,v\na,x\nb,@2\nc,y", "holds names"},
                           {"k,v\na,1\n@a,2", "first written at t.csv:2:1"},
                           {"k,v,@v\na,1,2", "repeated"},
                           {"k,v\na,1\n@,2", "no name"},
                           {"a,@1\nb,2", "must name the columns"},
                           {"k,v\na,@\"x\nb,y", "never closed"},
                           {"k,v\na,@\"x\"y", "closing quote"},
                           {"k,v\na,caf@\xe9", "UTF-8"},
                           {"@```csv\nk,v\n```", "Markdown"},
                           {"@PK\3\4", "save the sheet as CSV"},
                           {"@\n,,\n", "empty"},
                       },
                       {{"p.yaml", kValuesPack}});
  ExpectMarkedMistakes("t.csv",
                       {
                           {"name,@stats.hpp\na,1\nb,2", "did you mean \"hp\""},
                           {"name,@speed.max\na,1", "no column"},
                           {"name,speed,@SPEED\na,1,2", "repeated"},
                           {"name,stats.hp\n狼,@-1", "but is -1"},
                           {"name,speed\na,\"min(1, @self.hp_ptc)\"", "self.hp_pct"},
                           {"name,skills\na,\"std.strike, @std.strik\"", "unknown skill"},
                           {"name,stats\na,{@hpp: 1}", "did you mean \"hp\""},
                           {"name,tags\na,@[big", "in this value"},
                           {"name,reaction\na,@\"1,2\"", "one number or two"},
                           {"@id,speed\n1,2", "add a column \"name\""},
                           {"name,speed\n@ogre,1", "first defined at p.yaml:2:14"},
                       },
                       {{"p.yaml", kArchetypesPack + std::string("\narchetypes: {ogre: {}}")}});
}

TEST(Tables, RowsThatMayNotBeDataGetAWarning) {
  EXPECT_THAT(LoadPack(WithSheet("Saved by,Ann\nk,v,w\na,1,2\nEnd of report"))->warnings,
              ElementsAre(HasSubstr("t.csv:1:1: warning: this row is skipped"),
                          HasSubstr("t.csv:4:1: warning: the row")));
  EXPECT_THAT(LoadPack(WithSheet("k,v\na,1\nb,2\nTotal,3"))->warnings,
              ElementsAre(HasSubstr("t.csv:4:1: warning: this row is read as data")));
}

TEST(Tables, CountTowardsTheLimitOnText) {
  EXPECT_THAT(
      Lines(
          LoadPack(WithSheet("k,v\n" + std::string(500, ',')), {.max_text_bytes = 2000}).status()),
      ElementsAre(HasSubstr("max_text_bytes")));
}

}  // namespace
}  // namespace wits::pack
