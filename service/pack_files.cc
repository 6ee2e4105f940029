#include "service/pack_files.h"

#include <algorithm>
#include <system_error>
#include <utility>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "base/status.h"
#include "base/text.h"
#include "pack/load.h"

namespace wits::service {
namespace {

// The mistake may be in a file that is not watched, such as a level that has yet to be saved.
constexpr std::chrono::seconds kRetryBadPackAfter{5};

bool IsFolder(const std::filesystem::path& path) {
  std::error_code ignored;
  return std::filesystem::is_directory(path, ignored);
}

// "packs/siege/", "packs/siege/." and "siege.yaml" are all "siege".
std::string PackName(const std::filesystem::path& written) {
  std::error_code ignored;
  std::filesystem::path path = std::filesystem::absolute(written, ignored).lexically_normal();
  if (!path.has_filename()) path = path.parent_path();
  return (IsFolder(path) ? path.filename() : path.stem()).string();
}

}  // namespace

absl::Status PackFiles::Load() {
  std::vector<std::string> mistakes;
  for (const std::string& path : facilities_.options.pack_paths) {
    Source source{path, PackName(path), FileWatch({path})};
    if (std::ranges::count(sources_, source.name, &Source::name) > 0) {
      mistakes.push_back("--pack " + Quoted(path) + ": another pack is also named " +
                         Quoted(source.name));
    } else if (const absl::Status status = Load(source); !status.ok()) {
      mistakes.emplace_back(status.message());
    }
    sources_.push_back(std::move(source));
  }
  if (mistakes.empty()) return absl::OkStatus();
  return absl::InvalidArgumentError(absl::StrJoin(mistakes, "\n"));
}

absl::Status PackFiles::Load(Source& source) {
  WITS_ASSIGN_OR_RETURN(const pack::LoadedPack loaded,
                        pack::LoadPackAt(source.path, facilities_.options.pack_limits));
  if (!IsFolder(source.path)) {
    std::vector<std::filesystem::path> named;
    for (const pack::SourceFile& file : pack::ResolvedFiles(*loaded.pack)) {
      named.push_back(source.path.parent_path() / file.name);
    }
    source.named.emplace(std::move(named));
  }
  if (loaded.pack->hash == source.hash) return absl::OkStatus();
  for (const std::string& warning : loaded.warnings) {
    facilities_.log.Warn("pack_warning", warning, {{"pack", source.name}});
  }
  WITS_RETURN_IF_ERROR(facilities_.packs.Add(source.name, loaded.pack));
  source.hash = loaded.pack->hash;
  return absl::OkStatus();
}

void PackFiles::ReloadChanged() {
  for (Source& source : sources_) {
    const bool retry = !source.mistakes.empty() && Clock::now() >= source.retry_at;
    if (source.watch.Changed() || (source.named && source.named->Changed()) || retry)
      Reload(source);
  }
}

void PackFiles::Reload(Source& source) {
  const std::string before = source.hash;
  const std::string mistakes(Load(source).message());
  const bool news = std::exchange(source.mistakes, mistakes) != mistakes;
  source.retry_at = Clock::now() + kRetryBadPackAfter;
  if (!news && source.hash == before) return;
  const std::string named = "pack " + Quoted(source.name);
  if (!mistakes.empty()) {
    facilities_.metrics.Count(Happening::kPackRefused);
    return facilities_.log.Warn("pack_refused", named + " is not reloaded:\n" + mistakes,
                                {{"pack", source.name}});
  }
  facilities_.metrics.Count(Happening::kPackLoaded);
  facilities_.log.Info("pack_reloaded", named + " reloaded as " + source.hash,
                       {{"pack", source.name}, {"pack_hash", source.hash}});
  // Otherwise undoing the edit would bring back a pack that was once put over these files.
  if (source.hash != before && facilities_.store.up()) {
    facilities_.packs.Delete(source.name).IgnoreError();
  }
}

}  // namespace wits::service
