// Patrol graphs, and how the files that a pack names travel with it.
#include <filesystem>
#include <string>
#include <vector>

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "base/files.h"
#include "pack/document/parse.h"
#include "tests/pack/loading.h"
#include "tests/pack/marked.h"
#include "tests/support/paths.h"

namespace wits::pack {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

constexpr char kGraphXml[] = R"(<root>
  <terrain><resource>hill</resource></terrain>
  <station>
    <id>	A1.4F	</id><position>	0.000000 0.000000 1.500000	</position><graph>north</graph>
    <userString>	</userString>
    <link><to>塔</to><traversable>	true	</traversable></link>
    <link><to>塔</to><traversable>true</traversable></link>
    <link><to>c</to></link>
  </station>
  <Station>
    <ID>塔</ID><Position>4,5 0 0</Position><Graph>north</Graph>
    <Link><To>A1.4F</To><Traversable>False</Traversable></Link>
    <Link to="c" traversable="1"/>
  </Station>
  <station id="c" position="8, 0, 0" graph="north"/>
  <station><id>d</id><position>9 9 9</position><graph>south</graph></station>
</root>)";

constexpr char kMoodFll[] = R"(Engine: temper
InputVariable: health
  range: 0 1
  term: low Ramp 1 0
OutputVariable: fear
  range: 0 1
  defuzzifier: WeightedAverage
  term: high Constant 1
RuleBlock:
  rule: if health is low then fear is high
)";

constexpr char kNamingPack[] = R"(
routes: {wall: {file: maps\Patrols.XML, graph: north}}
tables: {drops: drops.csv, monsters: {file: ./sheets/monsters.csv, of: archetypes}}
)";

std::filesystem::path WriteNamingPack(const test::TempFolder& folder) {
  folder.Write("maps/patrols.xml", kGraphXml);
  folder.Write("Drops.csv", "key,gold\nwolf,3");
  folder.Write("sheets/monsters.csv",
               "name,mood.engine,mood.inputs.health\nwolf,moods/temper.fll,self.hp_pct");
  folder.Write("moods/temper.fll", kMoodFll);
  return folder.Write("p.yaml", kNamingPack);
}

