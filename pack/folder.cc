#include "pack/folder.h"

#include <algorithm>
#include <set>
#include <system_error>
#include <utility>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "base/files.h"
#include "base/status.h"
#include "base/text.h"
#include "pack/document/parse.h"
#include "pack/document/xml_tree.h"

namespace wits::pack {
namespace {

namespace fs = std::filesystem;

absl::Status FileMistake(const fs::path& path, const std::string& cause) {
  return absl::InvalidArgumentError(absl::StrCat(path.string(), ": ", cause));
}

// Where the name really leads, if that is inside the folder.
absl::StatusOr<fs::path> Locate(const fs::path& folder, const fs::path& name) {
  std::error_code error;
  const fs::path root = fs::canonical(folder.empty() ? "." : folder, error);
  fs::path real = error ? root : fs::canonical(folder / name, error);
  if (error) return FileMistake(folder / name, error.message());
  if (std::ranges::mismatch(root, real).in1 != root.end()) {
    return FileMistake(folder / name, "is a link that leads outside the pack");
  }
  return real;
}

// Hidden files and editors' drafts. Most backups need no rule: their endings are not a syntax's.
bool IsClutter(const std::string& name) {
  return name.starts_with('.') || name.starts_with('~') || name.starts_with('#') ||
         name.ends_with('~') || name.ends_with(".schema.json") || name == "__MACOSX";
}

bool HoldsScenarios(const std::string& name) {
  const std::string lower = absl::AsciiStrToLower(name);
  return lower == "tests" || lower == "scenarios";
}

absl::Status ListBelow(const fs::path& folder, const fs::path& below, std::set<fs::path>& seen,
                       std::vector<std::string>& names) {
  WITS_ASSIGN_OR_RETURN(const fs::path real, Locate(folder, below / "."));
  if (!seen.insert(real).second) return absl::OkStatus();
  std::error_code error;
  std::set<std::string> entries;
  for (fs::directory_iterator entry(real, error); !error && entry != fs::directory_iterator();
       entry.increment(error)) {
    entries.insert(entry->path().filename().string());
  }
  if (error) return FileMistake(folder / below, error.message());
  for (const std::string& entry : entries) {
    if (IsClutter(entry)) continue;
    if (!fs::is_directory(real / entry, error)) {
      names.push_back((below / entry).generic_string());
    } else if (!HoldsScenarios(entry)) {
      WITS_RETURN_IF_ERROR(ListBelow(folder, below / entry, seen, names));
    }
  }
  return absl::OkStatus();
}

absl::StatusOr<std::string> ReadRegular(const fs::path& folder, const std::string& name,
                                        size_t max_bytes) {
  WITS_ASSIGN_OR_RETURN(const fs::path real, Locate(folder, name));
  std::error_code error;
  if (!fs::is_regular_file(real, error)) return FileMistake(folder / name, "is not a plain file");
  return ReadFile(folder / name, max_bytes);
}

// A pack that was written on Windows or macOS may name its files in any letter case.
fs::path AsOnDisk(const fs::path& folder, const fs::path& name) {
  fs::path found;
  for (const fs::path& part : name) {
    const fs::path parent = (folder.empty() ? "." : folder) / found;
    std::error_code error;
    std::vector<fs::path> alike;
    if (!fs::exists(parent / part, error)) {
      for (fs::directory_iterator entry(parent, error); !error && entry != fs::directory_iterator();
           entry.increment(error)) {
        fs::path other = entry->path().filename();
        if (absl::EqualsIgnoreCase(other.string(), part.string()))
          alike.push_back(std::move(other));
      }
    }
    found /= alike.size() == 1 ? alike[0] : part;
  }
  return found;
}

}  // namespace

fs::path FolderOf(const fs::path& path) {
  std::error_code error;
  return fs::is_directory(path, error) ? path : path.parent_path();
}

bool IsPackDocument(std::string_view name) {
  return document::IsDocumentName(name) || document::IsXmlName(name);
}

absl::StatusOr<std::vector<std::string>> ListFolder(const fs::path& folder) {
  std::set<fs::path> seen;
  std::vector<std::string> names;
  WITS_RETURN_IF_ERROR(ListBelow(folder, "", seen, names));
  return names;
}

absl::StatusOr<std::vector<SourceFile>> ReadDocuments(const fs::path& path, int64_t max_bytes) {
  std::error_code error;
  if (!fs::is_directory(path, error)) {
    WITS_ASSIGN_OR_RETURN(std::string contents, ReadFile(path, max_bytes));
    return std::vector<SourceFile>{{path.filename().string(), std::move(contents)}};
  }
  WITS_ASSIGN_OR_RETURN(std::vector<std::string> names, ListFolder(path));
  std::erase_if(names, [](const std::string& name) { return !IsPackDocument(name); });
  if (names.empty()) return FileMistake(path, "the folder has no .yaml, .yml, .json or .xml file");
  std::ranges::sort(names);
  std::vector<SourceFile> files;
  int64_t total = 0;
  for (const std::string& name : names) {
    WITS_ASSIGN_OR_RETURN(std::string contents, ReadRegular(path, name, max_bytes));
    total += std::ssize(contents);
    if (total > max_bytes) {
      return FileMistake(path, absl::StrCat("the pack's text is larger than the limit of ",
                                            max_bytes, " bytes (max_text_bytes)"));
    }
    files.push_back({name, std::move(contents)});
  }
  return files;
}

absl::StatusOr<std::string> NameInPack(const std::string& written) {
  std::string name = written;
  std::ranges::replace(name, '\\', '/');
  name = fs::path(name).lexically_normal().generic_string();
  if (name.empty() || name.find('\0') != std::string::npos) {
    return absl::InvalidArgumentError(Quoted(written) + " is not a file's name");
  }
  const bool on_drive = name.size() > 1 && name[1] == ':';
  if (name.starts_with('/') || on_drive || name == ".." || name.starts_with("../")) {
    return absl::InvalidArgumentError(
        Quoted(written) + " is outside the pack; a pack can name only files in its own folder");
  }
  return name;
}

absl::StatusOr<std::string> ReadInside(const fs::path& folder, const std::string& name) {
  constexpr size_t kLargestLevel = size_t{1} << 30;
  return ReadRegular(folder, AsOnDisk(folder, name).string(), kLargestLevel);
}

}  // namespace wits::pack
