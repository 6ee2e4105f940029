#include "cli/scenario/read_pack.h"

#include <algorithm>
#include <iterator>
#include <memory>
#include <utility>

#include "absl/strings/ascii.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "base/status.h"

namespace wits::scenario {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view kInlineName = "inline-pack.yaml";

// An inline pack as a file of its own, which a server can take. Each node starts a line, so a line
// of this file leads back to the place where the node was written, through aliases too.
class InlineFile {
 public:
  explicit InlineFile(const Node& root) { Write(root, 1); }

  const std::string& text() const { return text_; }

  // Puts the scenario's places for this file's in `message`.
  std::string Relocated(std::string_view message) const {
    std::string relocated;
    for (size_t at = 0; (at = message.find(kInlineName)) != std::string_view::npos;) {
      relocated += message.substr(0, at);
      message.remove_prefix(at + kInlineName.size());
      const size_t line = TakeNumber(message);
      relocated += PlaceOf(line, TakeNumber(message)).ToString();
    }
    return relocated.append(message);
  }

 private:
  struct Line {
    const Node* node;
    size_t first_column;  // Of its text.
  };

  // Takes ":12" from the front of `text`; 1 if that is not there.
  static size_t TakeNumber(std::string_view& text) {
    const size_t end = std::min(text.find_first_not_of("0123456789", 1), text.size());
    size_t number = 1;
    if (text.starts_with(':') && absl::SimpleAtoi(std::string(text.substr(1, end - 1)), &number)) {
      text.remove_prefix(end);
    }
    return std::max<size_t>(number, 1);
  }

  Place PlaceOf(size_t line, size_t column) const {
    const auto [node, first_column] = lines_[std::min(line, lines_.size()) - 1];
    if (node->kind != Node::Kind::kScalar || column < first_column) return node->place;
    size_t offset = 0;
    for (size_t at = first_column; at < column && offset < node->text.size();) {
      at += IsPlain(*node) ? 1 : Escaped(node->text[offset]).size();
      ++offset;
      while (offset < node->text.size() && (node->text[offset] & 0xC0) == 0x80) ++offset;
    }
    return node->PlaceAt(offset);
  }

  static bool IsPlain(const Node& scalar) {
    return !scalar.quoted && !scalar.text.empty() &&
           std::ranges::none_of(scalar.text, absl::ascii_iscntrl);
  }

  static std::string Escaped(char letter) {
    if (letter == '"' || letter == '\\') return {'\\', letter};
    return absl::ascii_iscntrl(letter) ? absl::StrFormat("\\x%02x", letter) : std::string{letter};
  }

  static std::string Spelt(const Node& scalar) {
    if (IsPlain(scalar)) return scalar.text;
    std::string quoted = "\"";
    for (const char letter : scalar.text) quoted += Escaped(letter);
    return quoted + '"';
  }

  void AddLine(const Node& node, size_t indent, const std::string& text) {
    lines_.push_back({&node, indent + (text.starts_with('"') ? 2 : 1)});
    absl::StrAppend(&text_, std::string(indent, ' '), text, "\n");
  }

  void Write(const Node& node, size_t indent) {
    if (node.kind == Node::Kind::kScalar) {
      AddLine(node, indent, Spelt(node));
    } else if (node.kind == Node::Kind::kNull) {
      AddLine(node, indent, "~");
    } else if (node.items.empty() && node.entries.empty()) {
      AddLine(node, indent, node.kind == Node::Kind::kList ? "[]" : "{}");
    }
    for (const NodePtr& item : node.items) {
      AddLine(node, indent, "-");
      Write(*item, indent + 2);
    }
    for (const auto& [key, value] : node.entries) {
      AddLine(*key, indent, Spelt(*key) + ":");
      Write(*value, indent + 2);
    }
  }

  std::string text_;
  std::vector<Line> lines_;
};

absl::StatusOr<ScenarioPack> ReadInline(const Node& node, const fs::path& folder) {
  const InlineFile file(node);
  std::vector<pack::SourceFile> files = {{std::string(kInlineName), file.text()}};
  std::ranges::move(pack::ReadNamedFiles(std::make_shared<const Node>(node), {.folder = folder}),
                    std::back_inserter(files));
  const absl::StatusOr<pack::LoadedPack> loaded = pack::LoadPack(files);
  if (loaded.ok()) return ScenarioPack{std::move(files), loaded->pack};
  return absl::InvalidArgumentError(file.Relocated(std::string(loaded.status().message())));
}

absl::StatusOr<ScenarioPack> ReadPath(const fs::path& path) {
  pack::LoadOptions options;
  std::error_code ignored;
  options.folder = fs::is_directory(path, ignored) ? path : path.parent_path();
  WITS_ASSIGN_OR_RETURN(std::vector<pack::SourceFile> files, pack::ReadPackFiles(path, options));
  WITS_ASSIGN_OR_RETURN(const pack::LoadedPack loaded, pack::LoadPack(files, options));
  return ScenarioPack{std::move(files), loaded.pack};
}

}  // namespace

absl::StatusOr<ScenarioPack> PackReader::Read(const Node& node, const fs::path& folder) {
  if (node.kind == Node::Kind::kMap) return ReadInline(node, folder);
  if (node.text.empty()) {
    return absl::InvalidArgumentError(node.place.ToString() + ": expected a pack, or its path");
  }
  const fs::path path = PathFrom(folder, node.text);
  const auto [found, is_new] = by_path_.try_emplace(path);
  if (is_new) found->second = ReadPath(path);
  if (found->second.ok()) return found->second;
  return absl::InvalidArgumentError(absl::StrCat(
      node.place.ToString(), ": this pack cannot be used:\n", found->second.status().message()));
}

fs::path PathFrom(const fs::path& folder, std::string written) {
  std::ranges::replace(written, '\\', '/');
  const fs::path path = fs::path(written).lexically_normal();
  // Past a link, ".." does not simply undo the folder before it.
  std::error_code ignored;
  const fs::path tidy = (folder / path).lexically_normal();
  return fs::equivalent(tidy, folder / path, ignored) ? tidy : folder / path;
}

}  // namespace wits::scenario
