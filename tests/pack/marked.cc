#include "tests/pack/marked.h"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "tests/pack/loading.h"

namespace wits::pack {

void ExpectMarkedMistakes(const std::string& name, const std::vector<Marked>& cases,
                          const std::vector<SourceFile>& others) {
  for (auto [text, cause] : cases) {
    const size_t at = text.find('@');
    const std::string place = document::StartOf(name).After(text.substr(0, at)).ToString();
    std::vector<SourceFile> files = others;
    files.push_back({name, text.erase(at, 1)});
    EXPECT_THAT(Lines(LoadPack(files).status()),
                testing::ElementsAre(
                    testing::AllOf(testing::StartsWith(place + ": "), testing::HasSubstr(cause))))
        << text;
  }
}

std::string Printed(const std::vector<SourceFile>& files) {
  const absl::StatusOr<LoadedPack> loaded = LoadPack(files);
  if (loaded.ok()) return ResolvedFiles(*loaded->pack)[0].contents;
  ADD_FAILURE() << loaded.status().message();
  return "";
}

std::string PrintedYaml(const std::string& text) { return Printed({{"p.yaml", text}}); }

std::string AsUtf16(std::u16string_view text) {
  std::string bytes = "\xff\xfe";
  for (const char16_t unit : text) {
    if (unit == '\n') bytes += {'\r', '\0'};
    bytes += {static_cast<char>(unit), static_cast<char>(unit >> 8)};
  }
  return bytes;
}

}  // namespace wits::pack
