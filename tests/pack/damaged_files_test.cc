// The readers of XML and CSV, on files that have been damaged at random.
#include <random>
#include <string>
#include <string_view>
#include <utility>

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "absl/strings/str_split.h"
#include "pack/document/bind.h"
#include "pack/document/xml.h"
#include "pack/patrol_graph.h"
#include "pack/sheets.h"

namespace wits::pack {
namespace {

std::string Damaged(std::string text, std::mt19937& random) {
  constexpr std::string_view kScraps[] = {
      "\"", "'", ",", ";", "\n", "\t", " ", ".", "#",  "<",    ">", "&",      "/",    "[",
      "]",  "{", "}", "(", "1",  "%",  "-", "e", "狼", "\xe9", "=", "<item>", "<a/>", ""};
  for (int edits = 1 + random() % 4; edits > 0 && !text.empty(); --edits) {
    const size_t at = random() % text.size();
    const size_t size = random() % 2 == 0 ? 0 : random() % 12;
    text.replace(at, size, kScraps[random() % std::size(kScraps)]);
  }
  return text;
}

// `read` gives the nodes of a Def, or null.
template <typename Def, typename Read>
void ExpectReadOrPlaced(const std::string& sound, Read read) {
  constexpr int kFiles = 300;
  std::mt19937 random(5);
  for (int i = 0; i < kFiles; ++i) {
    const std::string text = i == 0 ? sound : Damaged(sound, random);
    Draft draft;
    Def def;
    const document::NodePtr node = read(text, draft);
    if (node != nullptr) document::Bind(node, def, draft.origins, draft.mistakes);
    ASSERT_TRUE(node != nullptr || !draft.mistakes.empty()) << text;
    ASSERT_TRUE(i > 0 || draft.mistakes.empty()) << draft.mistakes.ToStatus();
    const std::string message(draft.mistakes.ToStatus().message());
    for (const auto line : absl::StrSplit(message, '\n', absl::SkipEmpty())) {
      ASSERT_THAT(std::string(line), testing::StartsWith("f:")) << text;
    }
  }
}

TEST(DamagedFiles, OfXmlAreReadOrHaveMistakesWithPlaces) {
  ExpectReadOrPlaced<v1::PackDef>(
      "<pack><archetypes><item name='a' tags='big, green' goal='1 0 2' reaction='[1, 2]'>\n"
      "<stats>{hp: 3}</stats><life><say when='1 &lt; 2'>hi</say><wait>1, 2</wait></life>"
      "</item></archetypes><routes><r points='0 0 0; 1,5 0 0'/></routes></pack>",
      [](const std::string& text, Draft& draft) -> document::NodePtr {
        auto root = document::ParseXml("f", text, draft.budget, draft.mistakes);
        if (!root) return nullptr;
        return document::FromXml(*std::move(root), *v1::PackDef::descriptor(), draft.budget,
                                 draft.mistakes);
      });
  ExpectReadOrPlaced<v1::RouteDef>(
      "<r><station id='a' position='0 0 0'><link to='b' traversable='true'/></station>\n"
      "<station><id>b</id><position>1, 2, 3</position><link><to>a</to></link></station></r>",
      [](const std::string& text, Draft& draft) {
        const auto root = document::ParseXml("f", text, draft.budget, draft.mistakes);
        return root ? RouteFromGraph(*root, {}, draft) : nullptr;
      });
}

TEST(DamagedFiles, OfCsvAreReadOrHaveMistakesWithPlaces) {
  const std::string csv =
      "Title\nname;stats.hp;tags;goal;tactics.run.weight\n"
      "a;1.200,5;\"b, c\";1 0 2;50%\n\nb;3;[d];nexus;2\n";
  ExpectReadOrPlaced<v1::PackDef>(csv, [](const std::string& text, Draft& draft) {
    auto sheet = document::ParseCsv("f", text, draft.budget, draft.mistakes);
    return sheet ? SectionFromSheet(*std::move(sheet), "archetypes", draft) : nullptr;
  });
  ExpectReadOrPlaced<v1::TableDef>(csv, [](const std::string& text, Draft& draft) {
    auto sheet = document::ParseCsv("f", text, draft.budget, draft.mistakes);
    return sheet ? TableFromSheet(*std::move(sheet), {}, draft) : nullptr;
  });
}

}  // namespace
}  // namespace wits::pack
