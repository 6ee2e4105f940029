#include "pack/load.h"

#include <algorithm>
#include <limits>
#include <utility>

#include "base/float_mode.h"
#include "base/hash.h"
#include "base/status.h"
#include "base/text.h"
#include "pack/compile/compile.h"
#include "pack/document/parse.h"
#include "pack/document/print.h"
#include "pack/draft.h"
#include "pack/folder.h"

namespace wits::pack {
namespace {

constexpr char kResolvedName[] = "pack.json";

// One load, from documents to a pack. It keeps the levels that it reads.
class Loader {
 public:
  Loader(const LoadOptions& options, FileReader read) : options_(options), read_(std::move(read)) {
    draft_.budget = {options.max_text_bytes, options.max_depth};
  }

  void Add(const document::NodePtr& node) { documents_.push_back(node); }

  void Add(std::span<const SourceFile> files) {
    std::vector<const SourceFile*> texts;
    for (const SourceFile& file : files) {
      if (document::IsDocumentName(file.name)) texts.push_back(&file);
    }
    // A pack of one file may have any name.
    if (texts.empty()) texts.push_back(files.data());
    std::ranges::stable_sort(texts, {}, &SourceFile::name);
    for (const SourceFile* file : texts) {
      const document::Parsed parsed =
          document::Parse(PathOf(*file), file->contents, draft_.budget, draft_.mistakes);
      documents_.insert(documents_.end(), parsed.documents.begin(), parsed.documents.end());
      complete_ = complete_ && parsed.complete;
    }
    if (complete_ && documents_.empty()) {
      draft_.mistakes.Add(document::StartOf(PathOf(*texts[0])),
                          "the pack is empty; start it with `archetypes:`");
    }
  }

  // The files that the documents name. Nothing else is checked.
  absl::StatusOr<std::vector<SourceFile>> ReadLevels() {
    AddDocuments(documents_, draft_.definition, draft_);
    for (const v1::LevelDef& level : draft_.definition.levels()) {
      WITS_ASSIGN_OR_RETURN(const std::string name, NameInPack(level.file()));
      WITS_RETURN_IF_ERROR(ReadOnce(name).status());
    }
    return std::move(levels_);
  }

  absl::StatusOr<std::pair<std::shared_ptr<Pack>, std::vector<std::string>>> Load() {
    const StandardFloatMode float_mode;
    AddDocuments(documents_, draft_.definition, draft_);
    // Without the whole text, every name from the unread part would be reported as unknown.
    if (!complete_) return draft_.mistakes.ToStatus();
    Resolve(draft_);
    auto pack = std::make_shared<Pack>();
    Compile(
        draft_, [this](const std::string& name) { return ReadOnce(name); }, options_.level_limits,
        *pack);
    WITS_RETURN_IF_ERROR(draft_.mistakes.ToStatus());
    pack->resolved = Serialized();
    pack->hash = ContentHash(pack->resolved);
    return std::pair(std::move(pack), draft_.mistakes.Warnings());
  }

 private:
  std::string PathOf(const SourceFile& file) const {
    return (options_.folder / file.name).string();
  }

  absl::StatusOr<std::string> ReadOnce(const std::string& name) {
    const auto known = std::ranges::find(levels_, name, &SourceFile::name);
    if (known != levels_.end()) return known->contents;
    WITS_ASSIGN_OR_RETURN(std::string contents, read_(name));
    return levels_.emplace_back(name, std::move(contents)).contents;
  }

  std::string Serialized() {
    const document::NodePtr whole = document::Unbind(draft_.definition, draft_.origins);
    levels_.insert(levels_.begin(), {kResolvedName, document::ToJson(*whole)});
    v1::ResolvedPack resolved;
    for (SourceFile& source : levels_) {
      v1::ResolvedPack::File& file = *resolved.add_files();
      file.set_name(source.name);
      file.set_contents(std::move(source.contents));
    }
    return resolved.SerializeAsString();
  }

