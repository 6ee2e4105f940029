#include "scoring/vector_target.h"

#include <atomic>

#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "base/text.h"
#include "scoring/kernels.h"

namespace wits::scoring {
namespace {

std::atomic<const Kernels*>& Active() {
  static std::atomic<const Kernels*> active = SupportedKernels().front();
  return active;
}

}  // namespace

const Kernels& ActiveKernels() { return *Active().load(std::memory_order_acquire); }

std::string VectorTarget() { return ActiveKernels().name; }

std::vector<std::string> VectorTargets() {
  std::vector<std::string> names;
  for (const Kernels* kernels : SupportedKernels()) names.emplace_back(kernels->name);
  return names;
}

absl::Status UseVectorTarget(std::string_view name) {
  for (const Kernels* kernels : SupportedKernels()) {
    if (!absl::EqualsIgnoreCase(Absl(name), kernels->name)) continue;
    Active().store(kernels, std::memory_order_release);
    return absl::OkStatus();
  }
  return absl::InvalidArgumentError(absl::StrCat("no vector target ", Quoted(name),
                                                 " on this machine; it has ",
                                                 absl::StrJoin(VectorTargets(), ", ")));
}

}  // namespace wits::scoring
