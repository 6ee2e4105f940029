// Highway compiles this file once for each vector target.
#include "scoring/fuzzy/kernels.h"

#include <algorithm>
#include <iterator>
#include <string_view>
#include <vector>

#include "scoring/kernels.h"

// The same targets as the expressions' kernels.
#define HWY_DISABLED_TARGETS (HWY_SSSE3 | HWY_SVE | HWY_SVE2 | HWY_SVE_256 | HWY_SVE2_128 | HWY_RVV)
#define HWY_COMPILE_ALL_ATTAINABLE
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "scoring/fuzzy/kernels.cc"
#include <hwy/foreach_target.h>
// Only after foreach_target.h:
#include <hwy/highway.h>

#include "scoring/fuzzy/builtins-inl.h"
#include "scoring/fuzzy/steps-inl.h"

namespace wits::scoring::fuzzy::HWY_NAMESPACE {

Kernels FuzzyKernels() { return {hwy::TargetName(HWY_TARGET), RunStep, Membership, Call}; }

}  // namespace wits::scoring::fuzzy::HWY_NAMESPACE

#if HWY_ONCE
namespace wits::scoring::fuzzy {

HWY_EXPORT(FuzzyKernels);

const Kernels& CurrentKernels() {
  static const auto* const kAll = [] {
    auto* all = new std::vector<Kernels>;
    for (const int64_t target : hwy::SupportedAndGeneratedTargets()) {
      hwy::ChosenTarget own;
      own.Update(target);
      const auto& makers = HWY_DISPATCH_TABLE(FuzzyKernels);
      all->push_back(makers[std::size(makers) == 1 ? 0 : own.GetIndex()]());
    }
    return all;
  }();
  return *std::ranges::find(*kAll, std::string_view(ActiveKernels().name), &Kernels::name);
}

}  // namespace wits::scoring::fuzzy
#endif