  const LoadOptions& options_;
  FileReader read_;
  Draft draft_;
  std::vector<document::NodePtr> documents_;
  bool complete_ = true;
  std::vector<SourceFile> levels_;
};

FileReader FromDisk(const std::filesystem::path& folder) {
  return [folder](const std::string& name) { return ReadInside(folder, name); };
}

FileReader FromFiles(std::span<const SourceFile> files) {
  return [files](const std::string& name) -> absl::StatusOr<std::string> {
    std::vector<std::string> names;
    for (const SourceFile& file : files) {
      if (NameInPack(file.name).value_or("") == name) return file.contents;
      names.push_back(file.name);
    }
    return absl::NotFoundError("the pack has no file " + Quoted(name) + DidYouMean(name, names));
  };
}

template <typename Documents>
absl::StatusOr<LoadedPack> Load(const Documents& documents, FileReader read,
                                const LoadOptions& options) {
  Loader loader(options, std::move(read));
  loader.Add(documents);
  WITS_ASSIGN_OR_RETURN(auto loaded, loader.Load());
  return LoadedPack{std::move(loaded.first), std::move(loaded.second)};
}

std::vector<SourceFile> FilesIn(std::string_view bytes) {
  v1::ResolvedPack resolved;
  std::vector<SourceFile> files;
  if (!resolved.ParseFromArray(bytes.data(), static_cast<int>(bytes.size()))) return files;
  for (v1::ResolvedPack::File& file : *resolved.mutable_files()) {
    files.push_back({file.name(), std::move(*file.mutable_contents())});
  }
  return files;
}

}  // namespace

absl::StatusOr<std::vector<SourceFile>> ReadPackFiles(const std::filesystem::path& path,
                                                      const LoadOptions& options) {
  WITS_ASSIGN_OR_RETURN(std::vector<SourceFile> files, ReadDocuments(path, options.max_text_bytes));
  Loader loader(options, FromDisk(FolderOf(path)));
  loader.Add(files);
  absl::StatusOr<std::vector<SourceFile>> levels = loader.ReadLevels();
  if (!levels.ok()) {
    // A whole load says where the level is named, along with any other mistakes.
    WITS_RETURN_IF_ERROR(LoadPackAt(path, options).status());
    return levels.status();
  }
  std::ranges::move(*levels, std::back_inserter(files));
  return files;
}

absl::StatusOr<LoadedPack> LoadPack(std::span<const SourceFile> files, const LoadOptions& options) {
  if (files.empty()) return absl::InvalidArgumentError("the pack has no files");
  return Load(files, FromFiles(files), options);
}

absl::StatusOr<LoadedPack> LoadPackAt(const std::filesystem::path& path, LoadOptions options) {
  WITS_ASSIGN_OR_RETURN(const std::vector<SourceFile> files,
                        ReadDocuments(path, options.max_text_bytes));
  if (options.folder.empty()) options.folder = FolderOf(path);
  return Load(files, FromDisk(FolderOf(path)), options);
}

absl::StatusOr<LoadedPack> LoadInlinePack(const document::NodePtr& node,
                                          const LoadOptions& options) {
  return Load(node, FromDisk(options.folder), options);
}

std::vector<SourceFile> ResolvedFiles(const Pack& pack) { return FilesIn(pack.resolved); }

absl::StatusOr<std::shared_ptr<const Pack>> RestorePack(std::string_view resolved) {
  const std::vector<SourceFile> files = FilesIn(resolved);
  if (files.empty()) return absl::DataLossError("the stored pack is damaged");
  // It passed the limits that held when it was first loaded.
  constexpr int64_t kNoLimit = std::numeric_limits<int32_t>::max();
  const LoadOptions options{.max_text_bytes = kNoLimit, .level_limits = {kNoLimit, kNoLimit}};
  Loader loader(options, FromFiles(files));
  loader.Add(files);
  WITS_ASSIGN_OR_RETURN(const auto loaded, loader.Load());
  // A later build might print it differently, but it is still the pack of that hash.
  loaded.first->resolved = resolved;
  loaded.first->hash = ContentHash(resolved);
  return loaded.first;
}

}  // namespace wits::pack
