#include "service/packs.h"

#include <utility>
#include <vector>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "base/status.h"
#include "base/text.h"

namespace wits::service {
namespace {

constexpr size_t kMaxNameBytes = 64;

absl::Status CheckName(const std::string& name) {
  // Quoted leaves printable UTF-8 as it is.
  if (!name.empty() && name.size() <= kMaxNameBytes && Quoted(name) == '"' + name + '"') {
    return absl::OkStatus();
  }
  return absl::InvalidArgumentError(absl::StrCat("a pack's name must be 1 to ", kMaxNameBytes,
                                                 " bytes of printable text, not ", Quoted(name)));
}

void Summarise(const std::string& name, const pack::Pack& pack, v1::PackSummary& summary) {
  summary.set_name(name);
  summary.set_hash(pack.hash);
  for (const pack::Archetype& archetype : pack.archetypes) summary.add_archetypes(archetype.name);
  for (const pack::PackLevel& level : pack.levels) summary.add_levels(level.name);
}

}  // namespace

Packs::Packs(int64_t max_packs, pack::LoadOptions limits)
    : max_packs_(max_packs), limits_(std::move(limits)) {}

absl::Status Packs::Add(const std::string& name, std::shared_ptr<const pack::Pack> pack) {
  WITS_RETURN_IF_ERROR(CheckName(name));
  const std::lock_guard lock(mutex_);
  if (!packs_.contains(name) && std::ssize(packs_) >= max_packs_) {
    return absl::ResourceExhaustedError(absl::StrCat(
        "no room for pack ", Quoted(name), ": the limit is ", max_packs_, " (--max-packs)"));
  }
  packs_[name] = std::move(pack);
  return absl::OkStatus();
}

absl::Status Packs::Put(const v1::PutPackRequest& request, v1::PutPackResponse& response) {
  WITS_RETURN_IF_ERROR(CheckName(request.name()));
  std::vector<pack::SourceFile> files;
  files.reserve(request.files_size());
  for (const v1::File& file : request.files()) files.push_back({file.name(), file.contents()});
  const absl::StatusOr<pack::LoadedPack> loaded = pack::LoadPack(files, limits_);
  if (!loaded.ok()) return absl::InvalidArgumentError(loaded.status().message());
  WITS_RETURN_IF_ERROR(Add(request.name(), loaded->pack));
  Summarise(request.name(), *loaded->pack, *response.mutable_pack());
  for (const std::string& warning : loaded->warnings) response.add_warnings(warning);
  return absl::OkStatus();
}

absl::StatusOr<NamedPack> Packs::Find(const std::string& name) const {
  const std::lock_guard lock(mutex_);
  const auto found = name.empty() && packs_.size() == 1 ? packs_.begin() : packs_.find(name);
  if (found != packs_.end()) return NamedPack{found->first, found->second};
  // Not NOT_FOUND, which tells a client that its world is gone and may be made anew.
  if (packs_.empty()) {
    return absl::InvalidArgumentError(
        "open.pack: this server has no packs; start it with --pack, or call PutPack");
  }
  std::vector<std::string> names;
  names.reserve(packs_.size());
  for (const auto& [known, pack] : packs_) names.push_back(known);
  return absl::InvalidArgumentError(
      absl::StrCat("open.pack: ", name.empty() ? "name a pack" : "there is no pack " + Quoted(name),
                   "; this server has ", absl::StrJoin(names, ", "), DidYouMean(name, names)));
}

void Packs::List(v1::ListPacksResponse& response) const {
  const std::lock_guard lock(mutex_);
  for (const auto& [name, pack] : packs_) Summarise(name, *pack, *response.add_packs());
}

int64_t Packs::size() const {
  const std::lock_guard lock(mutex_);
  return std::ssize(packs_);
}

}  // namespace wits::service
