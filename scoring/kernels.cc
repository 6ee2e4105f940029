// Highway compiles this file once for each vector target.
#include "scoring/kernels.h"

#include <iterator>

// SSSE3 has no rounding instruction and few users; the kernels need vectors of a known size.
#define HWY_DISABLED_TARGETS (HWY_SSSE3 | HWY_SVE | HWY_SVE2 | HWY_SVE_256 | HWY_SVE2_128 | HWY_RVV)
#define HWY_COMPILE_ALL_ATTAINABLE
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "scoring/kernels.cc"
#include <hwy/foreach_target.h>
// Only after foreach_target.h:
#include <hwy/highway.h>

#include "scoring/best-inl.h"
#include "scoring/curves-inl.h"
#include "scoring/operations-inl.h"

namespace wits::scoring::HWY_NAMESPACE {

const Kernels* TargetKernels() {
  static const Kernels kKernels = {
      .name = hwy::TargetName(HWY_TARGET),
      .lanes = kLanes,
      .operate = Operate,
      .publish = Publish,
      .start = Start,
      .gate = Gate,
      .weigh = Weigh,
      .consider = Consider,
      .finish = Finish,
      .best = Best<kLanes>,
  };
  return &kKernels;
}

}  // namespace wits::scoring::HWY_NAMESPACE

#if HWY_ONCE
namespace wits::scoring {

HWY_EXPORT(TargetKernels);

std::vector<const Kernels*> SupportedKernels() {
  const auto& table = HWY_DISPATCH_TABLE(TargetKernels);
  std::vector<const Kernels*> supported;
  for (const int64_t target : hwy::SupportedAndGeneratedTargets()) {
    // A choice of our own, since a game that links us may use Highway's global one.
    hwy::ChosenTarget choice;
    choice.Update(target);
    supported.push_back(table[std::size(table) == 1 ? 0 : choice.GetIndex()]());
  }
  return supported;
}

}  // namespace wits::scoring
#endif