TEST(PatrolGraphs, HaveTheOpenLinksOfEachStationOneWay) {
  const std::vector<SourceFile> files = {
      {"p.yaml", "routes: {wall: {file: g.xml, graph: north}, yard: {file: g.xml, graph: south}}"},
      {"g.xml", kGraphXml}};
  EXPECT_EQ(Printed(files), PrintedYaml(R"(
routes:
  wall:
    stations:
      A1.4F: {at: [0, 0, 1.5], to: [塔, c]}
      塔: {at: [4.5, 0, 0], to: c}
      c: [8, 0, 0]
  yard: {stations: {d: [9, 9, 9]}}
)"));
  const auto pack = Loaded(files);
  const Route& wall = pack->routes[0];
  EXPECT_TRUE(wall.is_graph);
  EXPECT_THAT(wall.stations[0].links, ElementsAre(1, 2));
  EXPECT_THAT(wall.stations[1].links, ElementsAre(2));
  EXPECT_THAT(wall.stations[2].links, ElementsAre());
}

TEST(PatrolGraphs, MistakesHaveTheirPlaceAndCause) {
  const std::string start = "<root>\n<station id='a' position='0 0 0'><link to='a'/></station>\n";
  const auto with = [&](const std::string& inside) {
    return start + "<station><id>b</id>" + inside + "</station></root>";
  };
  ExpectMarkedMistakes(
      "g.xml",
      {
          {with("<position>@1 2 3 4</position>"), "a point is written"},
          {with("<position>1 @x 3</position>"), "plain number"},
          {with("<position>1 2 3</position>@<id>c</id>"), "repeated"},
          {with("<position>1 2 3</position><link><to>@z</to></link>"), "\"z\""},
          {with("<position>1 2 3</position>@<link/>"), "needs <to>"},
          {with("<position>1 2 3</position><link to='a' traversable=@'maybe'/>"), "true or false"},
          {start + "@<station><id>b</id></station></root>", "needs <position>"},
          {start + "<station position='1 1 1'><id>@a</id></station></root>", "repeated"},
          {"@<root><station id='a' position='0 0 0'><link to='b' traversable='false'/></station>"
           "<station id='b' position='1 0 0'/></root>",
           "no link is traversable"},
          {"@<root/>", "needs <station>"},
          {"<!DOCTYPE r [@<!ENTITY a 'b'>]><r/>", "entities"},
      },
      {{"p.yaml", "routes: {r: {file: g.xml}}"}});
  ExpectMarkedMistakes("p.yaml",
                       {{"routes: {r: {file: g.xml, graph: @nort}}", "did you mean \"north\""},
                        {"routes: {r: {file: @g.xml, points: [0, 0, 0]}}", "not both"},
                        {"routes: {r: {graph: @north, points: [0, 0, 0]}}", "needs a `file`"}},
                       {{"g.xml", kGraphXml}});
  ExpectMarkedMistakes("g.xml", {{std::string("@") + kGraphXml, "not a pack"}});
}

TEST(PatrolGraphs, AMisspeltElementThatWouldOpenALinkGetsAWarning) {
  const std::vector<SourceFile> files = {
      {"p.yaml", "routes: {r: {file: g.xml}}"},
      {"g.xml", "<station id='a' position='0 0 0'><link to='a' traversible='no'/></station>"}};
  EXPECT_THAT(LoadPack(files)->warnings, ElementsAre(HasSubstr("did you mean \"traversable\"")));
}

TEST(NamedFiles, GiveOnePackFromAFolderAFileASentSetAndAStore) {
  const test::TempFolder folder;
  const auto file = WriteNamingPack(folder);
  const absl::StatusOr<LoadedPack> loaded = LoadPackAt(folder.path());
  ASSERT_TRUE(loaded.ok()) << loaded.status();
  const std::string hash = loaded->pack->hash;
  EXPECT_THAT(loaded->warnings, testing::IsEmpty());
  EXPECT_EQ(LoadPackAt(file)->pack->hash, hash);
  for (const auto& path : {folder.path(), file}) {
    const std::vector<SourceFile> files = *ReadPackFiles(path);
    EXPECT_EQ(files.size(), 5);
    EXPECT_EQ(Loaded(files)->hash, hash);
  }
  EXPECT_EQ(Loaded(ResolvedFiles(*loaded->pack))->hash, hash);
  EXPECT_EQ(RestorePack(loaded->pack->resolved).value()->routes[0].stations.size(), 3);

  document::Budget budget;
  document::Mistakes mistakes;
  std::vector<SourceFile> files =
      ReadNamedFiles(document::Parse("s.yaml", kNamingPack, budget, mistakes).documents[0],
                     {.folder = folder.path()});
  files.push_back({"inline.yaml", kNamingPack});
  EXPECT_EQ(Loaded(files)->hash, hash);

  folder.Write("moods/temper.fll", std::string(kMoodFll) + "# Changed.\n");
  EXPECT_NE(LoadPackAt(file)->pack->hash, hash);
}

TEST(NamedFiles, OneThatNothingNamesGetsAWarning) {
  const test::TempFolder folder;
  WriteNamingPack(folder);
  folder.Write("more.csv", "name,speed\nogre,1");
  folder.Write("more.xml", kGraphXml);
  EXPECT_THAT(LoadPackAt(folder.path())->warnings,
              ElementsAre(HasSubstr("more.csv:1:1: warning: this file is not used"),
                          HasSubstr("more.xml:1:1: warning: this file is not used")));
}

TEST(NamedFiles, CannotComeFromOutsideThePack) {
  ExpectMarkedMistakes("p.yaml",
                       {{"tables: {t: @../t.csv}", "outside the pack"},
                        {"routes: {r: {file: @/g.xml}}", "outside the pack"},
                        {"archetypes: {a: {mood: @../m.fll}}", "outside the pack"},
                        {"tables: {t: @u.csv}", "has no file"}},
                       {{"../t.csv", "k,v\na,1"}, {"/g.xml", kGraphXml}, {"../m.fll", kMoodFll}});
  const test::TempFolder folder;
  const auto path = folder.Write("pack/p.yaml", "tables: {t: T.csv}");
  std::filesystem::create_symlink(folder.Write("t.csv", "k,v\na,1"), folder.path() / "pack/t.csv");
  EXPECT_THAT(Lines(ReadPackFiles(path).status()), ElementsAre(HasSubstr("outside the pack")));
}

TEST(Docs, TheExamplesOfEachFormatLoadWithoutAWarning) {
  const std::string page = *ReadFile(test::SourcePath("docs/formats.md"));
  std::vector<SourceFile> files;
  size_t at = 0;
  for (const char* name :
       {"pack.xml", "tables.yaml", "drops.csv", "monsters.csv", "routes.yaml", "patrols.xml"}) {
    const size_t start = page.find('\n', page.find("```", at)) + 1;
    at = page.find("```", start) + 3;
    files.push_back({name, page.substr(start, at - 3 - start)});
  }
  files.push_back({"moves.csv", "name,range\nkick,1"});
  const absl::StatusOr<LoadedPack> loaded = LoadPack(files);
  ASSERT_TRUE(loaded.ok()) << loaded.status();
  EXPECT_THAT(loaded->warnings, testing::IsEmpty());
  EXPECT_NE(loaded->pack->FindArchetype("wolf"), kNone);
}

}  // namespace
}  // namespace wits::pack
