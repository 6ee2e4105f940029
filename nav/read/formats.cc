// Tells the format of a level.

#include <algorithm>
#include <array>
#include <string>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "base/text.h"
#include "nav/read/readers.h"

namespace wits::nav {
namespace {

struct LevelFormat {
  std::string_view mark;
  LevelReader read = nullptr;
  const char* refusal = nullptr;  // For what is often given by mistake.
};

constexpr const char* kGodotBinary =
    "this is a binary Godot resource; save it as text, with the ending .tres or .tscn";
constexpr const char* kZipped = "the file is compressed; unpack it first";

// How a file starts settles its format, whatever its name.
constexpr auto kByStart = std::to_array<LevelFormat>({
    {"glTF", ReadGltf},
    {"{", ReadGltf},
    {"[gd_", ReadGodot},
    {"TESM", ReadDetour},
    {"MSET", ReadDetour},
    {"type octile", ReadGrid},
    {"TEST", nullptr, "this is a Detour tile cache; save the navmesh itself, as an MSET file"},
    {"VAND", nullptr, "this is a single Detour tile; save the whole navmesh as an MSET file"},
    {"WITSNAV", nullptr, "this level is already baked; give the file that it was baked from"},
    {"RSRC", nullptr, kGodotBinary},
    {"RSCC", nullptr, kGodotBinary},
    {"Kaydara FBX", nullptr, "FBX is not read; export the level as .glb or .obj"},
    {"BLENDER", nullptr, "a Blender project is not read; export the level as .glb or .obj"},
    {"PK\x03\x04", nullptr, kZipped},
    {"\x1F\x8B", nullptr, kZipped},
    {"version https://git-lfs", nullptr,
     "this is a Git LFS pointer, not the level; run `git lfs pull`"},
});

constexpr auto kByEnding = std::to_array<LevelFormat>({
    {".obj", ReadObj},
    {".glb", ReadGltf},
    {".gltf", ReadGltf},
    {".tres", ReadGodot},
    {".tscn", ReadGodot},
    {".bin", ReadDetour},
    {".navmesh", ReadDetour},
    {".map", ReadGrid},
    {".grid", ReadGrid},
});

// For the text formats that have no mark.
LevelReader ReaderByLines(std::string_view text) {
  bool all_cells = true;
  while (!text.empty()) {
    const std::string_view line = Std(absl::StripAsciiWhitespace(Absl(TakeLine(text))));
    if (line.starts_with("v ") || line.starts_with("v\t")) return ReadObj;
    all_cells = all_cells && line.find_first_not_of(".#GS@OTW") == std::string_view::npos;
  }
  return all_cells ? ReadGrid : nullptr;
}

}  // namespace

absl::StatusOr<LevelReader> ReaderFor(const LevelSource& source) {
  const std::string_view text = Std(absl::StripLeadingAsciiWhitespace(Absl(source.contents)));
  if (text.empty()) return source.Error(0, "the file is empty");
  for (const LevelFormat& format : kByStart) {
    if (!text.starts_with(format.mark)) continue;
    if (format.refusal != nullptr) return source.Error(0, format.refusal);
    return format.read;
  }
  const auto named = [&](std::string_view ending) {
    return absl::EndsWithIgnoreCase(Absl(source.name), Absl(ending));
  };
  std::string known;
  for (const LevelFormat& format : kByEnding) {
    if (named(format.mark)) return format.read;
    absl::StrAppend(&known, " ", Absl(format.mark));
  }
  if (const LevelReader reader = ReaderByLines(text)) return reader;
  if (named(".txt")) return ReadGrid;
  return source.Error(0, "this is not a level in a known format:" + known);
}

}  // namespace wits::nav
