#include "tests/pack/loading.h"

#include <stdexcept>

#include "absl/strings/str_split.h"

namespace wits::pack {
namespace {

LoadedPack Succeeded(const absl::StatusOr<LoadedPack>& loaded) {
  if (!loaded.ok()) throw std::runtime_error(std::string(loaded.status().message()));
  return *loaded;
}

}  // namespace

std::shared_ptr<const Pack> Loaded(const std::vector<SourceFile>& files) {
  return Succeeded(LoadPack(files)).pack;
}

std::shared_ptr<const Pack> Loaded(const std::string& text, const std::string& name) {
  return Loaded(std::vector<SourceFile>{{name, text}});
}

std::vector<std::string> Lines(const absl::Status& status) {
  return absl::StrSplit(status.message(), '\n', absl::SkipEmpty());
}

std::vector<std::string> MistakesOf(const std::string& text, const std::string& name,
                                    const LoadOptions& options) {
  return Lines(LoadPack(std::vector<SourceFile>{{name, text}}, options).status());
}

std::vector<std::string> WarningsOf(const std::string& text) {
  return Succeeded(LoadPack(std::vector<SourceFile>{{"p.yaml", text}})).warnings;
}

}  // namespace wits::pack
